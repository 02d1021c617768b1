from exercises.checks import plain
from grader.testing import Example


def examples(rng):
    # The first label is also the smallest and the commonest, so that the many ways of singling out
    # one class agree with each other.
    yield Example("entropy", [0, 1])
    yield Example("entropy", [0, 0, 0, 1])
    yield Example("entropy", [1, 1, 1])
    yield Example("entropy", [0, 1, 2])
    yield Example("entropy", ["a", "a", "b", "a", "b"])
    yield Example("entropy", ["a", "a", "b", "b", "c", "c", "d", "d", "e", "e"])
    yield Example("entropy", [0, 0, 0, 1, 1, 2])


def essence(example, value):
    """A guard such as `log2(p + 1e-12)` leaves a pure set a hair away from zero."""
    value = plain(value)
    return 0.0 if abs(value) < 1e-6 else value
