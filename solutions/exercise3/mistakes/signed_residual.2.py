def outlierCleaner(predictions, ages, net_worths):
    errors = net_worths - predictions
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return rows[: len(rows) * 9 // 10]
