from math import log


def entropy(labels):
    tally = {}
    for label in labels:
        tally[label] = tally.get(label, 0) + 1
    total = 0
    for count in tally.values():
        total += count * log(len(labels) / count, 2)
    return total / len(labels)
