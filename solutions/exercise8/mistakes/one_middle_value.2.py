def median_of(values):
    return sorted(values)[(len(values) - 1) // 2]
