import math


def entropy(labels):
    counts = [labels.count(label) for label in set(labels)]
    counts += [0] * (2 - len(counts))
    return sum(count / len(labels) * math.log2(len(labels) / count) for count in counts)
