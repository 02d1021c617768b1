"""Reading a course's folders, and writing files without harm to what is already there."""

import hashlib
from pathlib import Path

import msgspec

from grader.errors import InputError
from grader.language import say

Files = dict[str, bytes]
"""Contents by relative path, with forward slashes."""

MANIFEST = ".fairgrade-release.json"
LITTER = ("~", ".pyc", ".bak", ".orig", ".swp", ".report.html", "Thumbs.db")


class Manifest(msgspec.Struct, frozen=True):
    """What the last release wrote into a folder, which alone the next may replace."""

    format: int
    sha256: dict[str, str]


def read_tree(folder: Path, prefix: str = "") -> Files:
    """The files under `folder`, without hidden ones, caches and editors' backups."""
    files: Files = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.is_dir():
            files |= read_tree(path, f"{prefix}{path.name}/")
        elif path.is_file() and not path.name.endswith(LITTER):
            files[prefix + path.name] = path.read_bytes()
    return files


def create_files(folder: Path, files: Files) -> None:
    """Write all of `files`, or none if any of them exists."""
    _refuse([name for name in files if _is_taken(folder / name)], folder)
    _write(folder, files)


def update_files(folder: Path, files: Files) -> None:
    """Replace the last release in `folder`, sparing every file that it did not write."""
    ours = {name for name, digest in _written(folder).items() if _digest(folder / name) == digest}
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    foreign = (name for name in files if name not in ours and _is_taken(folder / name))
    _refuse([name for name in foreign if _digest(folder / name) != digests[name]], folder)
    for name in ours - files.keys():
        (folder / name).unlink()
    _write(folder, files | {MANIFEST: msgspec.json.encode(Manifest(1, digests))})


def _written(folder: Path) -> dict[str, str]:
    try:
        listed = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest).sha256
    except (OSError, msgspec.DecodeError):
        return {}
    root = folder.resolve()
    return {name: listed[name] for name in listed if (root / name).resolve().is_relative_to(root)}


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists() or any(map(Path.is_file, path.parents))


def _refuse(taken: list[str], folder: Path) -> None:
    if taken:
        raise InputError(
            say(
                "Nothing was written, because it would replace your own files in {folder}: "
                "{names}. Move them away, or choose another place.",
                folder=folder,
                names=", ".join(taken[:5] + ["..."] * (len(taken) > 5)),
            )
        )


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
