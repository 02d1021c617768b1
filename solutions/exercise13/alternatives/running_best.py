from math import log


def entropy(labels):
    return sum(log(len(labels) / labels.count(label), 2) for label in labels) / len(labels)


def information_gain(left, right):
    gain = entropy([*left, *right])
    for side in left, right:
        gain -= entropy(side) * len(side) / (len(left) + len(right))
    return gain


def best_split(rows, labels):
    best, best_gain = None, 0
    for candidate in rows:
        for feature, threshold in enumerate(candidate):
            left, right = [], []
            for row, label in zip(rows, labels):
                (left if row[feature] <= threshold else right).append(label)
            if right and information_gain(left, right) >= best_gain:
                best, best_gain = [feature, threshold], information_gain(left, right)
    return best
