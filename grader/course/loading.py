"""Finding a course, and reading its folders into a `Course`."""

import ast
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from grader.course.assignment import Assignment
from grader.course.model import Course, Exercise, Limits, Positive
from grader.course.settings import Settings, read_code, read_settings
from grader.errors import CourseError, InputError
from grader.language import Text, natural, say
from grader.paths import BUNDLE
from grader.points import exact

FORMAT = 1
MANIFEST = Path("exercises", "course.toml")


class CourseFile(Settings, frozen=True, kw_only=True):
    format: int = FORMAT
    title: Text = ""
    limits: Limits = Limits()
    assignments: dict[str, Assignment] = {}  # noqa: RUF012


class ExerciseFile(Settings, frozen=True, kw_only=True):
    title: Text = ""
    points: Positive = 10
    names: tuple[str, ...] = ()
    hints: tuple[Text, ...] = ()
    builds_on: tuple[str, ...] = ()
    lends: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    run_everything: bool = False
    limits: dict[str, Positive] = {}  # noqa: RUF012


def find_course(start: Path, submissions: Iterable[Path] = ()) -> Path:
    """The nearest course at or above `start`, else the bundled one.

    A course is trusted code, so one that lies inside any of `submissions` is passed over.
    """
    untrusted = [path.resolve() for path in submissions]
    for folder in (start.resolve(), *start.resolve().parents):
        if (folder / MANIFEST).is_file() and not any(map(folder.is_relative_to, untrusted)):
            return folder
    return BUNDLE


def load_course(root: Path) -> Course:
    root = root.resolve()
    manifest = root / MANIFEST
    if not manifest.is_file():
        raise InputError(
            say(
                "{root} is not a course: it has no exercises/course.toml. "
                "Name the folder that holds exercises/, or make a course with `grade init`.",
                root=root,
            )
        )
    _check_format(manifest)
    settings = read_settings(manifest, CourseFile)
    exercises = {
        name: _load_exercise(root, name, settings.limits) for name in _ids(root, "exercise.toml")
    }
    quizzes = tuple(_ids(root, "quiz.toml"))
    for name, assignment in settings.assignments.items():
        _check_ids(manifest, f"assignments.{name}.exercises", assignment.exercises, exercises)
        _check_ids(manifest, f"assignments.{name}.quizzes", assignment.quizzes, quizzes)
    for exercise in exercises.values():
        others = [name for name in exercises if name != exercise.id]
        _check_ids(exercise.public / "exercise.toml", "builds_on", exercise.builds_on, others)
        _check_ids(exercise.public / "exercise.toml", "lends", exercise.lends, exercise.names)
    everything = {"all": Assignment(exercises=tuple(exercises), quizzes=quizzes)}
    title = settings.title or root.name
    return Course(root, title, exercises, quizzes, settings.assignments or everything)


def _check_format(manifest: Path) -> None:
    version = read_settings(manifest, dict[str, object]).get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:
        raise CourseError(
            say(
                "{path}: `format = {version}` is newer than this Fairgrade. Upgrade Fairgrade.",
                path=manifest,
                version=version,
            )
        )


def _ids(root: Path, marker: str) -> list[str]:
    names = [path.parent.name for path in (root / "exercises").glob(f"*/{marker}")]
    return sorted(names, key=natural)


def _check_ids(path: Path, key: str, ids: tuple[str, ...], known: Iterable[str]) -> None:
    unused = list(known)
    for name in ids:
        if name not in unused:
            raise CourseError(
                say(
                    "{path}: `{key}` lists `{name}`, which is unknown or repeated. "
                    "Choose from: {known}.",
                    path=path,
                    key=key,
                    name=name,
                    known=", ".join(unused),
                )
            )
        unused.remove(name)


def _load_exercise(root: Path, name: str, course_limits: Limits) -> Exercise:
    public = root / "exercises" / name
    path = public / "exercise.toml"
    settings = read_settings(path, ExerciseFile)
    _check_limit_keys(path, settings.limits)
    return Exercise(
        id=name,
        title=settings.title or name,
        points=exact(settings.points),
        names=settings.names or _names_in_stub(public / f"{name}.py", settings.run_everything),
        hints=settings.hints,
        builds_on=settings.builds_on,
        lends=settings.lends,
        requires=settings.requires,
        forbidden=settings.forbidden,
        run_everything=settings.run_everything,
        limits=replace(course_limits, **settings.limits),
        public=public,
        secret=root / "solutions" / name,
    )


def _check_limit_keys(path: Path, limits: Iterable[str]) -> None:
    for key in limits:
        if key not in Limits.__struct_fields__:
            raise CourseError(
                say(
                    "{path}: `limits.{key}` is not a limit. Choose one of: {keys}.",
                    path=path,
                    key=key,
                    keys=", ".join(Limits.__struct_fields__),
                )
            )


def _names_in_stub(stub: Path, is_script: bool) -> tuple[str, ...]:
    definitions = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    body = ast.parse(read_code(stub)).body
    names = tuple(node.name for node in body if isinstance(node, definitions))
    if not names and not is_script:
        raise CourseError(
            say(
                "{path} defines no function or class. Add one, or list the graded variables "
                'in exercise.toml as `names = ["answer"]`.',
                path=stub,
            )
        )
    return names
