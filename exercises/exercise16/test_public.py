import pytest

from exercises.checks import about, plain
from exercises.exercise16.helpers import pairs_of


@pytest.mark.points(0.5)
def test_split(student):
    """`split_data` gives each item to one side, in the right numbers.

    zh: `split_data` 把每个元素分到其中一侧，且数量正确。
    """
    for items, share, size in ((list(range(8)), 0.25, 2), (list(range(10, 30)), 0.5, 10)):
        train, test = plain(student.split_data(items, share, 0))
        assert len(test) == size
        assert sorted(train + test) == items


def test_folds(student):
    """Each index is tested once, and trained on in every other fold.

    zh: 每个下标恰好被测试一次，在其余各折中都用于训练。
    """
    for n, k in ((6, 3), (8, 4)):
        folds = pairs_of(student.k_fold_indices(n, k, 0))
        assert [len(test) for _, test in folds] == [2] * k
        assert sorted(index for _, test in folds for index in test) == list(range(n))
        assert [sorted(train + test) for train, test in folds] == [list(range(n))] * k


def test_grid(student):
    """`search_grid` returns the settings with the highest score.

    Here the score is C times gamma, and then C divided by gamma.

    zh: `search_grid` 返回得分最高的参数组合。

    这里的得分先是 C 乘以 gamma，然后是 C 除以 gamma。
    """
    grid = {"C": [1, 10], "gamma": [0.1, 1]}
    assert student.search_grid(lambda s: s["C"] * s["gamma"], grid) == {"C": 10, "gamma": 1}
    assert student.search_grid(lambda s: s["C"] / s["gamma"], grid) == {"C": 10, "gamma": 0.1}


@pytest.mark.points(0.5)
def test_learning_curve(student):
    """`learning_errors` returns the training errors and the test errors.

    Here the model is the mean of its items, and the error is its largest miss.

    zh: `learning_errors` 返回训练误差和测试误差。

    这里的模型是各元素的均值，误差是它最大的偏差。
    """

    def mean(items):
        return sum(items) / len(items)

    def largest_miss(model, items):
        return max(abs(item - model) for item in items)

    curve = student.learning_errors(mean, largest_miss, [2, 4, 9], [5, 6], [1, 3])
    assert plain(curve) == [about([0, 4]), about([4, 1])]
    curve = student.learning_errors(mean, largest_miss, [2, 4, 9], [5, 6], [2])
    assert plain(curve) == [about([1]), about([3])]
