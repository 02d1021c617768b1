def iqr_outliers(values):
    q1, q3 = quartiles(values)
    return [value for value in values if value < q1 - 1.5 * (q3 - q1)]
