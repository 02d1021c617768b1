"""How far to look into an answer."""

from enum import Enum, auto


class Depth(Enum):
    VERDICT = auto()  # stop at the first lost point, and ask no further whose fault it is
    REPORT = auto()
    PROBE = auto()  # look for a counterexample even at full marks
