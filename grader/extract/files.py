"""Collect a student's files from disk."""

from collections.abc import Iterable, Sequence
from pathlib import Path

MAX_FILE_BYTES = 100 * 2**20
MAX_SUBMISSION_BYTES = 200 * 2**20
MAX_FILES = 1000


def read_folder(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def gather(
    paths: Sequence[Path], secrets: Iterable[Path] = ()
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    files: dict[str, bytes] = {}
    for path in paths:
        files |= read_folder(path) if path.is_dir() else {path.name: path.read_bytes()}
    return files, {}
