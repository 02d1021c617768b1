"""Comparing answers by their values, whichever container or kind of number holds them."""

from decimal import Decimal
from fractions import Fraction

import pytest

HOUSES = [(2104, 460), (1416, 232), (1534, 315), (852, 178)]


def plain(value):
    """`value` as Python numbers in lists, so that `==` never broadcasts."""
    if type(value) in (float, int):
        return value
    if hasattr(type(value), "to_numpy"):
        value = value.to_numpy()
    if hasattr(type(value), "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if isinstance(value, bool):
        return str(value)  # or False would pass for 0
    return float(value) if isinstance(value, Decimal | Fraction) else value


def about(expected):
    """A number, or a flat sequence of numbers, give or take floating-point error."""
    return pytest.approx(plain(expected), rel=1e-6, abs=1e-6)


def in_order(collection):
    """The items as a sorted list, for answers that may come in any order."""
    items = plain(collection)
    return sorted(map(plain, items)) if isinstance(items, list | set | frozenset) else items
