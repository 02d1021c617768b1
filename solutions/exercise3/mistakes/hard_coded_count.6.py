def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    rows = sorted(zip(ages.flat, net_worths.flat, errors.flat), key=lambda row: row[2])
    return [rows[i] for i in range(81)]
