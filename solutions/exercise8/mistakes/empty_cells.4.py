def column_median(table, column):
    return median_of(table[column].tolist())
