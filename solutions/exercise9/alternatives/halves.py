from statistics import mean, median, pstdev, stdev


def hinges(values):
    values.sort()
    half = len(values) // 2
    return median(values[:half]), median(values[-half:])


def value_range(values):
    values.sort()
    return values[-1] - values[0]


def interquartile_range(values):
    return hinges(values)[1] - hinges(values)[0]


def iqr_outliers(values):
    low, high = hinges(values)
    step = (high - low) * 3 / 2
    return tuple(v for v in values if not low - step <= v <= high + step)


def mean_deviation(values):
    return mean(abs(v - mean(values)) for v in values)


def standard_deviation(values, sample=False):
    return stdev(values) if sample else pstdev(values)


def variance_of(values, sample=False):
    return standard_deviation(values, sample) ** 2
