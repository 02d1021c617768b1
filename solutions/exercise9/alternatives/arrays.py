import numpy as np

value_range = np.ptp


def interquartile_range(values):
    return np.subtract(*np.percentile(values, [75, 25], method="weibull"))


def iqr_outliers(values):
    values = np.array(values)
    q1, q3 = np.percentile(values, [25, 75], method="weibull")
    return values[np.maximum(q1 - values, values - q3) > 1.5 * (q3 - q1)]


def mean_deviation(values):
    return np.abs(values - np.mean(values)).mean()


def variance_of(values, sample=False):
    return np.var(values, ddof=int(sample))


def standard_deviation(values, sample=False):
    return np.std(values, ddof=int(sample))
