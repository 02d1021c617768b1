def k_fold_indices(n, k, seed):
    order, size = shuffled(range(n), seed), n // k
    folds = [order[i * size : (i + 1) * size if i < k - 1 else n] for i in range(k)]
    return [(sorted(set(order) - set(fold)), fold) for fold in folds]
