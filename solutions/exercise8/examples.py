import pandas as pd

from exercises.checks import in_order
from grader.testing import Example


def examples(rng):
    # None for `median_salary`: its expected value would be the answer itself.
    for values in ([1, 2], [9, 1, 4], [7, 1, 10, 2], [5, 20, 3, 3, 8, 3]):
        yield Example("mean_of", values)
        yield Example("median_of", values)
    for values in ([4, 6, 4], [1, 1, 2, 5, 5], [3, 8]):
        yield Example("modes_of", values)
    table = pd.DataFrame({"a": [2, 9, None, 4, 30], "b": [None, 1, 7, 3, 15]})
    for column in table:
        yield Example("column_median", table, column)


def essence(example, value):
    return in_order(value) if example.code.startswith("modes_of") else value
