"""What to try after an error that comes from a habit or an old library rather than from logic."""

import re
import unicodedata
from collections.abc import Iterator

from grader.language import Text, localize, say
from grader.result import Error

_PYTHON_2 = {
    "xrange": "range", "raw_input": "input", "unicode": "str", "basestring": "str", "long": "int",
    "unichr": "chr", "reduce": "functools.reduce", "cmp": "(a > b) - (a < b)",
    "iteritems": "items", "itervalues": "values", "iterkeys": "keys", "has_key": "key in d",
    "maxint": "maxsize", "izip": "zip", "imap": "map", "cPickle": "pickle", "StringIO": "io",
    "urllib2": "urllib.request",
}  # fmt: skip
_REMOVED = {
    "numpy.float": "float", "numpy.int": "int", "numpy.object": "object", "numpy.str": "str",
    "numpy.float_": "numpy.float64", "numpy.NaN": "numpy.nan", "numpy.Inf": "numpy.inf",
    "numpy.product": "numpy.prod", "numpy.round_": "numpy.round", "numpy.mat": "numpy.asmatrix",
    "numpy.asscalar": "array.item()", "numpy.alltrue": "numpy.all", "numpy.math": "math",
    "numpy.asfarray": "numpy.asarray(a, dtype=float)", "numpy.trapz": "numpy.trapezoid",
    "numpy.in1d": "numpy.isin", "time.clock": "time.perf_counter",
    "DataFrame.append": "pandas.concat", "Series.append": "pandas.concat",
    "DataFrame.ix": ".loc", "Series.ix": ".loc", "DataFrame.sort": ".sort_values()",
    "DataFrame.as_matrix": ".to_numpy()", "Series.as_matrix": ".to_numpy()",
    "DataFrame.applymap": ".map()", "Series.iteritems": ".items()",
    "DataFrame.iteritems": ".items()", "Series.mad": "(s - s.mean()).abs().mean()",
    "sklearn.cross_validation": "sklearn.model_selection", "sklearn.externals.joblib": "joblib",
    "sklearn.grid_search": "sklearn.model_selection",
    "sklearn.learning_curve": "sklearn.model_selection",
}  # fmt: skip
_USUAL_IMPORTS = {
    "np": "import numpy as np", "pd": "import pandas as pd", "numpy": "import numpy",
    "plt": "import matplotlib.pyplot as plt", "math": "import math", "random": "import random",
    "Counter": "from collections import Counter",
}  # fmt: skip
_ASCII_FOR = dict(zip("“”‘’。、【】−–—×÷", "\"\"''.,[]---*/", strict=True))


def advise(error: Error) -> Text | None:
    """Advice on an error at run time."""
    message = f"{error.kind}: {localize(error.message, 'en')[:500]}"
    return next(_about_names(message), None) or next(_about_habits(message), None)


def _about_names(message: str) -> Iterator[Text]:
    if not message.startswith(("NameError", "AttributeError", "ImportError", "ModuleNotFound")):
        return
    names = re.findall(r"['`]([\w.]+)['`]", message.split("\n")[0].replace("`np.", "`numpy."))
    for old in (".".join(names[:2]), ".".join(names[1::-1]), *names[:1]):
        if old in _REMOVED:
            yield say(
                "`{old}` has been removed from its library. Use `{new}` instead.",
                old=old,
                new=_REMOVED[old],
            )
    for old in names[:2]:
        if old in _PYTHON_2:
            yield say("`{old}` is Python 2. In Python 3, use `{new}`.", old=old, new=_PYTHON_2[old])
        if old in _USUAL_IMPORTS and message.startswith("NameError"):
            yield say("Add `{line}` above your answer.", line=_USUAL_IMPORTS[old])
    if message.startswith("ModuleNotFoundError") and names:
        yield say(
            "`{module}` is not installed where your work is graded. If it is a file of yours, "
            "hand it in too; otherwise answer without it.",
            module=names[0],
        )


def _about_habits(message: str) -> Iterator[Text]:
    if re.search(
        r"'(zip|map|filter|range|dict_\w+)' (object (is not sub|has no att|does not s)|has no len)"
        r"|unsupported operand.*'(zip|map|filter|range|dict_\w+)'",
        message,
    ):
        yield say(
            "In Python 3, `zip`, `map`, `filter`, `range` and a dictionary's `keys()`, `values()` "
            "and `items()` do not give lists. Wrap the call in `list(...)`."
        )
    if re.search(r"slice indices must be int|indices must be .*not .*float|'(numpy\.)?float\d*' "
                 r"object cannot be interpreted as an integer", message):  # fmt: skip
        yield say(
            "A count or an index must be a whole number, and in Python 3 `/` always gives a "
            "float. Use `//`, or wrap the value in `int(...)`."
        )
    if re.search(r"'cmp' is an invalid|argument 'cmp'|sort\(\) takes no positional", message):
        yield say("Python 3 sorts by a key, not by a comparison. Pass `key=...` instead.")
    if re.search(r"only (0-dimensional|length-1|size-1) arrays can be converted", message):
        yield say(
            "`float()`, `int()` and the `math` functions take one number, and numpy refuses an "
            "array even if it has one element. Take the number out with `.item()`, or use "
            "numpy's own function on the whole array."
        )
    if message.startswith("FileNotFoundError"):
        yield say(
            "Only the exercise's data and the files that you hand in are there when your work is "
            "graded. Hand the file in too, and name it by a relative path such as `data.csv`."
        )
    if message.startswith("EOFError") and re.search(r"reading a line|input", message):
        yield say(
            "Nobody types while your work is graded. Take values from the function's "
            "parameters instead of `input()`."
        )


def advise_on_syntax(error: SyntaxError, line: str) -> Text:
    """Advice on a statement that does not parse, given the line that Python points at."""
    if found := re.search(r"invalid .*character.*U\+([0-9A-F]+)", error.msg):
        typed = chr(int(found[1], 16))
        plain = _ASCII_FOR.get(typed) or unicodedata.normalize("NFKC", typed)
        if plain.strip() and plain.isascii():
            return say(
                "`{typed}` only looks like `{plain}`. Switch your keyboard to English "
                "punctuation and type it again.",
                typed=typed,
                plain=plain,
            )
        return say(
            "This line holds the character U+{code}, which is not Python and may be invisible. "
            "Type the line again instead of pasting it.",
            code=found[1],
        )
    if isinstance(error, TabError) or (isinstance(error, IndentationError) and "\t" in line):
        return say("Tabs and spaces are mixed here. Indent every line with spaces only.")
    if isinstance(error, IndentationError):
        return say("Indent the lines of a block equally, four spaces deeper than its first line.")
    for pattern, old, new in (
        (r"\bprint\s+[^\s(=]", "print x", "print(x)"),
        (r"\bexcept\s+[\w.]+\s*,", "except Error, e", "except Error as e"),
        (r"\braise\s+\w+\s*,", "raise Error, text", "raise Error(text)"),
        (r"\blambda\s*\(", "lambda (a, b): b", "lambda pair: pair[1]"),
        (r"<>", "<>", "!="),
        (r"\b\d+L\b", "10L", "10"),
    ):
        if re.search(pattern, line):
            return say("`{old}` is Python 2. In Python 3, use `{new}`.", old=old, new=new)
    if "never closed" in error.msg or "unterminated" in error.msg:
        return say("Close the bracket or the quotation mark that opens on this line.")
    if "expected ':'" in error.msg:
        return say("End this line with a colon.")
    return say("Check this line and the one above it. The rest of your code was still read.")
