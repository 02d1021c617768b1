def standard_deviation(values, sample=False):
    return math.sqrt(variance_of(values))
