def information_gain(left, right):
    return entropy(left + right) - entropy(left) - entropy(right)
