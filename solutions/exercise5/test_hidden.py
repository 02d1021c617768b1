import pytest

from exercises.checks import about, plain


def check(student, reference, rng, counts):
    labels = [label for label, count in counts.items() for _ in range(count)]
    rng.shuffle(labels)
    assert plain(student.entropy(labels)) == about(reference.entropy(labels))


@pytest.mark.points(2)
def test_two_classes(student, reference, rng):
    """Two classes in any proportion give the entropy in bits.

    Use each class's share of the list, and logarithms to base 2.

    zh: 两个类别的比例任意时，都能得到以比特为单位的熵。

    请使用各类别所占的比例，以及以 2 为底的对数。
    """
    check(student, reference, rng, {0: 9, 1: 5})
    check(student, reference, rng, {0: 1, 1: 149})


@pytest.mark.points(3)
def test_many_classes(student, reference, rng):
    """Any number of classes works.

    The sum has one term for each distinct label.

    zh: 类别个数任意时都能算对。

    每个不同的标签都对应求和中的一项。
    """
    check(student, reference, rng, {"oak": 7, "ash": 2, "elm": 4})
    check(student, reference, rng, {f"kind {size}": size // 2 for size in range(2, 15)})


@pytest.mark.points(1)
def test_pure_sets(student, reference, rng):
    """A pure set has entropy 0, and one stray label raises it.

    A class that does not occur adds nothing: never take the logarithm of 0.

    zh: 纯集合的熵为 0，混入一个别的标签后熵就会增大。

    没有出现的类别不参与求和：不要对 0 取对数。
    """
    check(student, reference, rng, {1: 8})
    check(student, reference, rng, {0: 1})
    check(student, reference, rng, {0: 1, 1: 8})


@pytest.mark.points(1)
def test_any_labels(student, reference, rng):
    """Only the counts matter, not what the labels are.

    zh: 结果只取决于各类的个数，与标签本身是什么无关。
    """
    check(student, reference, rng, {-3: 4, 40: 7})
    check(student, reference, rng, {True: 2, False: 11})
    check(student, reference, rng, {"spam": 6, "Spam": 1})
    check(student, reference, rng, {"spam": 3, "not spam": 5})
