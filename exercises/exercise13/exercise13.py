def information_gain(left, right):
    """Return the entropy of all the labels, less the entropies of the sides weighted by size.

    left and right are non-empty lists of labels. You may call entropy from exercise 5.

    返回信息增益：全部标签的熵，减去两侧的熵按大小加权的平均值。
    left 和 right 是非空的标签列表。可以调用练习 5 的 entropy。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。


def best_split(rows, labels):
    """Return the (feature, threshold) with the highest information gain.

    Rows with row[feature] <= threshold go left, and the others right.

    返回信息增益最大的 (feature, threshold)。
    满足 row[feature] <= threshold 的行分到左侧，其余分到右侧。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
