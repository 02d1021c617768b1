import numpy as np

from grader.testing import Example


def examples(rng):
    for pred, real in (
        ([2, 3, 9], [1, 5, 6]),
        ([4, 5, 9, 10], [1, 3, 5, 7]),
        ([9, 1, 0], [1, 2, 6]),
    ):
        for function in ("mae_of", "mse_of", "r2_of", "explained_variance_of"):
            yield Example(function, np.array(pred, dtype=float), np.array(real, dtype=float))
