"""A lent solution runs in the judge, on arguments that student code chose.

So a lent `load(path)` must not open for a student what their own code could not.
"""

import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

_WATCHED = ("open", "os.", "shutil.", "socket.", "sqlite3.", "subprocess.")
_ON_ONE_PATH = ("open", "os.listdir", "os.scandir", "os.mkdir", "os.remove", "os.rmdir")
_SCRATCH = ContextVar[Path | None]("scratch", default=None)  # the watchdog's thread sees None


@contextmanager
def fence(scratch: Path) -> Iterator[None]:
    """Keeps Python's file functions to the working folder, `scratch` and the libraries."""
    _install()
    token = _SCRATCH.set(scratch)
    try:
        yield
    finally:
        _SCRATCH.reset(token)


@cache
def _install() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if not event.startswith(_WATCHED) or event == "os.chdir" or not (scratch := _SCRATCH.get()):
        return
    if event in _ON_ONE_PATH and not isinstance(arguments[0], int):
        allowed: list[str | Path] = [Path.cwd(), scratch]
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) == 0:
            allowed += site.getsitepackages()
        path = Path(os.fsdecode(arguments[0] or ".")).resolve()
        if any(path.is_relative_to(Path(folder).resolve()) for folder in allowed):
            return
    if not _is_importing():
        raise PermissionError(f"a lent function may not do this: {event}")


def _is_importing() -> bool:
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None
