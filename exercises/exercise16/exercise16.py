# Use no scikit-learn, and change no argument. 不要使用 scikit-learn，也不要修改传入的参数。


def split_data(items, test_share, seed):
    """Shuffle a list as the seed dictates and return (train, test), with test_share of it in test.

    按种子 seed 随机打乱列表，返回 (train, test)，其中 test 所占的比例为 test_share。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def k_fold_indices(n, k, seed):
    """Shuffle range(n) into k folds of nearly equal size, and return k pairs (train, test).

    Each fold is the test set once, with all the other folds as the training set.

    把 range(n) 随机分成大小相近的 k 折，返回 k 个 (train, test)。
    每一折轮流作为测试集，其余各折合起来作为训练集。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def search_grid(score, grid):
    """Return the dictionary of settings for which score(settings) is highest.

    grid maps each name to a list of its choices. Try every combination.

    返回使 score(settings) 最高的那个参数字典。grid 给出每个参数名的候选值列表，请尝试所有组合。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def learning_errors(fit, error, train, test, sizes):
    """Return (train_errors, test_errors), with one entry in each for each size.

    Fit model = fit(train[:size]); measure error(model, items) on those items and on all of test.

    返回 (train_errors, test_errors)，每个规模在两个列表中各占一项。
    先拟合 model = fit(train[:size])，再用 error(model, items) 度量这些数据和整个 test 上的误差。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
