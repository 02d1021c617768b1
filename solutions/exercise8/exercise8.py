from collections import Counter

import pandas as pd


def mean_of(values):
    return sum(values) / len(values)


def median_of(values):
    ordered = sorted(values)
    middle = len(ordered) // 2
    if len(ordered) % 2:
        return ordered[middle]
    return (ordered[middle - 1] + ordered[middle]) / 2


def modes_of(values):
    counts = Counter(values)
    highest = max(counts.values())
    return [value for value, count in counts.items() if count == highest]


def column_median(table, column):
    return median_of(table[column].dropna().tolist())


median_salary = column_median(pd.read_csv("salaries.csv"), "salary")
