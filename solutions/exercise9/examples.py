from exercises.checks import in_order
from grader.testing import Example


def examples(rng):
    for values in ([3, 1, 10, 2], [-4, 0, 5, 1, 13]):
        yield Example("value_range", values)
        yield Example("mean_deviation", values)
        for function in ("variance_of", "standard_deviation"):
            yield Example(function, values)
            yield Example(f"{function}(values, sample=True)", values=values)
    # Values repeat around the quartiles, so that every convention gives the same ones.
    for low, high in ((-3, 25), (0, 16), (2, 15)):
        values = [10, 6, high, 7, 6, 10, low, 6, 10]
        yield Example("interquartile_range", values)
        yield Example("iqr_outliers", values)
    yield Example("iqr_outliers", [10, 6, 30, 7, 6, 10, 6, 6, 10, 10, 30, 10, 6])
    yield Example("value_range", [-2, -9, -4, -6])


def essence(example, value):
    return in_order(value) if example.code.startswith("iqr_outliers") else value
