"""Libraries that are imported before student code runs, so that they cost it no time."""

import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

# Student code only picks from this table: it never names what runs unconfined.
HEAVY = {
    "pandas": ("pandas",),
    "matplotlib": ("matplotlib.pyplot", "matplotlib.backends.backend_agg"),
    "seaborn": ("seaborn",),
    "scipy": ("scipy.stats",),
    "sklearn": ("sklearn.linear_model", "sklearn.metrics", "sklearn.model_selection"),
    "sympy": ("sympy",),
}
_IMPORTED = re.compile(rf"(?:import|from|,)[ \t]+({'|'.join(HEAVY)})\b")


def libraries_for(sources: Iterable[str], required: Iterable[str]) -> list[str]:
    names = {*required, *(name for source in sources for name in _IMPORTED.findall(source))}
    return [module for name in sorted(names) for module in HEAVY.get(name, (name,))]


def preload(modules: Iterable[str]) -> None:
    for module in modules:
        with suppress(Exception):  # whoever needs it meets the error again, at their own line
            import_module(module)
