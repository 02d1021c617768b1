from exercises.checks import plain
from grader.testing import Example, grid


def examples(rng):
    two = [1, 1, 1, 0, 1], [1, 0, 0, 0, 0]
    three = list("abbcabac"), list("aabbccaa")
    yield Example("accuracy_of", *two)
    yield Example("accuracy_of", *three)
    yield Example("confusion_table", *two, [0, 1])
    yield Example("confusion_table", *three, list("cab"))
    yield Example("confusion_table", *two, [0, 1, 2])
    yield Example("f1_of", *two, 1)
    yield Example("f1_of", *two, 0)
    yield Example("f1_of", *three, "a")
    yield Example("f1_of", [0, 0], [0, 1], 1)
    yield Example("f1_of", [1, 0], [0, 1], 1)


def picture(example, actual, expected):
    if not isinstance(expected, list) or len(actual) != len(expected):
        return None
    classes = example.arguments[2]
    return grid(
        plain(actual),
        [{"en": f"Really {label}", "zh": f"实际为 {label}"} for label in classes],
        [{"en": f"Predicted {label}", "zh": f"预测为 {label}"} for label in classes],
        title={"en": "Your table", "zh": "你的混淆矩阵"},
        expected=expected,
    )
