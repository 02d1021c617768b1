"""pandas values as parts that the wire can carry. `build` trusts nothing."""

import re
from typing import Any

import numpy as np

_NULLABLE = re.compile(r"U?Int(8|16|32|64)|Float(32|64)|boolean|string|str")
_FREQUENCY = re.compile(r"\d{0,4}[A-Za-z]{1,4}(-[A-Z]{3})?")


def take_apart(value: Any) -> list[Any] | None:
    if not any(kind.__module__.startswith("pandas") for kind in type(value).__mro__):
        return None
    import pandas as pd

    match value:
        case pd.DataFrame():
            columns = [_column(column) for _, column in value.items()]
            return ["frame", value.index, value.columns, columns]
        case pd.Series():
            return ["series", value.index, value.name, _column(value)]
        case pd.RangeIndex():
            return ["range index", value.name, range(value.start, value.stop, value.step)]
        case pd.MultiIndex():
            return ["levels", [value.get_level_values(n) for n in range(value.nlevels)]]
        case pd.Index():
            frequency = value.freqstr if isinstance(value, pd.DatetimeIndex) else None
            return ["index", value.name, _column(value), frequency]
        case pd.Categorical():
            return ["categories", value.categories, value.codes, bool(value.ordered)]
        case pd.api.extensions.ExtensionArray():
            return _take_apart_extension(value)
        case pd.Timestamp():
            return ["timestamp", value.to_datetime64(), value.tz and str(value.tz)]
        case pd.Interval():
            return ["interval", value.left, value.right, value.closed]
    return ["missing", value is pd.NaT] if value is pd.NA or value is pd.NaT else None


def _column(values: Any) -> Any:
    return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array


def _take_apart_extension(array: Any) -> list[Any]:
    if getattr(array, "tz", None):
        return ["zoned", array.tz_convert(None).to_numpy(), str(array.tz)]
    name = str(array.dtype)
    return ["nullable", name if _NULLABLE.fullmatch(name) else None, list(array)]


def build(parts: list[Any]) -> Any:
    import pandas as pd

    column = (np.ndarray, pd.api.extensions.ExtensionArray)

    def series(values: Any, index: Any) -> Any:
        # Given anything but a full column, pandas would repeat it along the index.
        if not isinstance(values, column) or values.shape != (len(index),):
            raise ValueError("not a column")
        return pd.Series(values, dtype=values.dtype)

    match parts:
        case "frame", pd.Index() as index, pd.Index() as labels, list(columns):
            data = dict(enumerate(series(values, index) for values in columns))
            frame = pd.DataFrame(data, index=pd.RangeIndex(len(index)))
            return frame.set_axis(index, axis=0).set_axis(labels, axis=1)
        case "series", pd.Index() as index, name, values:
            result = series(values, index).set_axis(index)
            result.name = name
            return result
        case "range index", name, range() as steps:
            return pd.RangeIndex(steps.start, steps.stop, steps.step, name=name)
        case "levels", list(levels) if all(isinstance(level, pd.Index) for level in levels):
            return pd.MultiIndex.from_arrays(levels)
        case "index", name, values, None if isinstance(values, column):
            return pd.Index(values, dtype=values.dtype, name=name, tupleize_cols=False)
        case "index", name, values, str(frequency) if isinstance(values, column):
            known: Any = frequency if _FREQUENCY.fullmatch(frequency) else None
            return pd.DatetimeIndex(values, name=name, freq=known)
        case "categories", pd.Index() as categories, np.ndarray() as codes, bool(ordered):
            return pd.Categorical.from_codes(codes, categories, ordered)
        case "nullable", None, list(values):
            return pd.array(values)
        case "nullable", str(name), list(values) if _NULLABLE.fullmatch(name):
            return pd.Series(values, dtype=name).array
        case "zoned", np.ndarray() as moments, str(zone):
            return pd.DatetimeIndex(moments, tz="UTC").tz_convert(_zone(zone)).array
        case "timestamp", np.datetime64() as moment, None:
            return pd.Timestamp(moment)
        case "timestamp", np.datetime64() as moment, str(zone):
            return pd.Timestamp(moment, tz="UTC").tz_convert(_zone(zone))
        case "interval", left, right, "left" | "right" | "both" | "neither" as closed:
            return pd.Interval(left, right, closed)
        case "missing", bool(is_time):
            return pd.NaT if is_time else pd.NA
    raise ValueError("not a pandas value")


def _zone(name: str) -> str:
    """pandas would open any file that is named after `dateutil/`."""
    if name.startswith("dateutil") or not re.fullmatch(r"[A-Za-z][\w/+:-]{1,40}", name):
        raise ValueError("not a time zone")
    return name
