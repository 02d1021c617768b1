import pandas as pd


def mean_of(values):
    return pd.Series(values).mean()


def median_of(values):
    return pd.Series(values).median()


def modes_of(values):
    return pd.Series(values).mode()


def column_median(table, column):
    return table.median(numeric_only=True)[column]


staff = pd.read_csv("salaries.csv")
median_salary = staff.salary.median()
