import collections
import datetime
import json
import struct
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from grader.sandbox.wire import MAX_DEPTH, WireError, decode, encode

scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(-(2**900), 2**900),
    st.floats(allow_nan=False),
    st.complex_numbers(allow_nan=False),
    st.text(),
    st.binary(),
    st.fractions(),
    st.decimals(allow_nan=False),
    st.dates(),
    st.datetimes(),
    st.timedeltas(),
)
values = st.recursive(
    scalars | st.frozensets(scalars, max_size=4) | st.sets(scalars, max_size=4),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(scalars, inner),
    max_leaves=12,
)
dtypes = hnp.scalar_dtypes() | hnp.unicode_string_dtypes() | hnp.byte_string_dtypes()
arrays = hnp.arrays(dtypes, hnp.array_shapes(min_dims=0, min_side=0, max_side=3))
TAGS = """rows stack float64 int64
    list tuple deque array scalar reference objects dict set frozenset named bytes range
    pandas int same complex fraction decimal slice timedelta date time frame series index levels
    <f8 <U1 |O8 |b1 <M8[s] |V8 nullable zoned categories missing timestamp interval"""
words = st.sampled_from(TAGS.split())
trees = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | words,
    lambda inner: st.builds(lambda tag, rest: [tag, *rest], words, st.lists(inner, max_size=4)),
)


def message(tree, buffers=b""):
    text = json.dumps(tree).encode()
    return struct.pack("<I", len(text)) + text + buffers


@given(values)
def test_values_come_back_equal_and_of_their_type(value):
    back = decode(encode(value))
    assert (back, type(back)) == (value, type(value))


@given(arrays)
def test_arrays_come_back_bit_for_bit(array):
    back = decode(encode(array))
    assert (back.dtype, back.shape, back.tobytes()) == (array.dtype, array.shape, array.tobytes())
    assert back.flags.writeable


@given(
    values
    | arrays
    | arrays.map(
        lambda array: array.ravel()[:1].sum(dtype=None) if array.dtype.kind in "iuf" else 0
    ),
    st.sampled_from([list, tuple]),
)
def test_like_items_come_back_the_same_when_packed(item, row):
    def kinds(rows):
        return [(type(row), [(type(field), encode(field)) for field in row]) for row in rows]

    rows = [row([number, decode(encode(item))]) for number in range(9)]
    assert kinds(decode(encode(rows))) == kinds(decode(encode(rows[:5])) + decode(encode(rows[5:])))


@settings(max_examples=300)
@given(trees, st.binary(max_size=32))
def test_any_tree_is_a_value_or_a_wire_error(tree, buffers):
    with suppress(WireError):
        assert isinstance(encode(decode(message(tree, buffers))), bytes)


@given(values | arrays, st.data())
def test_damage_gives_a_value_or_a_wire_error(value, data):
    damaged = bytearray(encode(value))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with suppress(WireError):
        assert isinstance(repr(decode(bytes(damaged))), str)


def test_subclasses_arrive_as_their_plain_data():
    point = collections.namedtuple("Point", "x y")(1, 2)
    counter, named, number = decode(encode([collections.Counter("aab"), point, np.float32(0.5)]))
    assert (counter, type(counter)) == ({"a": 2, "b": 1}, collections.Counter)
    assert (named, named.y) == ((1, 2), 2)
    assert (number, type(number)) == (0.5, np.float32)


def test_tables_keep_their_types_and_labels():
    frame = pd.DataFrame(
        {
            "number": [1.5, np.nan],
            "text": ["a", None],
            "mixed": [1, "b"],
            "nullable": pd.array([1, None], "Int64"),
            "kind": pd.Categorical(["x", "y"], ordered=True),
            "bin": pd.cut([1, 9], 2),
            "when": pd.to_datetime(["2024-01-01", None]),
            "zoned": pd.date_range("2024-01-01", periods=2, tz="Asia/Shanghai"),
            "day": [datetime.date(2024, 1, 1), None],
        }
    )
    dated = frame.set_axis(pd.date_range("2024-01-01", periods=2, name="d"))
    for table in (frame, frame.set_index(["kind", "text"]), dated, frame[:0], pd.DataFrame()):
        pd.testing.assert_frame_equal(decode(encode(table)), table)
    pd.testing.assert_series_equal(
        decode(encode(frame.kind.value_counts())), frame.kind.value_counts()
    )


def nested(depth):
    tree = 0
    for _ in range(depth):
        tree = ["list", tree]
    return tree


COLLIDING = [["int", hex(n * (2**61 - 1))] for n in range(999)]
LONG_INDEX = ["pandas", "range index", None, ["range", 0, 10**6, 1]]
REFUSED = {
    "pointers": message(["array", "|O8", 8, 1], bytes(8)),
    "records": message(["array", "|V8", 8, 1], bytes(8)),
    "a shape larger than its bytes": message(["array", "<f8", 8, 10**9], bytes(8)),
    "a huge empty shape": message(["array", "<f8", 0, 10**9, 0]),
    "bytes used twice": message(["list", ["bytes", 8], ["bytes", 8]], bytes(8)),
    "no code point": message(["array", "<U1", 4, 1], b"\xff" * 4),
    "a huge range": message(["range", 0, 10**9, 1]),
    "many ranges": message(["list", *[["range", 0, 10**6, 1]] * 9]),
    "a huge number": message(["int", "f" * 10**6]),
    "a huge exponent": message(["decimal", "1e999999999"]),
    "a field that is no name": message(["named", ["tuple", ["list"]], ["tuple", 1]]),
    "nesting": message(nested(MAX_DEPTH + 1)),
    "colliding keys": message(["set", *COLLIDING]),
    "a column to repeat": message(["pandas", "series", LONG_INDEX, None, "x"]),
    "a file for a zone": message(
        ["pandas", "timestamp", ["scalar", ["array", "<M8[s]", 8]], "dateutil/x"], bytes(8)
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_dangerous_messages_are_refused(name):
    with pytest.raises(WireError):
        decode(REFUSED[name])
