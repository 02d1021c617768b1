from exercises.checks import plain
from exercises.exercise16.helpers import pairs_of
from grader.testing import Example

MISS = "lambda model, items: sum(abs(item - model) for item in items)"


def examples(rng):
    yield Example("split_data", list(range(12)), 0.25, 1)
    yield Example("[split_data(list(range(20)), 0.5, seed) for seed in (1, 1, 2)]")
    yield Example("k_fold_indices", 15, 3, 1)
    yield Example("k_fold_indices", 14, 3, 1)
    yield Example("[k_fold_indices(16, 2, seed) for seed in (1, 1, 2)]")
    grid = {"a": [2, 3, 1], "b": [5, 4]}
    yield Example("search_grid(lambda s: s['a'] * s['b'], grid)", grid=grid)
    yield Example("search_grid(lambda s: s['a'] - 2 * s['b'], grid)", grid=grid)
    yield Example(f"learning_errors(max, {MISS}, [1, 4, 9], [2, 7, 20], [1, 2, 3])")
    yield Example(f"learning_errors(max, {MISS}, [1, 4, 9], [2, 7, 20], [3, 1])")
    yield Example("split_data", [1, 1, 2, 2, 3, 3, 3, 4], 0.25, 1)
    yield Example("[split_data(list(range(20)), 0.5, seed) for seed in (0, 0, 3)]")


def essence(example, value):
    """Right answers shuffle differently, so only the properties of a shuffle are compared."""
    if example.code.startswith("[split_data"):
        return seeding([sorted(test) for _, test in plain(value)])
    if example.code.startswith("[k_fold_indices"):
        return seeding([sorted(pairs_of(folds)) for folds in value])
    if example.code.startswith("split_data"):
        train, test = plain(value)
        return len(train), len(test), sorted(train + test) == example.arguments[0]
    if example.code.startswith("k_fold_indices"):
        folds = pairs_of(value)
        tested = [index for _, test in folds for index in test]
        apart = all(set(train).isdisjoint(test) for train, test in folds)
        return sorted(len(test) for _, test in folds), len(set(tested)) == len(tested), apart
    return value


def seeding(results):
    first, again, other = results
    return first == again, first != other
