"""Reading a course's files, with errors that name the file, the key and the fix."""

import ast
import re
import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.errors import CourseError
from grader.language import Text, say

T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A table in one of a course's TOML files. A mistyped key is an error, not a default."""


def read_settings(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.convert(tomllib.loads(read_text(path)), shape)
    except tomllib.TOMLDecodeError as error:
        problem = say("this is not valid TOML: {reason}. Mend that line.", reason=error)
    except msgspec.ValidationError as error:
        problem = _explain(str(error), shape)
    raise CourseError(say("{path}: {problem}", path=path, problem=problem))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        message = say("{path} is not UTF-8 text. Save it as UTF-8.", path=path)
    except OSError as error:
        message = say("Cannot read {path}: {reason}.", path=path, reason=error.strerror)
    raise CourseError(message)


def read_code(path: Path) -> str:
    """The text of a Python file that is known to parse."""
    source = read_text(path)
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise CourseError(
            say("{path}, line {line}: {reason}.", path=path, line=error.lineno, reason=error.msg)
        ) from None
    return source


def _explain(complaint: str, shape: type) -> Text:
    import difflib

    complaint = complaint.replace("`$.", "`")
    unknown = re.search(r"unknown field `(.*?)`", complaint)
    if not unknown:
        return say("{complaint}. Correct that key.", complaint=complaint)
    tables = msgspec.json.schema(shape, schema_hook=lambda _: {}).get("$defs", {}).values()
    keys = {key for table in tables for key in table.get("properties", ())} - {unknown[1]}
    if close := difflib.get_close_matches(unknown[1], keys, n=1):
        return say("{complaint}. Did you mean `{key}`?", complaint=complaint, key=close[0])
    return say("{complaint}. Remove that key.", complaint=complaint)
