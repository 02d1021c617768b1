"""The checks as the peers run them. It is copied beside the `checks.pickle` that it reads."""

import copy
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np


def call(
    namespace: dict[str, Any], function: str, variables: dict[str, Any], arguments: Any
) -> object:
    """Call a function with some global variables set, and return its value as plain numbers."""
    before = {name: namespace[name] for name in variables}
    namespace.update(copy.deepcopy(variables))
    try:
        return np.asarray(namespace[function](*copy.deepcopy(arguments)), dtype=float).tolist()
    finally:
        namespace.update(before)


def check(test: str, ask: Callable[..., Any]) -> None:
    """Repeat a test's calls through `ask`, which takes the last three arguments of `call`."""
    if not CHECKS:
        CHECKS.update(pickle.loads(Path(__file__).with_name("checks.pickle").read_bytes()))
    for request, accepted in CHECKS[test]:
        actual = ask(*request)
        assert any(
            np.shape(actual) == np.shape(value) and np.allclose(actual, value, 1e-9, 1e-12)
            for value in accepted
        ), f"{request[0]} returned a wrong value"


def check_here(test: str, namespace: dict[str, Any]) -> None:
    check(test, lambda *request: call(namespace, *request))


CHECKS: dict[str, Any] = {}
