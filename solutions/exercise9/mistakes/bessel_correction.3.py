def variance_of(values, sample=False):
    return statistics.pvariance(values) if sample else statistics.variance(values)
