"""The folder that student code may write. Whatever is in it may have been built to trip us."""

import errno
import os
import stat
from collections.abc import Mapping
from itertools import count
from pathlib import Path

MAX_ENTRIES = 10_000
_BLOCK = 4096
# An archive can hold what a disk cannot, such as a file and a folder of one name.
_BAD_NAME = (errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)


def is_inside(name: str) -> bool:
    return not (Path(name).anchor or ".." in Path(name).parts or "\0" in name)


def fill(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        if not is_inside(name):
            continue
        try:
            if "/" in name:
                path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except OSError as error:
            if error.errno not in _BAD_NAME:
                raise


def usage(folder: Path) -> float:
    """Bytes in use, or infinity if the folder is too crowded, deep or locked to measure."""
    used, entries, pending = 0, 0, [os.fspath(folder)]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    if entries > MAX_ENTRIES:
                        return float("inf")
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    used += _size(entry)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return float("inf")
    return used


def _size(entry: os.DirEntry[str]) -> int:
    try:
        return max(entry.stat(follow_symlinks=False).st_size, _BLOCK)
    except FileNotFoundError:
        return 0


def unnamed_usage(pid: int) -> int:
    """Bytes in files that a process has deleted but holds open. Only Linux tells."""
    sizes = {}
    try:
        for link in Path(f"/proc/{pid}/fd").iterdir():
            status = link.stat()
            if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                sizes[status.st_ino] = status.st_size
    except OSError:
        pass
    return sum(sizes.values())


def empty(folder: Path) -> None:
    """Unlike `rmtree`, this copes with any depth: it moves nested folders up to the top."""
    spare_names = (f"{os.urandom(8).hex()}{number}" for number in count())
    pending = list(folder.iterdir())
    while pending:
        path = pending.pop()
        if not stat.S_ISDIR(path.lstat().st_mode):
            path.unlink()
            continue
        path.chmod(0o700)
        for inner in list(path.iterdir()):
            if stat.S_ISDIR(inner.lstat().st_mode):
                inner.chmod(0o700)
                pending.append(inner.rename(folder / next(spare_names)))
            else:
                inner.unlink()
        path.rmdir()


def remove(folder: Path) -> None:
    if folder.exists():
        empty(folder)
        folder.rmdir()
