"""The student's side of a call: holds the program's names and does what the judge asks.

It shares a process with student code, so the judge believes nothing that it says.
A request is `(operation, operands, seed)`, where a seed marks the start of a test.
A reply is `(value, error, printed, arguments)`, with the arguments only if a call changed them.
After an error, the value holds the exception's plain attributes.
"""

import __future__

import ast
import inspect
import linecache
import operator
import pickle
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from grader.sandbox import figures, raising, surroundings, wire
from grader.sandbox.streams import Keyboard, Output

_ABSENT = object()
_FUTURE_FLAGS = __future__.annotations.compiler_flag
_CONVERSIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (len, iter, str, float, int, format, type, getattr, setattr)
}


class Runner:
    def __init__(self, names: dict[str, Any], ask: Callable[[bytes], bytes], output: Output):
        self.names = names
        self.ask = ask
        self.output = output
        self.objects: dict[int, tuple[int, Any]] = {}  # by id(), with each one's handle
        self.by_handle: list[Any] = []
        self.replaced: dict[str, Any] = {}
        self.loaded: dict[str, Any] = {}  # the names as they were before a test ran it all again
        self.has_called = False
        self.changed: Any = None
        self.listening: list[tuple[ExitStack, Any, Any]] = []
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self.asking = threading.RLock()

    def answer(self, request: bytes) -> bytes:
        try:
            operation, operands, seed = wire.decode(request, self.resolve)
            if seed is not None:
                self.begin_test(seed)
            self.changed = None
            value = getattr(self, f"do_{operation}")(*operands)
            return wire.encode((value, None, self.output.take(), self.changed), self.refer)
        except BaseException as error:
            return wire.encode(
                (raising.plain_attributes(error), raising.describe(error), self.output.take(), None)
            )

    def begin_test(self, seed: int) -> None:
        if self.loaded:
            self.names.clear()
            self.names.update(self.loaded)
            self.loaded = {}
        if self.has_called:
            figures.retire()
        for name in list(self.replaced):
            self.do_restore(name)
        surroundings.reset(seed)

    def do_run(self, source: str, filename: str, line: int) -> None:
        try:
            code = _moved(compile(source, filename, "exec", self.flags, True), line - 1)
        except SyntaxError as error:
            error.lineno = (error.lineno or 1) + line - 1
            raise
        self.flags |= code.co_flags & _FUTURE_FLAGS
        _remember_source(filename, line, source)
        awaitable = eval(code, self.names)
        if code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            asyncio.run(awaitable)

    def do_await(self, coroutine: Any) -> Any:
        """In a thread, since a reference solution shares this one with the test's own loop."""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, coroutine).result()

    def do_get(self, name: str) -> list[Any]:
        return [self.names[name]] if name in self.names else []

    def do_set(self, name: str, value: Any) -> None:
        self.replaced.setdefault(name, self.names.get(name, _ABSENT))
        self.names[name] = value

    def do_restore(self, name: str) -> None:
        self.names[name] = self.replaced.pop(name, self.names.get(name, _ABSENT))
        if self.names[name] is _ABSENT:
            del self.names[name]

    def do_lend(self, name: str, value: Any) -> None:
        self.names[name] = value

    def do_forget(self) -> None:
        """Before the program runs again. What the test has set stays."""
        self.loaded = self.loaded or dict(self.names)
        for name in self.names.keys() - self.replaced.keys():
            if not name.startswith("__"):
                del self.names[name]
        self.names["__name__"] = "__main__"

    def do_evaluate(self, expression: str, given: dict[str, Any] | None = None) -> Any:
        return eval(expression, self.names | given if given else self.names)

    def do_call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        self.has_called = True
        given = [*arguments, *keywords.values()]
        if raising.UNCHANGEABLE.issuperset(map(type, given)):
            return function(*arguments, **keywords)
        before = wire.encode(given, self.refer)
        value = function(*arguments, **keywords)
        self.changed = given if wire.encode(given, self.refer) != before else None
        return value

    def do_listen(self) -> None:
        """Recording slows a program that warns in a loop, so it waits until a test asks."""
        stack = ExitStack()
        warned = stack.enter_context(warnings.catch_warnings(record=True, action="default"))
        errors = stack.enter_context(redirect_stderr(Output(self.output.limit)))
        self.listening.append((stack, warned, errors))

    def do_heard(self) -> tuple[list[tuple[list[str], str]], str]:
        stack, warned, errors = self.listening.pop()
        stack.close()
        heard = [(raising.class_names(w.category.__mro__), str(w.message)) for w in warned[:100]]
        return heard, errors.take()

    def do_apply(self, name: str, *operands: Any) -> Any:
        return (_CONVERSIONS.get(name) or getattr(operator, name))(*operands)

    def do_next(self, iterator: Any) -> list[Any]:
        value = next(iterator, _ABSENT)
        return [] if value is _ABSENT else [value]

    def do_lineage(self, kind: type) -> list[str]:
        return [f"{base.__module__}.{base.__name__}" for base in kind.__mro__]

    def do_ancestry(self, kind: type) -> dict[str, list[str]]:
        return raising.ancestry(kind)

    def do_type(self, text: str) -> None:
        sys.stdin = Keyboard(text)

    def do_file(self, name: str) -> list[bytes]:
        return [Path(name).read_bytes()] if Path(name).is_file() else []

    def do_axes(self) -> list[dict[str, Any]]:
        return figures.describe_axes()

    def refer(self, value: Any) -> tuple[int, str, bool]:
        if id(value) not in self.objects:
            self.objects[id(value)] = len(self.by_handle), value
            self.by_handle.append(value)
        return self.objects[id(value)][0], type(value).__name__, callable(value)

    def resolve(self, reference: list[Any]) -> Any:
        kind, content = reference
        if kind == "copy":
            return pickle.loads(content)  # from the judge; nothing goes back this way
        return self.by_handle[content] if kind == "handle" else self.callback(content)

    def callback(self, number: int) -> Callable[..., Any]:
        def callback(*arguments: Any, **keywords: Any) -> Any:
            with self.asking:
                reply = self.ask(wire.encode((number, arguments, keywords), self.refer))
            raised, value, printed, changed = wire.decode(reply, self.resolve)
            if raised:
                raise raising.revive(raised[0], raised[1], self.names)
            self.output.write(printed)
            for own, copy in zip([*arguments, *keywords.values()], changed or (), strict=False):
                if wire.encode(own, self.refer) != wire.encode(copy, self.refer):
                    _copy_into(own, copy)
            return value

        return callback


def _moved(code: CodeType, lines: int) -> CodeType:
    inner = (_moved(each, lines) if type(each) is CodeType else each for each in code.co_consts)
    return code.replace(co_firstlineno=code.co_firstlineno + lines, co_consts=tuple(inner))


def _remember_source(filename: str, line: int, source: str) -> None:
    """Lets `inspect.getsource` work, as it does in a notebook."""
    entry: Any = linecache.cache.setdefault(filename, (0, None, [], filename))
    lines = entry[2] if len(entry) == 4 else []
    new = [f"{text}\n" for text in source.split("\n")]
    lines.extend(["\n"] * (line - 1 - len(lines)))
    lines[line - 1 : line - 1 + len(new)] = new


def _copy_into(own: Any, changed: Any) -> None:
    """What a lent function did to its copy of an argument."""
    if isinstance(own, list | np.ndarray):
        own[:] = changed
    elif isinstance(own, dict | set):
        own.clear()
        own.update(changed)
    elif isinstance(own, deque):
        own.clear()
        own.extend(changed)
    elif type(own).__module__.startswith("pandas"):
        own.__init__(changed)  # no method replaces a table's rows, columns and labels at once
