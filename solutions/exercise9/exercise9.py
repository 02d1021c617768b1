import math
import statistics


def quartiles(values):
    q1, _, q3 = statistics.quantiles(values, method="inclusive")
    return q1, q3


def value_range(values):
    return max(values) - min(values)


def interquartile_range(values):
    q1, q3 = quartiles(values)
    return q3 - q1


def iqr_outliers(values):
    q1, q3 = quartiles(values)
    reach = 1.5 * (q3 - q1)
    return [value for value in values if value < q1 - reach or value > q3 + reach]


def mean_deviation(values):
    mean = sum(values) / len(values)
    return sum(abs(value - mean) for value in values) / len(values)


def variance_of(values, sample=False):
    mean = sum(values) / len(values)
    squares = sum((value - mean) ** 2 for value in values)
    return squares / (len(values) - 1 if sample else len(values))


def standard_deviation(values, sample=False):
    return math.sqrt(variance_of(values, sample))
