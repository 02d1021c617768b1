import numpy as np
import pytest

from exercises.checks import plain


def sample(rng, classes):
    """Shuffled rows and labels, from `{label: (count, means, standard deviations)}`."""
    groups = [rng.normal(mean, sd, (count, len(mean))) for count, mean, sd in classes.values()]
    labels = np.repeat(list(classes), [len(group) for group in groups])
    order = rng.permutation(len(labels))
    return np.vstack(groups)[order], labels[order]


def winners(X, y, rows, ddof):
    labels, counts = np.unique(y, return_counts=True)
    scores = []
    for label, count in zip(labels, counts, strict=True):
        mean, variance = X[y == label].mean(axis=0), X[y == label].var(axis=0, ddof=ddof)
        scores.append(np.log(count) - (np.log(variance) + (rows - mean) ** 2 / variance).sum(1) / 2)
    return labels[np.argmax(scores, axis=0)]


def check(model, X, y, rows):
    """Only rows on which both ways of estimating a variance agree are asked about."""
    expected = winners(X, y, rows, ddof=0)
    clear = expected == winners(X, y, rows, ddof=1)
    assert plain(model.predict(rows[clear])) == expected[clear].tolist()


def fitted(student, X, y):
    model = student.GaussianBayes()
    model.fit(X, y)
    return model


@pytest.mark.points(2)
def test_three_classes(student, rng):
    """Three classes with several features are told apart.

    Each class has its own mean and variance for each feature. Return labels, not positions.

    zh: 能区分具有多个特征的三个类别。

    每个类别的每个特征都有各自的均值和方差。返回的应是标签，而不是下标。
    """
    classes = {
        7: (30, [0, 0, 5], [1, 3, 1]),
        -2: (30, [3, 1, 5], [2, 1, 1]),
        40: (30, [1, 4, 3], [1, 1, 3]),
    }
    X, y = sample(rng, classes)
    check(fitted(student, X, y), X, y, rng.normal([1, 2, 4], 2.5, (60, 3)))


@pytest.mark.points(1.5)
def test_priors(student, rng):
    """Where the classes overlap, the commoner one is favoured.

    Add the logarithm of the class's share of the rows.

    zh: 在类别重叠的区域，更常见的类别占优。

    请加上该类所占比例的对数。
    """
    X, y = sample(rng, {"common": (160, [0], 1), "rare": (20, [2], 1)})
    check(fitted(student, X, y), X, y, np.linspace(-1, 4, 60).reshape(-1, 1))


@pytest.mark.points(1.5)
def test_variances(student, rng):
    """A narrow class wins near its centre, and a wide one further out.

    The variance appears twice in the score.

    zh: 分布窄的类别在中心附近胜出，分布宽的类别在远处胜出。

    方差在得分公式中出现了两次。
    """
    X, y = sample(rng, {"narrow": (60, [0], 2), "wide": (60, [0], 9)})
    check(fitted(student, X, y), X, y, np.linspace(-10, 10, 60).reshape(-1, 1))


@pytest.mark.points(1)
def test_far_points(student, rng):
    """Points far from every class still get the likeliest one.

    Add logarithms, rather than multiplying densities.

    zh: 远离所有类别的点也能得到最可能的类别。

    请把对数相加，而不是把密度相乘。
    """
    X, y = sample(rng, {0: (25, [0, 0], 1), 1: (25, [200, 200], 1)})
    check(fitted(student, X, y), X, y, np.array([[50.0, 60], [150, 140], [45, 40], [260, 270]]))


@pytest.mark.points(1)
def test_separate_fits(student, rng):
    """A new fit replaces the old one, and leaves other models alone.

    Start afresh in `fit`, and store what is learnt on `self`.

    zh: 重新拟合会取代之前的结果，且不影响其他模型。

    `fit` 每次都要从头开始，学到的内容要保存在 `self` 上。
    """
    first = sample(rng, {"a": (15, [0], 1), "b": (15, [8], 1)})
    second = sample(rng, {"c": (15, [-3], 1), "d": (15, [12], 1)})
    rows = np.array([[-2.0], [0.0], [8.0], [11.0]])
    kept, refitted = fitted(student, *first), fitted(student, *first)
    refitted.fit(*second)
    check(refitted, *second, rows)
    check(kept, *first, rows)
