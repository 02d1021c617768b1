"""Empty cells are handled wrongly. A missing value is unknown: it is not 0, and as NaN it spoils
sorting. Pick the column first, then drop only its own gaps.

zh: 空单元格处理得不对。缺失值是未知的：它不是 0，而作为 NaN 又会打乱排序。
请先取出这一列，再只去掉这一列的空缺。
"""


def column_median(table, column):
    return table[column].fillna(0).median()
