"""Where the report of `grade FILE` goes. Writing it never costs the student a file or a result."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from grader.errors import InputError
from grader.language import say


def report_path(inputs: Sequence[Path], chosen: Path | None) -> Path:
    """The path that was asked for, else NAME.report.html beside the first input."""
    if chosen is None:
        first = Path(os.path.abspath(inputs[0]))  # noqa: PTH100 (beside a link, not its target)
        return first.parent / f"{first.stem}.report.html"
    try:
        return _checked(chosen, inputs)
    except OSError as error:
        message = say("--html cannot use {path}: {reason}.", path=chosen, reason=error.strerror)
        raise InputError(message) from None


def _checked(chosen: Path, inputs: Sequence[Path]) -> Path:
    if chosen.is_dir():
        raise InputError(
            say(
                "{path} is a folder. Give --html the name of a file, such as report.html.",
                path=chosen,
            )
        )
    if chosen.is_file():
        chosen = chosen.resolve()
        is_input = any(path.exists() and path.samefile(chosen) for path in inputs)
        # `grade --html a.py b.py` takes a.py for the report's path.
        if is_input or not _is_replaceable(chosen):
            raise InputError(
                say(
                    "--html would write the report over {path}. "
                    "Give it another name, such as report.html.",
                    path=chosen,
                )
            )
    return chosen


def save_report(page: str, path: Path) -> Path:
    """Write the page, in the temporary folder if `path` cannot be written, and say where."""
    content = page.encode()
    try:
        # /dev/null may be asked for, but a pipe that lies in wait under a report's name was not.
        if path.suffix != ".html" and (path.is_char_device() or path.is_fifo()):
            path.write_bytes(content)
        else:
            _replace(path, content)
    except OSError:
        with tempfile.NamedTemporaryFile(prefix="grade-", suffix=".html", delete=False) as spare:
            spare.write(content)
        return Path(spare.name)
    return path


def _is_replaceable(path: Path) -> bool:
    if path.suffix.lower() in (".html", ".htm"):
        return True
    with path.open("rb") as file:
        return file.read(15) in (b"", b"<!doctype html>")


def _replace(path: Path, content: bytes) -> None:
    """Renaming never writes through a link, and never leaves half a page for a browser to load."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".report-{os.urandom(4).hex()}.html")
    try:
        with draft.open("xb") as file:
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
