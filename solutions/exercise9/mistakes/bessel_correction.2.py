def variance_of(values, sample=False):
    return statistics.variance(values)
