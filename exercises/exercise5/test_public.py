import pytest

from exercises.checks import about, plain


@pytest.mark.points(2)
def test_two_classes(student):
    """An even split has one bit of entropy, and an uneven one has less.

    zh: 两类各占一半时熵为 1 比特，不均匀时熵更小。
    """
    assert plain(student.entropy(["slow", "slow", "fast", "fast"])) == about(1)
    assert plain(student.entropy(["slow", "slow", "fast"])) == about(0.9182958)


def test_one_class_and_four(student):
    """One class has no entropy, and four equal classes have two bits.

    zh: 只有一类时熵为零，四类均等时熵为 2 比特。
    """
    assert plain(student.entropy(["slow", "slow"])) == about(0)
    assert plain(student.entropy(["north", "south", "east", "west"])) == about(2)
