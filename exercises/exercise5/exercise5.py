def entropy(labels):
    """Return the Shannon entropy, in bits, of a non-empty list of labels.

    There may be any number of classes. entropy(["slow", "slow", "fast", "fast"]) is 1.0.

    返回非空标签列表的香农熵，单位为比特。类别的个数不限。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
