def column_median(table, column):
    return table.dropna()[column].median()
