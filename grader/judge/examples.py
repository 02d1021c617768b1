"""Fresh inputs from an exercise's examples.py, and what a program makes of them."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import islice
from types import GeneratorType, ModuleType
from typing import Any

import numpy as np
from msgspec import Struct

from grader.course import Exercise
from grader.judge.comparing import agree, plain
from grader.judge.failures import Stopped, StudentError, common_name
from grader.judge.patience import patience
from grader.judge.proxy import Handle
from grader.judge.session import Session
from grader.judge.showing import show, show_call
from grader.judge.watching import Watch
from grader.result import Error

MAX_EXAMPLES = 60
_LAZY = {kind.__name__ for kind in (GeneratorType, map, zip, filter)}


class Example:
    """A function's name and its arguments, or an expression. `variables` are set as globals."""

    def __init__(self, code: str, /, *arguments: Any, **variables: Any) -> None:
        self.code = code
        self.arguments = arguments
        self.variables = variables

    def source(self) -> str:
        """Python for the student to paste."""
        lines = [f"{name} = {show(value)}" for name, value in self.variables.items()]
        last = show_call(self.code, self.arguments, {}) if self.code.isidentifier() else self.code
        text = "\n".join([*lines, last])
        imports = {"np.array(": "import numpy as np\n", "pd.": "import pandas as pd\n"}
        return "".join(line for sign, line in imports.items() if sign in text) + text


class Outcome(Struct, frozen=True):
    value: Any = None
    essence: Any = None
    error: Error | None = None
    raised: str = ""  # the nearest built-in kind of the error
    printed: str = ""
    changed: bool = False
    reduced: bool = False  # whether the author's `essence` left anything out

    def agrees_with(self, other: "Outcome") -> bool:
        if self.error and other.error:
            return self.raised == other.raised
        return not self.error and not other.error and agree(self.essence, other.essence)


class Examples(Struct, frozen=True):
    module: ModuleType
    items: list[Example]

    @classmethod
    def of(cls, exercise: Exercise) -> "Examples | None":
        if not (exercise.secret / "examples.py").is_file():
            return None
        module = import_module(f"solutions.{exercise.id}.examples")
        return cls(module, list(islice(module.examples(np.random.default_rng(2)), MAX_EXAMPLES)))

    def outcomes(self, session: Session, seconds: float) -> Iterator[Outcome]:
        """Ends early, after the first example that has to be stopped."""
        for number, example in enumerate(self.items):
            session.begin_test(number)
            try:
                with patience(seconds):
                    outcome = self._try(example, session)
            except StudentError as failure:
                outcome = Outcome(None, None, failure.error, common_name(failure), session.printed)
            except Stopped as stopped:
                yield Outcome(error=stopped.error)
                return
            yield outcome

    def _try(self, example: Example, session: Session) -> Outcome:
        for name, value in example.variables.items():
            session.set(name, value)
        if example.code.isidentifier():
            function = session.get(example.code)
            value, changed = session.converse("call", function, example.arguments, {})
        else:
            value, changed = session.converse("evaluate", example.code)
        printed = session.printed
        if isinstance(value, Handle) and value._kind in _LAZY:
            value = list(islice(value, 10_000))
        if observe := getattr(self.module, "observe", None):
            value = observe(Watch(session), value)
        essence = value
        if reduce := getattr(self.module, "essence", None):
            essence = ("unusable", value)
            with suppress(Exception):
                essence = reduce(example, value)
        return Outcome(
            value, plain(essence), None, "", printed, changed is not None, essence is not value
        )
