"""What a result depends on besides the student's files: the suites and the environment."""

import hashlib
import json
import platform
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from grader.course import Course
from grader.paths import PACKAGE

GRADING_CODE = ("engine", "extract", "judge", "locale", "quiz", "sandbox", "result.py")


class Fingerprint(Struct, frozen=True, dict=True):
    details: str  # JSON, kept in the gradebook for whoever asks what a mark was made with

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.details.encode()).hexdigest()[:20]


def fingerprint(course: Course, items: Iterable[str], protections: Iterable[str]) -> Fingerprint:
    """Deadlines and prompts are left out, so changing them grades nothing again."""
    items = list(items)
    details = {
        "items": items,
        "suites": digest_files(course.root, _suite_files(course, items)),
        "limits": [repr(course.exercises[id].limits) for id in items if id in course.exercises],
        "protections": sorted(protections),
        "environment": describe_environment(),
    }
    return Fingerprint(json.dumps(details))


def describe_environment() -> dict[str, object]:
    """Any installed package counts, since student code may import it."""
    packages = {path.stem for entry in sys.path for path in Path(entry).glob("*.dist-info")}
    return {
        "python": platform.python_version(),
        "system": sys.platform,
        "grader": digest_files(PACKAGE, (PACKAGE / name for name in GRADING_CODE)),
        "packages": sorted(packages),
    }


def digest_files(root: Path, paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted({file for path in paths for file in files_under(path)}):
        content = hashlib.sha256(file.read_bytes()).digest()
        digest.update(ascii(file.relative_to(root).as_posix()).encode() + content)
    return digest.hexdigest()


def files_under(path: Path) -> Iterator[Path]:
    """Those that grading may read."""
    if path.is_file():
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            if not re.fullmatch(r"\..*|__pycache__|prompt\.\w+\.md", child.name):
                yield from files_under(child)


def _suite_files(course: Course, items: list[str]) -> Iterator[Path]:
    """The items' folders, those that they build on or import, and what no item owns."""
    halves = [half for half in (course.public, course.secret) if half.is_dir()]
    others = {*course.exercises, *course.quizzes, "course.toml", "lessons", "__pycache__"}
    shared = [path.name for half in halves for path in half.iterdir() if path.name not in others]
    names = list(dict.fromkeys(items + [name for name in shared if name[0] != "."]))
    yield from course.scripts
    for name in names:  # the list grows as imports are found
        needed = list(course.exercises[name].builds_on) if name in course.exercises else []
        for file in (file for half in halves for file in files_under(half / name)):
            yield file
            if file.suffix == ".py":
                source = file.read_text(encoding="utf-8", errors="replace")
                needed += re.findall(r"\b(?:exercises|solutions)[./](\w+)", source)
        names += sorted(set(needed).difference(names))
