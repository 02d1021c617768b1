"""How far to look into an answer."""

from enum import Enum, auto


class Depth(Enum):
    VERDICT = auto()  # stop at the first lost point: only the status counts
    REPORT = auto()
    PROBE = auto()  # look for a counterexample even at full marks
