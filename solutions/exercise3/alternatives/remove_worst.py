def outlierCleaner(predictions, ages, net_worths):
    cleaned = []
    for i in range(len(ages)):
        cleaned.append([ages[i], net_worths[i], predictions[i] - net_worths[i]])
    for _ in range(int(len(ages) * 0.1)):
        sizes = [abs(row[2][0]) for row in cleaned]
        del cleaned[sizes.index(max(sizes))]
    return cleaned
