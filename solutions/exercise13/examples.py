from exercises.exercise13.helpers import sides_of
from grader.testing import Example


def examples(rng):
    yield Example("information_gain", [0], [1, 1])
    yield Example("information_gain", [0, 0, 0, 1], [0, 1])
    yield Example("information_gain", [0, 1], [1, 2, 2])
    # Each has a single best way to divide the rows.
    yield Example("best_split", [[1], [2], [3], [4], [5]], list("aabbb"))
    yield Example("best_split", [[1, 30], [2, 10], [3, 40], [4, 20], [5, 50]], list("babab"))
    yield Example("best_split", [[4, 1], [1, 2], [3, 3], [2, 4], [5, 5]], list("baaab"))


def essence(example, value):
    if example.code.startswith("best_split"):
        return [sorted(side) for side in sides_of(value, *example.arguments)]
    return value
