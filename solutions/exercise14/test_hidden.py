import pytest

from exercises.checks import about, plain


def labelled(rng, classes, count):
    real = rng.choice(classes, count).tolist()
    return [truth if rng.random() < 0.5 else rng.choice(classes).item() for truth in real], real


@pytest.mark.points(1)
def test_accuracy(student, reference, rng):
    """Accuracy is right for any number of classes, from none right to all right.

    zh: 类别个数任意，从全错到全对，准确率都正确。
    """
    for pred, real in (labelled(rng, [3, 5, 9], 23), ([1, 0], [0, 1]), (["x"], ["x"])):
        assert plain(student.accuracy_of(pred, real)) == about(reference.accuracy_of(pred, real))


@pytest.mark.points(2)
def test_table(student, reference, rng):
    """The table is right for three classes or more.

    Rows are what is real, and columns what was predicted.

    zh: 有三个或更多类别时，混淆矩阵也正确。

    行是实际类别，列是预测类别。
    """
    for classes in ([0, 1, 2], ["ash", "elm", "fir", "oak"]):
        arguments = (*labelled(rng, classes, 40), classes)
        assert plain(student.confusion_table(*arguments)) == reference.confusion_table(*arguments)


@pytest.mark.points(1)
def test_table_follows_classes(student, reference, rng):
    """`classes` sets the order and the size of the table.

    A class that never occurs still has its row and column of zeros.

    zh: 矩阵的顺序和大小由 `classes` 决定。

    从未出现的类别也有自己的一行和一列，全是零。
    """
    pred, real = labelled(rng, [1, 4, 7], 25)
    for classes in ([7, 1, 4], [4, 0, 7, 1]):
        expected = reference.confusion_table(pred, real, classes)
        assert plain(student.confusion_table(pred, real, classes)) == expected


@pytest.mark.points(2)
def test_f1(student, reference, rng):
    """F1 sets one class against all the others.

    A mix-up between two other classes is neither a false positive nor a false negative.

    zh: F1 把一个类别与其余所有类别相对比。

    另外两个类别之间的混淆，既不算假正例，也不算假负例。
    """
    pred, real = labelled(rng, [0, 1, 2], 45)
    for positive in (0, 1, 2):
        expected = reference.f1_of(pred, real, positive)
        assert plain(student.f1_of(pred, real, positive)) == about(expected)


@pytest.mark.points(1)
def test_f1_of_zero(student):
    """F1 is 0.0 when there is no true positive, and only then.

    zh: 当且仅当没有真正例时，F1 为 0.0。
    """
    pred, real = list("aabd"), list("abce")
    for positive in "bcdz":
        assert plain(student.f1_of(pred, real, positive)) == about(0)
    assert plain(student.f1_of(pred, real, "a")) == about(2 / 3)
