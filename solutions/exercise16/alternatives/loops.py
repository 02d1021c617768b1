import math
import random


def split_data(items, test_share, seed):
    random.seed(seed)
    train, test = list(items), []
    while len(test) < math.floor(len(items) * test_share):
        test.append(train.pop(random.randrange(len(train))))
    return train, test


def k_fold_indices(n, k, seed):
    fold_of = [i % k for i in range(n)]
    random.Random(seed).shuffle(fold_of)
    return [
        [[i for i in range(n) if fold_of[i] != fold], [i for i in range(n) if fold_of[i] == fold]]
        for fold in range(k)
    ]


def search_grid(score, grid):
    candidates = [{}]
    for name in sorted(grid):
        candidates = [{**partial, name: value} for partial in candidates for value in grid[name]]
    return sorted(candidates, key=score)[-1]


def learning_errors(fit, error, train, test, sizes):
    models = {size: fit(train[:size]) for size in sizes}
    return (
        tuple(error(models[size], train[:size]) for size in sizes),
        tuple(error(models[size], test) for size in sizes),
    )
