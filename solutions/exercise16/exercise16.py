import itertools
import random


def shuffled(items, seed):
    return random.Random(seed).sample(items, len(items))


def split_data(items, test_share, seed):
    mixed = shuffled(items, seed)
    size = round(len(items) * test_share)
    return mixed[size:], mixed[:size]


def k_fold_indices(n, k, seed):
    order = shuffled(range(n), seed)
    folds = [order[start::k] for start in range(k)]
    return [([index for index in order if index not in fold], fold) for fold in folds]


def search_grid(score, grid):
    combinations = itertools.product(*grid.values())
    return max((dict(zip(grid, values)) for values in combinations), key=score)


def learning_errors(fit, error, train, test, sizes):
    train_errors, test_errors = [], []
    for size in sizes:
        model = fit(train[:size])
        train_errors.append(error(model, train[:size]))
        test_errors.append(error(model, test))
    return train_errors, test_errors
