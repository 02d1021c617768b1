from exercises.checks import plain
from grader.testing import Example, grid

CASES = [
    ([1, 1, 1, 0], [1, 0, 0, 0]),
    ([1, 1, 0, 0, 0], [1, 0, 1, 1, 0]),
    ([0, 0, 0], [1, 0, 1]),
    ([1, 0, 1], [0, 0, 0]),
    ([0, 0], [0, 0]),
    ([1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1], [1, 1, 0, 1, 0, 0, 0, 0, 0, 1, 1]),
]


def examples(rng):
    for pred, real in CASES:
        for function in ("confusion_counts", "precision", "recall"):
            yield Example(function, pred, real)


def picture(example, actual, expected):
    if not isinstance(expected, tuple | list):
        return None
    total = len(example.arguments[0])
    return grid(
        matrix(plain(actual), total),
        [{"en": f"Predicted {label}", "zh": f"预测为 {label}"} for label in (1, 0)],
        [{"en": f"Really {label}", "zh": f"实际为 {label}"} for label in (1, 0)],
        title={"en": "Your counts", "zh": "你的计数"},
        expected=matrix(expected, total),
    )


def matrix(counts, total):
    tp, fp, fn = counts
    return [[tp, fp], [fn, total - tp - fp - fn]]
