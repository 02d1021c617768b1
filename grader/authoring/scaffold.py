"""New courses and exercises, which work before they are edited."""

import re
import sys
from pathlib import Path

from grader.authoring.folders import Files, create_files, read_tree
from grader.course import Course
from grader.errors import InputError
from grader.language import say
from grader.paths import BUNDLE, TEMPLATES

# A stub lies beside the student's notebook, where it would hide a module of the same name.
RESERVED = sys.stdlib_module_names | {
    "answers",
    "grader",
    "lessons",
    "matplotlib",
    "numpy",
    "pandas",
}


def init_course(folder: Path, *, bundled: bool = False) -> None:
    files = read_tree(TEMPLATES / "scaffold" / "course")
    if bundled:
        for half in ("exercises", "solutions"):
            files |= read_tree(BUNDLE / half, f"{half}/")
    create_files(folder, files)
    (folder / "solutions").mkdir(exist_ok=True)


def check_is_own(course: Course, place: Path) -> None:
    """Outside any course, commands fall back on the bundled one, which is not for editing."""
    if not place.resolve().is_relative_to(course.root):
        raise InputError(
            say("There is no course here. Make one with `grade init DIR`, and go into it.")
        )


def new_exercise(course: Course, name: str, *, full: bool = False) -> list[str]:
    """Write a small exercise to edit. `full` adds the optional files."""
    _check_name(course, name)
    files: Files = {}
    for part in ("exercise", "extras") if full else ("exercise",):
        for path, content in read_tree(TEMPLATES / "scaffold" / part).items():
            files[path.replace("__ID__", name)] = content.replace(b"__ID__", name.encode())
    create_files(course.root, files)
    return list(files)


def _check_name(course: Course, name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,63}", name, flags=re.ASCII):
        message = say(
            "`{name}` cannot be an id. Use up to 64 letters, digits, `_` and `-`, "
            "and start with a letter.",
            name=name,
        )
    elif name in RESERVED:
        message = say(
            "`{name}` is reserved, or the name of a module. Choose another id.", name=name
        )
    elif name.lower() in {path.name.lower() for path in course.public.iterdir()}:
        message = say("This course already has `{name}`. Choose another id.", name=name)
    else:
        return
    raise InputError(message)
