"""What student code finds around it: a notebook's names, no keyboard, and seeded randomness."""

import builtins
import itertools
import random
import sys
from typing import Any

import numpy as np
import numpy.random

from grader.sandbox import figures
from grader.sandbox.streams import Keyboard


class Inert:
    """Accepts whatever a notebook asks of IPython, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> None:
        return None


def furnish() -> None:
    def display(*values: object, **_: object) -> None:
        print(*values, sep="\n")

    sys.stdin = Keyboard()
    vars(builtins).update(
        display=display, get_ipython=Inert, In=[""], Out={}, exit=sys.exit, quit=sys.exit
    )
    sys.breakpointhook = Inert()


def reset(seed: int) -> None:
    """Start a test with nothing drawn, nothing typed, and the same random numbers every time."""
    random.seed(seed)
    np.random.seed(seed)
    seeds = itertools.count(seed << 32)
    # This is where `default_rng()` turns when it is given no seed.
    vars(np.random.bit_generator)["randbits"] = lambda _: next(seeds)
    if isinstance(sys.stdin, Keyboard):
        sys.stdin = Keyboard()
    if "matplotlib.figure" in sys.modules:
        figures.begin_test()
