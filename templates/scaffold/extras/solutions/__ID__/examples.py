from grader.testing import Example


def examples(rng):
    """Inputs that students may see, smallest first. They tell one mistake from another."""
    yield Example("sum_of_squares", [3, 4])
    for size in range(1, 6):
        yield Example("sum_of_squares", rng.integers(-9, 10, size).tolist())
