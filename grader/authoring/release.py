"""What students get: the public half of a course, with stubs, notebooks and handouts beside it."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from grader.authoring.folders import Files, read_tree, update_files
from grader.authoring.handouts import handout
from grader.authoring.leaks import find_leaks
from grader.authoring.lessons import check_lesson_names
from grader.authoring.notebooks import assignment_notebook
from grader.course import Course
from grader.course.settings import read_text
from grader.errors import CourseError, InputError
from grader.language import LANGUAGES, localize, say
from grader.quiz.release import released_files


def answer_path(exercise: str) -> str:
    """Where a release keeps an answer that its author gives away for practice."""
    return f"exercises/answers/{exercise}.py"


def release(
    course: Course, out: Path, languages: Sequence[str] = (), practice: Collection[str] = ()
) -> list[str]:
    """Write the release, and return its files' names. `practice` names the answers to include."""
    course.require_solutions()
    _check_place(course, out.resolve())
    revealed = _revealed(course, practice)
    files = public_files(course)
    languages = list(dict.fromkeys(languages)) or _languages(course)
    for name in course.assignments:
        for language in languages:
            stem = f"{name}.{language}" if languages[1:] else name
            files[f"{stem}.ipynb"] = assignment_notebook(course, name, language)
            files[f"{stem}.html"] = handout(course, name, language)
    for name in revealed:
        files[answer_path(name)] = read_text(course.exercises[name].reference).encode()
    update_files(out, files)
    return sorted(files)


def public_files(course: Course) -> Files:
    """The files that notebooks and handouts are built from. Raises if one of them is secret."""
    check_lesson_names(course)
    for name in course.assignments:
        for language in LANGUAGES:
            assignment_notebook(course, name, language)
    files = read_tree(course.public, "exercises/")
    for quiz in course.quizzes:
        folder = f"exercises/{quiz}/"
        files = {name: content for name, content in files.items() if not name.startswith(folder)}
        files |= {folder + name: content for name, content in released_files(course, quiz).items()}
    practice_keys = {f"exercises/{quiz}/key.toml" for quiz in course.quizzes}
    scanned = {name: content for name, content in files.items() if name not in practice_keys}
    if leaks := list(find_leaks(course, scanned)):
        heading = say("This course cannot be released, because secrets would go out:")
        lines = [heading, *leaks]
        raise CourseError(
            {code: "\n  ".join(localize(line, code) for line in lines) for code in LANGUAGES}
        )
    for name, content in _working_copies(course):
        if files.setdefault(name, content) != content:
            raise CourseError(
                say("Two exercises have different files named `{name}`. Rename one.", name=name)
            )
    return files


def _working_copies(course: Course) -> Iterator[tuple[str, bytes]]:
    for exercise in course.exercises.values():
        yield exercise.stub.name, read_text(exercise.stub).encode()
        yield from read_tree(exercise.public / "data").items()


def _languages(course: Course) -> list[str]:
    """Those in which the course has a prompt or a lesson."""
    written = [code for code in LANGUAGES if any(course.public.glob(f"*/*.{code}.md"))]
    return written or [LANGUAGES[0]]


def _revealed(course: Course, practice: Collection[str]) -> list[str]:
    revealed = [
        exercise
        for name in practice
        for exercise in ([name] if name in course.exercises else course.assignment(name).exercises)
    ]
    for name in revealed:
        for earlier in course.exercises[name].builds_on:
            if earlier not in revealed:  # a reference stands alone, so it holds that answer too
                raise InputError(
                    say(
                        "The answer to `{name}` builds on that to `{earlier}`. "
                        "Add `--practice {earlier}`, or give away neither.",
                        name=name,
                        earlier=earlier,
                    )
                )
    return revealed


def _check_place(course: Course, out: Path) -> None:
    inside = out.is_relative_to(course.public) or out.is_relative_to(course.secret)
    if inside or course.root.is_relative_to(out) or (out / "solutions").exists():
        raise InputError(
            say(
                "{out} is part of a course or holds its solutions. Release into a folder of its "
                "own, such as `--out release`.",
                out=out,
            )
        )
