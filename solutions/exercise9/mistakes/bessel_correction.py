"""The divisor does not follow `sample`. Divide by n for a whole population, and by n − 1 only when
`sample` is true. `standard_deviation` must pass `sample` on, too.

zh: 除数没有随 `sample` 改变。对总体除以 n，只有 `sample` 为真时才除以 n − 1。
`standard_deviation` 也要把 `sample` 传下去。
"""


def variance_of(values, sample=False):
    return statistics.pvariance(values)
