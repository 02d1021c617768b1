import math

import numpy as np
import pytest

from exercises.checks import about, plain
from exercises.exercise16.helpers import pairs_of
from grader.testing import watch


def split(student, items, share, seed):
    train, test = plain(student.split_data(items, share, seed))
    assert len(test) in (math.floor(len(items) * share), math.ceil(len(items) * share))
    assert sorted(train + test) == sorted(items)
    return train, test


@pytest.mark.points(1)
def test_split(student):
    """Any list is split without losing, repeating or moving its items.

    Shuffle a copy: the caller's list must stay as it was. Equal items are still separate items.

    zh: 任何列表都能划分，元素不丢失、不重复，原列表也不变。

    请打乱副本，调用者的列表必须保持原样。相等的元素仍是不同的元素。
    """
    for items, share in ((list(range(50, 73)), 0.3), (list("abcabcaabbcc"), 0.75)):
        split(student, items, share, 5)
        assert not watch(student).changed


@pytest.mark.points(1)
def test_split_is_seeded(student):
    """The seed decides the split.

    Make the generator from `seed` inside the function. 0 is a seed like any other.

    zh: 划分结果由种子决定。

    请在函数内部用 `seed` 创建随机数生成器。0 也是一个普通的种子。
    """
    first, other, again = (split(student, list(range(60)), 0.25, seed) for seed in (0, 12, 0))
    assert first == again
    assert set(first[1]) != set(other[1])
    assert max(first[1]) - min(first[1]) >= len(first[1])


@pytest.mark.points(1)
def test_uneven_folds(student):
    """The folds cover every index once, even when k does not divide n.

    Spread the remainder, so that sizes differ by at most one.

    zh: 即使 n 不能被 k 整除，各折也恰好覆盖每个下标一次。

    请把余数分散开，使各折大小至多相差 1。
    """
    for n, k in ((23, 5), (7, 2), (4, 4)):
        folds = pairs_of(student.k_fold_indices(n, k, 3))
        assert sorted(len(test) for _, test in folds) == [(n + i) // k for i in range(k)]
        assert sorted(index for _, test in folds for index in test) == list(range(n))
        assert [sorted(train + test) for train, test in folds] == [list(range(n))] * k


@pytest.mark.points(1)
def test_folds_are_seeded(student):
    """The seed decides which indices share a fold.

    Shuffle the indices before dividing them: sorted data would otherwise give lopsided folds.

    zh: 哪些下标分在同一折，由种子决定。

    请先打乱下标再分折，否则排过序的数据会让各折严重失衡。
    """
    first, other, again = (pairs_of(student.k_fold_indices(40, 4, seed)) for seed in (0, 12, 0))
    assert [(len(train), len(test)) for train, test in first] == [(30, 10)] * 4
    assert first == again
    assert sorted(first) != sorted(other)


@pytest.mark.points(1.5)
def test_grid(student):
    """Every combination is tried, for any number of settings and scores of any sign.

    The best value of one setting may depend on the others. Leave `grid` as it is.

    zh: 参数个数任意、得分正负不限时，每种组合都会被尝试。

    一个参数的最优值可能取决于其他参数。不要修改 `grid`。
    """
    three = {"depth": [2, 8, 4], "kernel": ["rbf", "linear"], "C": [0.5, 5]}
    for grid, best in (
        (three, {"depth": 8, "kernel": "linear", "C": 0.5}),
        (three, {"depth": 4, "kernel": "rbf", "C": 5}),
        ({"k": [1, 3, 5]}, {"k": 1}),
    ):
        assert student.search_grid(lambda s, best=best: -1.5 if s == best else -7, grid) == best
        assert not watch(student).changed


@pytest.mark.points(1.5)
def test_learning_curve(student, reference, rng):
    """Each model is measured on its own training items and on all the test items.

    Fit afresh for each size, on the first items of `train`, and keep the order of `sizes`.

    zh: 每个模型都在自己的训练数据和全部测试数据上度量。

    每个规模都要用 `train` 开头的元素重新拟合，并保持 `sizes` 的顺序。
    """

    def fit(items):
        return float(np.mean(items))

    def error(model, items):
        return float(np.mean((np.array(items) - model) ** 2))

    for sizes in ([2, 5, 12], [9, 3]):
        arguments = (fit, error, rng.normal(4, 3, 12).tolist(), rng.normal(4, 3, 7).tolist(), sizes)
        expected = [about(errors) for errors in reference.learning_errors(*arguments)]
        assert plain(student.learning_errors(*arguments)) == expected
        assert not watch(student).changed
