"""What tests hold in place of student code.

Comparison, membership and truth are never forwarded: an object that claims to equal everything
equals only itself here.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from grader.sandbox.wire import Reference, WireError

if TYPE_CHECKING:
    from grader.judge.session import Session


class Proxy:
    """The `student` and `reference` fixtures: attributes are the program's global names."""

    _session: "Session"

    def __init__(self, session: "Session") -> None:
        vars(self)["_session"] = session

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "_pytest")):
            raise AttributeError(name)
        return self._session.get(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._session.set(name, value)

    def __delattr__(self, name: str) -> None:
        """How `monkeypatch` and `mock.patch` undo their work."""
        self._session.restore(name)

    def __repr__(self) -> str:
        return "student"


def _forwarded(operation: str, reflected: bool = False) -> Callable[..., Any]:
    def forward(self: "Handle", *others: Any) -> Any:
        operands = (*others, self) if reflected else (self, *others)
        return self._session.request("apply", operation, *operands)

    return forward


def _refused(symbol: str) -> Callable[..., Any]:
    def refuse(self: "Handle", other: object) -> Any:
        if other is self or not isinstance(other, Handle):
            return NotImplemented
        raise TypeError(f'use `is`, or `watch(student).evaluate("a {symbol} b", a=..., b=...)`')

    return refuse


class Handle(Reference):
    """An object that stays in the program."""

    __slots__ = ("_kind", "_name", "_number", "_owner", "_session")
    _session: "Session"
    _number: int
    _kind: str
    _name: str  # for the report
    _owner: "Handle | None"

    @staticmethod
    def of(session: "Session", number: int, kind: str, is_callable: bool) -> "Handle":
        handle = CallableHandle() if is_callable else Handle()
        handle._session, handle._number, handle._kind = session, number, kind
        handle._name, handle._owner = kind.lower(), None
        return handle

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("__", "_pytest")):  # numpy and pytest probe for protocols
            raise AttributeError(name)
        value = self._session.request("apply", "getattr", self, name)
        if isinstance(value, CallableHandle):
            value._name, value._owner = f"{self._name}.{name}", self
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Handle.__slots__:
            object.__setattr__(self, name, value)
        else:
            self._session.assign("apply", "setattr", self, name, value)

    def __iter__(self) -> Iterator[Any]:
        iterator = self._session.request("apply", "iter", self)
        while found := self._step(iterator):
            yield found[0]

    def __next__(self) -> Any:
        if found := self._step(self):
            return found[0]
        raise StopIteration

    def _step(self, iterator: Any) -> list[Any]:
        found = self._session.request("next", iterator)
        if not isinstance(found, list):
            raise WireError("malformed reply")
        return found

    def __len__(self) -> int:
        length: int = self._session.request("apply", "len", self)
        if length > 1 << 24:  # `list` would set aside room for that many
            raise OverflowError(f"{self!r} is too long")
        return length

    def __enter__(self) -> Any:
        return self._session.request("apply", "getattr", self, "__enter__")()

    def __exit__(self, *_: object) -> None:
        """What the test raised is neither shown to the program nor its to swallow."""
        self._session.request("apply", "getattr", self, "__exit__")(None, None, None)

    def __eq__(self, other: object) -> bool:
        return self is other if isinstance(other, Handle) else NotImplemented

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        raise TypeError(f"{self!r} is neither True nor False")

    def __repr__(self) -> str:
        return f"<{self._kind} object>"

    def __format__(self, spec: str) -> str:
        return str(self._session.request("apply", "format", self, spec))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        """Nothing but its description outlives the program."""
        return str, (repr(self),)

    __str__, __float__, __int__ = map(_forwarded, ("str", "float", "int"))
    __getitem__, __setitem__, __delitem__ = map(_forwarded, ("getitem", "setitem", "delitem"))
    # By identity `a != b` would hold whatever the class says, and the test would prove nothing.
    __ne__, __lt__, __le__, __gt__, __ge__ = map(_refused, ("!=", "<", "<=", ">", ">="))
    __neg__, __abs__, __pow__ = map(_forwarded, ("neg", "abs", "pow"))
    __add__, __sub__, __mul__ = map(_forwarded, ("add", "sub", "mul"))
    __truediv__, __matmul__ = map(_forwarded, ("truediv", "matmul"))
    __radd__, __rsub__, __rmul__ = (_forwarded(name, True) for name in ("add", "sub", "mul"))


class CallableHandle(Handle):
    __slots__ = ()

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self._session.call(self, arguments, keywords)

    def __instancecheck__(self, value: object) -> bool:
        return self._session.lineage(self)[0] in self._session.classes(value)

    def __subclasscheck__(self, kind: object) -> bool:
        lineage = self._session.lineage
        return isinstance(kind, Handle) and lineage(self)[0] in lineage(kind)
