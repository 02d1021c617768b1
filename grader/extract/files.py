"""Collect a student's files from disk. Whatever is collected, their code can read."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from grader.errors import InputError
from grader.language import say

MEGABYTE = 2**20
MAX_FILE_BYTES = 128 * MEGABYTE
MAX_SUBMISSION_BYTES = 256 * MEGABYTE
MAX_FILES = 1000
MAX_NEIGHBOUR_BYTES = 64 * MEGABYTE

# Browsers and mail programs add the second ending.
NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)
SCRIPT = re.compile(r"\.i?pyw?(\.txt)?$", re.IGNORECASE)

_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_IMPORT = re.compile(r"\b(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([\w\s,]*|[\w., \t]*)")
_NAMED_FILE = re.compile(r"""(?<=["'])[^"'\n]{1,200}(?=["'])|(?<=%run )[\w./-]+""")


def is_clutter(name: str) -> bool:
    """Whether a relative path is hidden, or was made by a tool."""
    return any(part.startswith(".") or part in _TOOL_FOLDERS for part in name.split("/"))


def check_sizes(sizes: Mapping[str, int]) -> None:
    for name, size in sizes.items():
        if size > MAX_FILE_BYTES:
            raise InputError(
                say(
                    "`{file}` is larger than {limit} MB. If it is a notebook, clear its outputs "
                    "and save it again; otherwise leave it out.",
                    file=name,
                    limit=MAX_FILE_BYTES // MEGABYTE,
                )
            )
    if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_SUBMISSION_BYTES:
        raise InputError(
            say(
                "A submission may hold at most {files} files and {size} MB. "
                "Hand in only your answers and the files that they need.",
                files=MAX_FILES,
                size=MAX_SUBMISSION_BYTES // MEGABYTE,
            )
        )


def gather(
    paths: Sequence[Path], secrets: Iterable[Path] = ()
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The files to grade, and the modules and data beside them that their code names."""
    hidden = [secret.resolve() for secret in secrets]
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(
                say("`{file}` does not exist. Check its name and the folder.", file=str(path))
            )
        if not path.is_dir() and not path.is_file():
            raise InputError(say("`{file}` is not an ordinary file or folder.", file=str(path)))
    folders = [path.resolve() for path in paths if path.is_dir()]
    singles = [path.parent.resolve() / path.name for path in paths if not path.is_dir()]
    root = _common_folder([*folders, *(path.parent for path in singles)])
    files = _read_all([*singles, *(p for folder in folders for p in _walk(folder, hidden))], root)
    return files, neighbours_of(singles, files, root, hidden)


def _common_folder(folders: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:
        raise InputError(say("Put the files to grade in one folder.")) from None


def _walk(folder: Path, secrets: list[Path]) -> Iterator[Path]:
    real = folder.resolve()
    # Naming a folder inside a secret one, such as a reference solution's, is asking for it.
    secrets = [secret for secret in secrets if not real.is_relative_to(secret)]
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not is_clutter(name) and not Path(parent, name, "pyvenv.cfg").exists()
        )
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if _is_shareable(path, real, secrets))


def _is_shareable(path: Path, folder: Path, secrets: list[Path]) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file() and (real := path.resolve()).is_relative_to(folder):
            return not (
                is_clutter(real.relative_to(folder).as_posix())
                or real.name.lower().startswith("gradebook.sqlite")
                or any(real.is_relative_to(secret) for secret in secrets)
            )
    return False


def _read_all(paths: Iterable[Path], root: Path) -> dict[str, bytes]:
    found: dict[str, Path] = {}
    try:
        for path in paths:
            found[_name(path, root)] = path
            if len(found) > MAX_FILES:
                break
        check_sizes({name: path.stat().st_size for name, path in found.items()})
        return {name: path.read_bytes() for name, path in found.items()}
    except OSError as error:
        raise InputError(
            say(
                "`{file}` cannot be read ({reason}). Check its permissions.",
                file=error.filename,
                reason=error.strerror,
            )
        ) from None


def _name(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix().encode("utf-8", "replace").decode("utf-8")


def neighbours_of(
    singles: list[Path], files: dict[str, bytes], root: Path, secrets: list[Path]
) -> dict[str, bytes]:
    """What the code in `files` names beside `singles`. All the paths must be resolved."""
    found: dict[str, bytes] = {}
    room = MAX_NEIGHBOUR_BYTES
    queue = [(path, path.parent, files[_name(path, root)]) for path in singles]
    for source, folder, data in queue:
        for path in _named_paths(source, folder, data):
            name = _name(path, root)
            if name in files or name in found or NOTEBOOK.search(name):
                continue
            if _is_shareable(path, folder, secrets) and len(found) < MAX_FILES:
                with suppress(OSError):  # the student's code will meet the same error
                    if path.stat().st_size <= room:
                        found[name] = path.read_bytes()
                        room -= len(found[name])
                        if path.suffix == ".py":
                            queue.append((path, folder, found[name]))
    return found


def _named_paths(source: Path, folder: Path, data: bytes) -> list[Path]:
    """Paths under `folder` that a file's code may mean. Found by pattern, as code may not parse."""
    from grader.extract.reading import read_submission

    try:
        (document,) = read_submission({source.name: data}).documents
    except InputError:
        return []
    code = "\n".join(cell.source for cell in document.cells if cell.kind == "code")
    literals = {text.replace("\\", "/") for text in _NAMED_FILE.findall(code)}
    inside = [folder / text for text in sorted(literals) if not re.search(r"^/|:|\.\.", text)]
    # A named subfolder may be joined to a file's name, or be put on sys.path.
    subfolders = [path for path in inside if path != folder and os.path.isdir(path)][:20]  # noqa: PTH112
    joined = [sub / path.name for sub in subfolders for path in inside if path.suffix]
    modules = [
        base.joinpath(*parts[:end], *ending)
        for parts in _imported(code)
        for end in range(1, len(parts) + 1)
        for base in {folder, source.parent, *subfolders}
        for ending in ([], ["__init__"])
    ]
    return [*(path.with_suffix(".py") for path in modules), *inside, *joined]


def _imported(code: str) -> set[tuple[str, ...]]:
    return {
        tuple(re.findall(r"\w+", f"{package}.{name.split()[0]}"))[:10]
        for package, names in _IMPORT.findall(code)
        for name in [*names.lstrip("(").split(","), "*"]
        if name.strip()
    }
