from exercises.checks import about, plain
from grader.testing import Example
from solutions.exercise5.exercise5 import entropy


def examples(rng):
    yield Example("entropy", [0, 1])
    yield Example("entropy", [0, 0, 0, 1])
    yield Example("entropy", [1, 1, 1])
    yield Example("entropy", [0, 1, 2])
    yield Example("entropy", ["a", "a", "b", "a", "b"])
    yield Example("entropy", ["a", "a", "b", "b", "c", "c", "d", "d", "e", "e"])
    yield Example("entropy", [0, 0, 0, 1, 1, 2])
    yield Example("entropy", ["fair", "unfair", "fair"])


def essence(example, value):
    """Lists of 0 and 1 tell the formulas apart. Other lists can go wrong in too many ways."""
    [labels] = example.arguments
    if plain(value) == about(entropy(labels)):
        return "right"
    return value if set(labels) <= {0, 1} else "wrong"
