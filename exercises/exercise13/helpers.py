from exercises.checks import plain


def sides_of(split, rows, labels):
    """The labels that a `(feature, threshold)` sends left and right."""
    feature, threshold = plain(split)
    assert feature in range(len(rows[0])), "No column has that index. 没有这个下标的列。"
    sides = [], []
    for row, label in zip(rows, labels, strict=True):
        sides[0 if row[int(feature)] <= threshold else 1].append(label)
    return sides
