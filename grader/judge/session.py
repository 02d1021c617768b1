"""The judge's side of a conversation with a running program. It trusts no reply."""

import builtins
import inspect
import pickle
import sys
import warnings
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from msgspec import Struct

from grader.course import Exercise
from grader.judge.failures import (
    Ancestry,
    Stopped,
    StudentError,
    checked_ancestry,
    rebuild,
    stand_in,
)
from grader.judge.proxy import Handle, Proxy
from grader.judge.showing import clean
from grader.language import say
from grader.result import Error, Location
from grader.sandbox import wire
from grader.sandbox.process import Frame
from grader.sandbox.raising import plain_attributes

MAX_HANDLES = 200_000


class Call(Struct):
    function: Handle
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    value: Any = None
    printed: str = ""
    changed: list[Any] | None = None  # the arguments afterwards, if they differ


class Effect(NamedTuple):
    """What a callback did, for the program to see."""

    value: Any
    printed: str = ""
    changed: list[Any] | None = None


class Session(ABC):
    """A program, and the record of what the current test has done with it."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.output_limit = int(exercise.limits.output_kb * 1024)
        self.functions: dict[str, Handle] = {}  # the graded ones, looked up once
        self.proxy = Proxy(self)
        self.handles: dict[int, Handle] = {}
        self.lent: dict[str, Callable[..., Any]] = {}
        self.forget_test(0)

    @abstractmethod
    def exchange(self, request: bytes) -> bytes:
        """Carry one request to the program, starting it if need be."""

    @abstractmethod
    def run_again(self) -> str:
        """Run the whole program once more, and return what it prints."""

    @abstractmethod
    def close(self) -> None: ...

    def locate(self, frames: Sequence[Frame]) -> tuple[Location, ...]:
        return ()

    def begin_test(self, seed: int) -> None:
        self.forget_test(seed)

    def forget_test(self, seed: int) -> None:
        self.seed: int | None = seed  # goes with the next request
        self.callbacks: list[Callable[..., Any]] = list(self.lent.values())
        self.calls: deque[Call] = deque(maxlen=12)
        self.variables: dict[str, Any] = {}  # what the test has set
        self.read: tuple[str, Any] | None = None  # the last variable that it has read
        self.asked_for: list[str] = []
        self.printed = ""
        self.stopped: Stopped | None = None
        self.filters, self.stderr = warnings.filters, sys.stderr  # a test that listens swaps them

    def get(self, name: str) -> Any:
        self.asked_for.append(name)
        if name in self.functions and name not in self.variables:
            return self.functions[name]
        found = self.request("get", name)
        if not isinstance(found, list) or not found:
            message = f"name {name!r} is not defined"
            raise rebuild({"AttributeError": []}, Error(kind="NameError", message=message))
        if isinstance(found[0], Handle) and callable(found[0]):
            found[0]._name = name
            if found[0]._kind == "type" and "builtins.Exception" in self.lineage(found[0]):
                return stand_in(checked_ancestry(self.request("ancestry", found[0])))
            if name in self.exercise.names and name not in self.variables:
                self.functions[name] = found[0]
        else:
            self.read = name, found[0]
        return found[0]

    def set(self, name: str, value: Any) -> None:
        self.assign("set", name, value)
        self.variables[name] = value

    def restore(self, name: str) -> None:
        self.assign("restore", name)
        self.functions.pop(name, None)

    def assign(self, operation: str, *operands: Any) -> None:
        """A stop fails the test anyway, and must not keep `monkeypatch` from undoing the rest."""
        try:
            self.request(operation, *operands)
        except Stopped:
            if not self.stopped:
                raise

    def lineage(self, kind: Handle) -> list[str]:
        """The dotted names of a class and of its bases."""
        match self.request("lineage", kind):
            case [str(), *_] as names if all(isinstance(name, str) for name in names):
                return list(names)
        raise wire.WireError("malformed reply")

    def classes(self, value: object) -> list[str]:
        if isinstance(value, Handle):
            return self.lineage(self.request("apply", "type", value))
        return [f"{base.__module__}.{base.__name__}" for base in type(value).__mro__]

    def call(self, function: Handle, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        call = Call(function, arguments, keywords)
        self.calls.append(call)
        with self.overheard():
            try:
                call.value, call.changed = self.converse("call", function, arguments, keywords)
            finally:
                call.printed = self.printed
        if isinstance(call.value, Handle) and call.value._kind == "coroutine":
            return self._awaited(call.value)
        return call.value

    @contextmanager
    def overheard(self) -> Iterator[None]:
        """Extends `pytest.warns`, `capsys` and a patched `input` to the program."""
        if not inspect.isbuiltin(builtins.input):
            self.request("set", "input", builtins.input)
        if warnings.filters is self.filters and sys.stderr is self.stderr:
            yield
            return
        self.request("listen")
        try:
            yield
        except StudentError:
            self._repeat_heard()
            raise
        self._repeat_heard()

    def _repeat_heard(self) -> None:
        warned, errors = self.request("heard")
        sys.stderr.write(clean(errors, self.output_limit))
        for kinds, message in warned:
            warnings.warn(clean(message), _warning_class(kinds), stacklevel=1)

    async def _awaited(self, coroutine: Handle) -> Any:
        return self.request("await", coroutine)

    def request(self, operation: str, *operands: Any) -> Any:
        return self.converse(operation, *operands)[0]

    def converse(self, operation: str, *operands: Any) -> tuple[Any, list[Any] | None]:
        request = wire.encode((operation, operands, self.seed), self._refer)
        self.seed, self.printed = None, ""
        match wire.decode(self.exchange(request), self._resolve):
            case value, None, str(printed), list() | None as changed:
                self._hear(printed)
                return value, changed
            case dict(own), (kinds, str(message), list(frames)), str(printed), None:
                self._hear(printed)
                raise self.failure(checked_ancestry(kinds), message, frames, own)
        raise wire.WireError("malformed reply")

    def _hear(self, printed: str) -> None:
        self.printed = clean(printed, self.output_limit)
        if printed:
            sys.stdout.write(self.printed)  # for `capsys`

    def failure(
        self, kinds: Ancestry, message: str, frames: list[Any], attributes: dict[str, Any]
    ) -> BaseException:
        well_formed = [
            frame
            for frame in frames[:100]
            if type(frame) is tuple and tuple(map(type, frame)) == (str, int, str)
        ]
        kind, where = clean(next(iter(kinds)).rpartition(".")[2], 100), self.locate(well_formed)
        if kind == "WireError":
            unsent = say("The result could not be checked: {reason}.", reason=clean(message, 200))
            return Stopped(Error(kind="", message=unsent))
        return rebuild(
            kinds, Error(kind=kind, message=clean(message, 2000), frames=where), attributes
        )

    def serve_callback(self, question: bytes) -> bytes:
        """The program may call the functions that this test gave it, and nothing else."""
        match wire.decode(question, self._resolve):
            case int(number), tuple(arguments), dict(keywords) if number >= 0:
                pass
            case _:
                raise wire.WireError("malformed callback")
        try:
            if number >= len(self.callbacks):
                raise RuntimeError("this function belongs to an earlier test")
            effect = self.call_back(self.callbacks[number], arguments, keywords)
            return wire.encode((None, *effect), self._refer)
        except AssertionError:
            raise  # the test's own verdict, which student code must not catch
        except Exception as error:
            ancestors = (kind for kind in type(error).__mro__ if kind is not StudentError)
            kinds = [(kind.__module__, kind.__name__) for kind in ancestors]
            attributes = {"args": (str(error),)} | plain_attributes(error)
            return wire.encode(((kinds, attributes), None, "", None))

    def call_back(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Effect:
        return Effect(function(*arguments, **keywords))

    def _refer(self, value: Any) -> tuple[str, int | bytes]:
        if isinstance(value, Handle) and value._session is self:
            return "handle", value._number
        if isinstance(value, Handle) and not callable(value):
            raise TypeError(f"{value!r} belongs to another program")
        if not callable(value):
            return "copy", pickle.dumps(value)
        if not any(value is known for known in self.callbacks):
            self.callbacks.append(value)
        return "callback", next(n for n, known in enumerate(self.callbacks) if known is value)

    def _resolve(self, reference: Any) -> Handle:
        match reference:
            case int(number), str(kind), bool(is_callable) if len(self.handles) < MAX_HANDLES:
                if number not in self.handles:
                    self.handles[number] = Handle.of(self, number, clean(kind, 60), is_callable)
                return self.handles[number]
        raise wire.WireError("malformed reference")


def _warning_class(kinds: list[str]) -> type[Warning]:
    built_in = (getattr(builtins, kind, None) for kind in kinds if kind.endswith("Warning"))
    return next(filter(None, built_in), Warning)
