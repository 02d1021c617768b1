def column_median(table, column):
    return table[column].median(skipna=False)
