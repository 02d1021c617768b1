def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    rows = zip(ages.ravel().tolist(), net_worths.ravel().tolist(), errors.ravel().tolist())
    closest_first = sorted(rows, key=lambda row: row[2])
    return closest_first[: len(closest_first) * 9 // 10]
