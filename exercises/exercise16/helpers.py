from exercises.checks import plain


def pairs_of(folds):
    """`(train, test)` pairs as sorted lists, from a list or a generator."""
    return [(sorted(train), sorted(test)) for train, test in map(plain, folds)]
