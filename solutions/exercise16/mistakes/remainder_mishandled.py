"""When k does not divide n, the indices left over are never tested, or all land in one fold. Give
one of them to each of the first folds, as `np.array_split` does.

zh: n 不能被 k 整除时，多出来的下标要么从未被测试，要么全挤进了同一折。
请像 `np.array_split` 那样，给前几折各多分一个。
"""


def k_fold_indices(n, k, seed):
    order, size = shuffled(range(n), seed), n // k
    folds = [order[i * size : (i + 1) * size] for i in range(k)]
    return [(sorted(set(order) - set(fold)), fold) for fold in folds]
