from grader.testing import Example


def examples(rng):
    for arguments in (
        (0.1, 0.8, 0.9),
        (0.25, 0.6, 0.7),
        (0.02, 0.95, 0.5),
        (1, 0.5, 0.5),
        (0, 0.5, 0.5),
        (2, 0.5, 0.25),
        (0.5, -1, 0.25),
        (0.5, 0.5, 90),
        (0, 0.5, 1),
    ):
        yield Example("posterior_probability", *arguments)
