from exercises.checks import plain


def sides_of(split, rows, labels):
    """The labels that a `(feature, threshold)` sends left and right."""
    feature, threshold = plain(split)
    assert feature in range(len(rows[0])), "The feature should be the index of a column."
    sides = [], []
    for row, label in zip(rows, labels, strict=True):
        sides[0 if row[int(feature)] <= threshold else 1].append(label)
    return sides
