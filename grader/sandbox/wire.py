"""Values as bytes: tagged JSON followed by raw array buffers.

`decode` trusts nothing. It builds only the types listed here, checks every size before it
allocates, and raises nothing but `WireError`. Any other object crosses as a reference, whose
meaning is the caller's business.
"""

import datetime
import json
import math
import re
import struct
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from types import FunctionType
from typing import Any

import numpy as np

from grader.sandbox import wire_tables

Refer = Callable[[Any], Sequence[object]]
Resolve = Callable[[list[Any]], object]

MAX_JSON_BYTES = 32 << 20
MAX_BYTES = 128 << 20
MAX_DEPTH = 100
MAX_INT_BITS = 1 << 18
MAX_UNBACKED = 1 << 21  # objects that cost few bytes or none: from ranges and from arrays

_HEADER = struct.Struct("<I")
_DTYPE = re.compile(r"[<>|]([biufc]\d{1,2}|[SU][1-9]\d{0,6}|[Mm]8(\[[a-zA-Z]{1,2}\])?)")
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_WORTH_PACKING = 8
_SMALL = 1 << 64
_PLAIN = frozenset({type(None), bool, float, str})
_SCALARS = _PLAIN | {int}
_COLLECTIONS: dict[str, Any] = {t.__name__: t for t in (list, tuple, set, frozenset, deque)}
_FACTORIES: list[Any] = [int, float, str, list, set, dict]
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
_DATES: dict[str, Any] = {t.__name__: t for t in (datetime.datetime, datetime.date, datetime.time)}


class WireError(ValueError):
    """A value that cannot be sent, or bytes that are no value."""


def _refuse(value: Any) -> Any:
    raise WireError(f"a {type(value).__name__} is not data")


def encode(value: object, refer: Refer = _refuse) -> bytes:
    """`refer` turns an object that is not data into a few plain values that stand for it."""
    encoder = _Encoder(refer)
    text = _to_json(encoder.nodes([value], 0)[0]).encode()
    if len(text) > MAX_JSON_BYTES or len(text) + encoder.size > MAX_BYTES:
        raise WireError("the value is too large")
    return b"".join([_HEADER.pack(len(text)), text, *encoder.buffers])


def decode(data: bytes, resolve: Resolve = _refuse) -> Any:
    try:
        (length,) = _HEADER.unpack_from(data)
        _require(length <= MAX_JSON_BYTES, "the value is too large")
        end = _HEADER.size + length
        tree = json.loads(data[_HEADER.size : end].decode())
        return _Decoder(memoryview(data)[end:], resolve).value(tree, 0)
    except WireError:
        raise
    except Exception as error:
        raise WireError(f"malformed value ({type(error).__name__})") from error


class NamedTuple(tuple[Any, ...]):
    """Stands in for any named tuple, so that no class is built from a child's words."""

    _fields: tuple[str, ...] = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self[self._fields.index(name)]


class Reference:
    """Objects of this class always cross as references, which spares asking what else they are."""

    __slots__ = ()


class _Encoder:
    def __init__(self, refer: Refer) -> None:
        self.refer = refer
        self.buffers: list[bytes] = []
        self.size = 0

    def nodes(self, parts: Iterable[Any], depth: int) -> list[Any]:
        return [
            part
            if (kind := type(part)) in _PLAIN or (kind is int and -_SMALL < part < _SMALL)
            else self.node(part, kind, depth)
            for part in parts
        ]

    def node(self, value: Any, kind: type, depth: int) -> list[Any]:
        if depth >= MAX_DEPTH:
            raise WireError("the value is nested too deeply, or contains itself")
        parts: Iterable[Any]
        if kind is tuple or kind is list:
            tag, parts = (len(value) >= _WORTH_PACKING and _pack(value)) or (kind.__name__, value)
        elif kind is dict:
            tag, parts = "dict", chain.from_iterable(value.items())
        elif kind is FunctionType or isinstance(value, Reference):
            tag, parts = "reference", self.refer(value)
        else:
            tag, parts = self.take_apart(value)
        return [tag, *self.nodes(parts, depth + 1)]

    def take_apart(self, value: Any) -> tuple[str, Iterable[Any]]:
        if isinstance(value, np.ndarray):
            return self.array(np.asarray(value))
        if type(value) in (np.float64, np.int64):
            return type(value).__name__, [value.item()]
        if isinstance(value, np.generic):
            return "scalar", [np.asarray(value)]
        if "pandas" in sys.modules and (table := wire_tables.take_apart(value)):
            return "pandas", table
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return "named", [tuple(value._fields), tuple(value)]
        if _has_methods_of_its_own(type(value)):
            return "reference", self.refer(value)
        for tag, collection in _COLLECTIONS.items():
            if isinstance(value, collection):
                return tag, value
        if isinstance(value, Counter):
            return "counter", [dict(value)]
        if isinstance(value, defaultdict) and value.default_factory in _FACTORIES:
            return "defaultdict", [_FACTORIES.index(value.default_factory), dict(value)]
        if isinstance(value, dict):
            return "dict", chain.from_iterable(value.items())
        if type(value) in _VIEWS:
            return type(value).__name__, value
        if isinstance(value, bytes | bytearray):
            return "bytes", [self.buffer(bytes(value))]
        return _take_apart_scalar(value) or ("reference", self.refer(value))

    def array(self, array: np.ndarray[Any, Any]) -> tuple[str, Iterable[Any]]:
        if not _DTYPE.fullmatch(array.dtype.str):
            return "objects", [array.shape, array.ravel().tolist()]
        _require(self.size + array.nbytes <= MAX_BYTES, "the value is too large")
        return "array", [array.dtype.str, self.buffer(array.tobytes()), *array.shape]

    def buffer(self, data: bytes) -> int:
        self.buffers.append(data)
        self.size += len(data)
        return len(data)


def _pack(items: list[Any]) -> tuple[str, list[Any]] | None:
    """Like items travel together, for a list of rows is the commonest large result."""
    kinds = set(map(type, items))
    kind = kinds.pop()
    if kinds or type(items) is not list:
        return None
    if kind in (list, tuple) and set(map(len, items)) in ({1}, {2}, {3}, {4}):
        return "rows", [kind.__name__, *map(list, zip(*items, strict=True))]
    if kind is np.ndarray or issubclass(kind, np.number):
        (dtype, shape), *others = {(item.dtype, item.shape) for item in items}
        if not others and dtype.kind in "iuf" and (shape or kind is not np.ndarray):
            return "stack", [np.array(items, dtype)]
    return None


def _has_methods_of_its_own(kind: type) -> bool:
    """A student's `class Stack(list)` is wanted for its methods, so it stays behind a handle."""
    return kind.__module__ in ("__main__", "__reference__") and any(
        callable(member) and not name.startswith("_") for name, member in vars(kind).items()
    )


def _take_apart_scalar(value: Any) -> tuple[str, list[Any]] | None:
    match value:
        case int():
            _require(value.bit_length() <= MAX_INT_BITS, "the number is too large")
            return "int", [hex(value)]
        case float():
            return "same", [float(value)]
        case str():
            return "same", ["".join(value)]
        case complex():
            return "complex", [value.real, value.imag]
        case Fraction():
            return "fraction", [value.numerator, value.denominator]
        case Decimal():
            return "decimal", [str(value)]
        case range() | slice():
            return type(value).__name__, [value.start, value.stop, value.step]
        case datetime.timedelta():
            return "timedelta", [value.days, value.seconds, value.microseconds]
    for tag, kind in _DATES.items():
        if isinstance(value, kind):
            return tag, [value.isoformat()]
    return None


class _Decoder:
    def __init__(self, buffers: memoryview, resolve: Resolve) -> None:
        self.buffers = buffers
        self.resolve = resolve
        self.unbacked = 0

    def value(self, node: Any, depth: int) -> Any:
        if type(node) is not list:
            _require(type(node) is not dict, "malformed value")
            return node
        if depth >= MAX_DEPTH:
            raise WireError("the value is nested too deeply")
        parts = [p if type(p) in _SCALARS else self.value(p, depth + 1) for p in node[1:]]
        tag = node[0]
        if tag in ("list", "tuple", "deque"):
            return _COLLECTIONS[tag](parts)
        if tag == "dict":
            return dict(zip(_spread_out(parts[::2]), parts[1::2], strict=True))
        return self.resolve(parts) if tag == "reference" else self.build(tag, parts)

    def build(self, tag: str, parts: list[Any]) -> Any:
        match tag, *parts:
            case "array", str(dtype), int(size), *shape:
                return self.array(dtype, size, shape)
            case "scalar", np.ndarray(ndim=0) as array:
                return array[()]
            case "stack", np.ndarray() as array:
                self.count_unbacked(len(array))
                return list(array)
            case "rows", "list" | "tuple" as kind, *columns if {*map(type, columns)} == {list}:
                self.count_unbacked(len(columns[0]))
                return list(map(_COLLECTIONS[kind], zip(*columns, strict=True)))
            case "float64" | "int64", float() | int() as number:
                return getattr(np, tag)(number)
            case "objects", tuple(shape), list(items):
                return np.fromiter(items, object, len(items)).reshape(self.shape(shape))
            case "set" | "frozenset", *_:
                return _COLLECTIONS[tag](_spread_out(parts))
            case "counter", dict(counts):
                return Counter(counts)
            case "defaultdict", int(factory), dict(items):
                return defaultdict(_FACTORIES[factory], items)
            case "dict_keys", *_:
                return dict.fromkeys(_spread_out(parts)).keys()
            case "dict_values", *_:
                return dict(enumerate(parts)).values()
            case "dict_items", *_:
                keys = _spread_out([key for key, _ in parts])
                return dict(zip(keys, (value for _, value in parts), strict=True)).items()
            case "named", tuple(fields), tuple(items) if {*map(type, fields)} <= {str}:
                _require(len(fields) == len(items), "malformed value")
                named = NamedTuple(items)
                named._fields = fields
                return named
            case "bytes", int(size):
                return bytes(self.take(size))
            case "range", int(start), int(stop), int(step):
                self.count_unbacked(len(range(start, stop, step)))
                return range(start, stop, step)
            case "pandas", *_:
                return wire_tables.build(parts)
        return _build_scalar(tag, parts)

    def array(self, dtype: str, size: int, shape: list[Any]) -> np.ndarray[Any, Any]:
        _require(bool(_DTYPE.fullmatch(dtype)), "unknown array type")
        raw = self.take(size)
        array = np.frombuffer(raw, dtype).reshape(self.shape(shape))
        if array.dtype.kind == "U":
            codes = np.frombuffer(raw, array.dtype.str[0] + "u4")
            _require(codes.max(initial=0) <= sys.maxunicode, "malformed text")
        if array.dtype.kind == "b":
            _require(array.view("u1").max(initial=0) <= 1, "malformed truth value")
        return array.copy()

    def shape(self, shape: Sequence[Any]) -> Sequence[int]:
        _require(len(shape) <= 32 and all(type(n) is int and n >= 0 for n in shape), "bad shape")
        if 0 in shape:
            self.count_unbacked(math.prod(max(n, 1) for n in shape))
        return shape

    def take(self, size: int) -> memoryview:
        """Each byte is used once, so a small message cannot decode to a large value."""
        _require(0 <= size <= len(self.buffers), "the value is cut off")
        taken, self.buffers = self.buffers[:size], self.buffers[size:]
        return taken

    def count_unbacked(self, elements: int) -> None:
        self.unbacked += elements
        _require(self.unbacked <= MAX_UNBACKED, "the value is too large")


def _build_scalar(tag: str, parts: list[Any]) -> Any:
    match tag, *parts:
        case "int", str(digits) if len(digits) <= MAX_INT_BITS // 4 + 3:
            return int(digits, 16)
        case "same", float() | str() as value:
            return value
        case "complex", float(real), float(imaginary):
            return complex(real, imaginary)
        case "fraction", int(numerator), int(denominator):
            return Fraction(numerator, denominator)
        case "decimal", str(digits) if len(digits) <= 10_000:
            _require(abs(Decimal(digits).adjusted()) <= 10_000, "the number is too large")
            return Decimal(digits)
        case "slice", start, stop, step:
            return slice(start, stop, step)
        case "timedelta", int(days), int(seconds), int(microseconds):
            return datetime.timedelta(days, seconds, microseconds)
        case _, str(text) if tag in _DATES:
            return _DATES[tag].fromisoformat(text)
    raise WireError("malformed value")


def _spread_out(keys: list[Any]) -> list[Any]:
    """Keys chosen to share one hash would make building their table quadratic."""
    if len(keys) > 256:
        _require(max(Counter(map(hash, keys)).values()) <= 256, "too many keys collide")
    return keys


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise WireError(complaint)
