from exercises.checks import about, plain

PRED = ["cat", "cat", "dog", "dog", "dog"]
REAL = ["cat", "cat", "cat", "cat", "dog"]


def test_accuracy(student):
    """`accuracy_of` is the share of right predictions.

    zh: `accuracy_of` 是预测正确的比例。
    """
    assert plain(student.accuracy_of(PRED, REAL)) == about(0.6)
    assert plain(student.accuracy_of([0, 0, 0, 0], [0, 0, 1, 0])) == about(0.75)


def test_table(student):
    """Rows are the real classes and columns the predicted ones, in the order of `classes`.

    zh: 行是实际类别，列是预测类别，顺序与 `classes` 一致。
    """
    assert plain(student.confusion_table(PRED, REAL, ["cat", "dog"])) == [[2, 2], [0, 1]]
    assert plain(student.confusion_table(PRED, REAL, ["dog", "cat"])) == [[1, 0], [2, 2]]


def test_f1(student):
    """Each class has its own F1 score.

    zh: 每个类别都有各自的 F1 分数。
    """
    assert plain(student.f1_of(PRED, REAL, "cat")) == about(2 / 3)
    assert plain(student.f1_of(PRED, REAL, "dog")) == about(0.5)
