import numpy as np


def split_data(items, test_share, seed):
    mixed = np.random.default_rng(seed).permutation(items)
    return np.split(mixed, [int(len(items) * (1 - test_share))])


def k_fold_indices(n, k, seed):
    np.random.seed(seed)
    for test in np.array_split(np.random.permutation(n), k):
        yield np.setdiff1d(np.arange(n), test), test


def search_grid(score, grid):
    shape = [len(choices) for choices in grid.values()]
    tried = [{name: grid[name][i] for name, i in zip(grid, at)} for at in np.ndindex(*shape)]
    return tried[np.argmax([score(settings) for settings in tried])]


def learning_errors(fit, error, train, test, sizes):
    parts = [train[:size] for size in sizes]
    return np.transpose([(error(fit(part), part), error(fit(part), test)) for part in parts])
