"""Points are exact fractions until they are shown, and are then rounded the same way everywhere."""

import math
from collections.abc import Iterable
from fractions import Fraction

ZERO = Fraction(0)


def exact(number: float | Fraction | str) -> Fraction:
    """The number as it was written: 0.1 is one tenth, not the nearest binary fraction."""
    return Fraction(str(number))


def total(points: Iterable[Fraction]) -> Fraction:
    """Over one common denominator, since adding fractions in turn reduces each partial sum."""
    ratios = [each.as_integer_ratio() for each in points]
    common = math.lcm(*(denominator for _, denominator in ratios))
    return Fraction(sum(top * (common // bottom) for top, bottom in ratios), common)


def rounded(points: Fraction) -> int | float:
    """Two decimal places, halves up, and no `.0` on whole numbers."""
    hundredths = (200 * points.numerator + points.denominator) // (2 * points.denominator)
    return hundredths // 100 if hundredths % 100 == 0 else hundredths / 100
