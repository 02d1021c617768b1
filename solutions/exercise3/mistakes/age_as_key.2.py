def outlierCleaner(predictions, ages, net_worths):
    errors = abs(predictions - net_worths)
    kept = sorted(zip(errors.flat, ages.flat))[: len(ages) * 9 // 10]
    return [(age, net_worths[list(ages.flat).index(age), 0], error) for error, age in kept]
