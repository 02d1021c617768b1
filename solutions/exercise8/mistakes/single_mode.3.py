def modes_of(values):
    return max(values, key=values.count)
