import math
from collections import Counter


def entropy(labels):
    shares = [count / len(labels) for count in Counter(labels).values()]
    return sum(-share * math.log2(share) for share in shares)


def information_gain(left, right):
    parent = left + right
    remaining = len(left) * entropy(left) + len(right) * entropy(right)
    return entropy(parent) - remaining / len(parent)


def split_gains(rows, labels):
    gains = {}
    for feature, column in enumerate(zip(*rows)):
        for threshold in sorted(set(column))[:-1]:
            left = [label for value, label in zip(column, labels) if value <= threshold]
            right = [label for value, label in zip(column, labels) if value > threshold]
            gains[feature, threshold] = information_gain(left, right)
    return gains


def best_split(rows, labels):
    gains = split_gains(rows, labels)
    return max(gains, key=gains.get)
