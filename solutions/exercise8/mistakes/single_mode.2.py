def modes_of(values):
    return [max(reversed(values), key=values.count)]
