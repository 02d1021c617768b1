from exercises.checks import about, plain

PRED = [0, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1]
REAL = [0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 1, 1, 1, 0, 1, 0, 0]


def test_counts(student):
    """`confusion_counts` returns `(tp, fp, fn)`.

    zh: `confusion_counts` 返回 `(tp, fp, fn)`。
    """
    assert plain(student.confusion_counts(PRED, REAL)) == [6, 3, 2]
    assert plain(student.confusion_counts([1, 0, 0, 0], [1, 1, 1, 0])) == [1, 0, 2]


def test_precision(student):
    """`precision` is the share of the predicted 1s that are right.

    zh: `precision` 是预测为 1 的样本中判对的比例。
    """
    assert plain(student.precision(PRED, REAL)) == about(2 / 3)
    assert plain(student.precision([1, 1, 1, 1], [1, 0, 0, 0])) == about(0.25)


def test_recall(student):
    """`recall` is the share of the real 1s that are found.

    zh: `recall` 是实际为 1 的样本中被找出来的比例。
    """
    assert plain(student.recall(PRED, REAL)) == about(0.75)
    assert plain(student.recall([1, 0, 0, 0], [1, 1, 1, 0])) == about(1 / 3)
