"""The files of a folder or a zip archive, listed alike. Names and sizes are not trusted.

Nothing is ever unpacked to disk, and no link is followed.
"""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from msgspec import Struct

from grader.errors import InputError
from grader.extract.files import is_clutter
from grader.language import Text, say

MOST_FILES = 300_000
MOST_BYTES = 20 * 2**30
UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1
DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)
WINDOWS_LITTER = ("~$", "Thumbs.db", "desktop.ini")


class SourceFile(Struct, frozen=True):
    name: str  # with forward slashes
    size: int = 0
    read: Callable[[], bytes] = bytes
    refusal: Text | None = None
    is_litter: bool = False  # its refusal needs nobody's attention
    is_sealed: bool = False  # refused for the way that its archive was packed


@contextmanager
def open_source(source: Path, excluded: Collection[Path] = ()) -> Iterator[list[SourceFile]]:
    if source.is_dir():
        left_out = {path.resolve() for path in excluded}
        yield _bounded(source, _walk(source.resolve(), left_out))
        return
    if not source.exists():
        raise InputError(say("{source} does not exist. Check its name.", source=source))
    try:
        archive = zipfile.ZipFile(source)
    except DAMAGED as error:
        raise InputError(
            say(
                "{source} is neither a folder nor a whole zip archive ({reason}). Download it "
                "again, or unpack it and give the folder. For one student, run `grade FILE`.",
                source=source,
                reason=error,
            )
        ) from None
    with archive:
        yield _bounded(source, list_zip(archive))


def list_zip(archive: zipfile.ZipFile) -> Iterator[SourceFile]:
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & UTF8_FLAG and name == info.orig_filename:
            name = _decode(name.encode("cp437"))
        name = re.sub(r"^(\./)+", "", unicodedata.normalize("NFC", name).replace("\\", "/"))
        if name and not name.endswith("/"):
            yield _litter(name) or _member(name, archive, info)


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # a false size cannot make it inflate further


def _member(name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> SourceFile:
    if escapes(name):
        return SourceFile(name, refusal=say("Its path leads out of the archive."))
    if stat.S_ISLNK(info.external_attr >> 16):
        return SourceFile(name, refusal=say("It is a link or a device, not a file."))
    if info.flag_bits & ENCRYPTED_FLAG:
        return SourceFile(name, refusal=say("It is protected by a password."), is_sealed=True)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        reason = say("It is compressed in an unusual way. Use an ordinary zip.")
        return SourceFile(name, refusal=reason, is_sealed=True)
    return SourceFile(name, info.file_size, partial(_read_member, archive, info))


def _litter(name: str) -> SourceFile | None:
    if escapes(name) or not (is_clutter(name) or name.split("/")[-1].startswith(WINDOWS_LITTER)):
        return None
    return SourceFile(name, refusal=say("It is a system or editor file."), is_litter=True)


def escapes(name: str) -> bool:
    return bool(re.search(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)", name))


def _decode(name: bytes) -> str:
    """macOS writes UTF-8 without saying so, and Chinese Windows writes GBK."""
    for encoding in ("utf-8", "gb18030"):
        with suppress(UnicodeDecodeError):
            return name.decode(encoding)
    return name.decode("cp437")


def _walk(root: Path, excluded: Collection[Path]) -> Iterator[SourceFile]:
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        try:
            statuses = {path: path.lstat() for path in folder.iterdir() if path not in excluded}
        except OSError:
            yield SourceFile(f"{prefix}*", read=folder.read_bytes)  # fails again, with the cause
            continue
        if prefix.count("/") == 1 and not statuses:
            yield SourceFile(prefix, refusal=say("It is an empty folder."), is_litter=True)
        for path, status in statuses.items():
            name = prefix + unicodedata.normalize("NFC", _decode(os.fsencode(path.name)))
            if litter := _litter(name):
                yield litter
            elif stat.S_ISREG(status.st_mode):
                yield SourceFile(name, status.st_size, path.read_bytes)
            elif not stat.S_ISDIR(status.st_mode):
                yield SourceFile(name, refusal=say("It is a link or a device, not a file."))
            elif reason := _why_skipped(path, prefix):
                yield SourceFile(name, refusal=reason, is_litter=True)
            else:
                folders.append((path, f"{name}/"))


def _why_skipped(folder: Path, prefix: str) -> Text | None:
    if prefix:
        return say("It is a Python environment.") if _holds(folder, "pyvenv.cfg") else None
    is_output = _holds(folder, "gradebook.sqlite")
    return say("It is the output of an earlier run.") if is_output else None


def _holds(folder: Path, name: str) -> bool:
    return os.path.exists(folder / name)  # noqa: PTH110 (Path.exists raises if it may not look)


def _bounded(source: Path, found: Iterator[SourceFile]) -> list[SourceFile]:
    files = list(islice(found, MOST_FILES + 1))
    if len(files) > MOST_FILES or sum(file.size for file in files) > MOST_BYTES:
        raise InputError(
            say(
                "{source} holds more than {files} files or {size} GB. Split it, and grade each "
                "part with the same --out.",
                source=source,
                files=MOST_FILES,
                size=MOST_BYTES // 2**30,
            )
        )
    return sorted(files, key=lambda file: file.name)
