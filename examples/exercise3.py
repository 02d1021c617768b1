def outlierCleaner(predictions, ages, net_worths):
    """Drop the tenth of the points that the line misses most."""
    errors = abs(predictions - net_worths)
    rows = zip(ages.ravel(), net_worths.ravel(), errors.ravel(), strict=True)
    best_first = sorted(rows, key=lambda row: row[2])
    return best_first[: len(best_first) * 9 // 10]
