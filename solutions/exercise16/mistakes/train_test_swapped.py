"""The training and test sets have changed places. Return `(train, test)`: `test_share` is the share
held out, and in k-fold one fold is held out while all the others train.

zh: 训练集和测试集弄反了。应返回 `(train, test)`：`test_share` 是留作测试的比例；
在 k 折验证中，留出的一折用于测试，其余各折都用于训练。
"""

_split, _folds = split_data, k_fold_indices


def split_data(items, test_share, seed):
    return _split(items, test_share, seed)[::-1]


def k_fold_indices(n, k, seed):
    return [(test, train) for train, test in _folds(n, k, seed)]
