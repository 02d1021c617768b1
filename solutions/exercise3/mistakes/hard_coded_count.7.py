def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths).reshape(90)
    return sorted(zip(ages.flat, net_worths.flat, errors), key=lambda row: row[2])[:81]
