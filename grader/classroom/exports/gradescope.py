"""A Gradescope autograder: the bundle to upload, and the program that it runs there."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from grader.classroom.fingerprint import files_under
from grader.classroom.intake.hand_ins import Contents, HandIn
from grader.classroom.intake.sources import open_source
from grader.course import Course, load_course
from grader.engine import Engine, Job
from grader.errors import CourseError, FairgradeError, GraderError
from grader.language import Text, localize, say
from grader.paths import PACKAGE, TEMPLATES
from grader.points import rounded
from grader.result import Evidence, ExerciseResult, Result, Status

VISIBILITY = {
    "at_once": "visible",
    "after_deadline": "after_due_date",
    "on_release": "after_published",
}


def bundle(course: Course, assignment: str, language: str, sandbox: bool) -> bytes:
    """It carries this Fairgrade, and pins the libraries that the course was checked with."""
    if not course.has_solutions:
        raise CourseError(say("A bundle needs the course's solutions/ folder."))
    settings = {"assignment": assignment, "language": language, "sandbox": sandbox}
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    folders = {
        "fairgrade/grader": PACKAGE,
        "fairgrade/templates": TEMPLATES,
        "course/exercises": course.public,
        "course/solutions": course.secret,
    }
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in ("setup.sh", "run_autograder"):
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # Unix, executable
            archive.writestr(script, (TEMPLATES / "gradescope" / name).read_text(encoding="utf-8"))
        archive.writestr("python-version", python)
        archive.writestr("settings.json", json.dumps(settings))
        archive.writestr("requirements.txt", "\n".join(_requirements(course, assignment)) + "\n")
        for helper in course.scripts:
            archive.write(helper, f"course/{helper.name}")
        for place, folder in folders.items():
            for file in files_under(folder):
                if (inner := file.relative_to(folder)).parts[0] != "bundled":
                    archive.write(file, f"{place}/{inner.as_posix()}")
    return stream.getvalue()


def _requirements(course: Course, assignment: str) -> list[str]:
    wanted = [
        line.partition(";")[0]
        for line in metadata.requires("fairgrade") or ()
        if "extra" not in line or re.search(r"""extra == ["']course["']""", line)
    ]
    providers = metadata.packages_distributions()
    for id in course.assignment(assignment).exercises:
        for module in course.exercises[id].requires:
            wanted += providers.get(module.partition(".")[0], [])
    return sorted(set(map(_pinned, wanted)))


def _pinned(requirement: str) -> str:
    name = re.split(r"[^\w.-]", requirement)[0]
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:  # Linux's own, when exporting from another system
        return requirement.strip()


def run(root: Path) -> None:
    """On a fault of ours there is no results.json, which Gradescope does not count as a score."""
    results = root / "results" / "results.json"
    results.unlink(missing_ok=True)
    settings = json.loads((root / "source" / "settings.json").read_bytes())
    course, language = load_course(root / "source" / "course"), settings["language"]
    rules = course.assignment(settings["assignment"])
    details = root / "submission_metadata.json"
    user = (json.loads(details.read_bytes()).get("users") or [{}])[0]
    with open_source(root / "submission") as files:
        contents = Contents(HandIn((), None, False, [(file.name, file) for file in files]))
    with Engine(course, 1, settings["sandbox"], [details, results.parent], once=True) as engine:
        result = engine.grade(
            Job(contents.files, rules.items, user.get("sid") or user.get("email"))
        )
    for item in result.exercises:
        if item.status is Status.GRADER_ERROR or item.unchecked or contents.blameless:
            cause = contents.refusal or (item.notes[0].message if item.notes else "")
            raise GraderError(say("`{id}` could not be graded. {cause}", id=item.id, cause=cause))
    document = _results(result, contents.refusal, VISIBILITY[rules.show_hidden], language)
    results.parent.mkdir(exist_ok=True)
    results.write_text(json.dumps(document), encoding="utf-8")


def _results(result: Result, refusal: Text | None, hidden: str, language: str) -> dict[str, Any]:
    def text(*parts: Text | None) -> str:
        return "\n".join(localize(part, language) for part in parts if part)

    tests: list[dict[str, Any]] = []
    for item in result.exercises:
        if item.status is Status.MISSING:
            told = text(say("No answer found"), *(note.message for note in item.notes))
            marks = {"score": 0, "max_score": rounded(item.max_score)}
            tests.append({"name": text(item.title), "output": told} | marks)
            continue
        if told := text(*_explanation(item)):
            status = "passed" if item.status is Status.PASSED else "failed"
            heading = {"name": text(item.title), "status": status}
            tests.append(heading | {"output": told, "visibility": hidden})
        # Marks for a graded quiz's questions tell its key to whoever can still hand in.
        is_keyed = item.is_quiz and hidden == "visible" and any(t.hidden for t in item.tests)
        secret = VISIBILITY["after_deadline"] if is_keyed else hidden
        for test in item.tests:
            entry: dict[str, Any] = {
                "name": f"{text(item.title)}: {text(test.title)}",
                "output": ""
                if test.passed
                else text(test.limit, test.advice, *_lines(test.evidence)),
                "visibility": secret if test.hidden or item.is_quiz else "visible",
            }
            if test.pending:  # left to a manually graded question
                entry["output"] = text(say("Awaits marking"), *_lines(test.evidence))
            else:
                entry |= {"score": rounded(test.score), "max_score": rounded(test.max_score)}
            tests.append(entry)
    return {
        "score": rounded(result.score),
        "output": text(refusal or result.unreadable, *(note.message for note in result.notes)),
        "output_format": "text",  # the default would read students' text as HTML
        "tests": tests,
    }


def _explanation(item: ExerciseResult) -> Iterator[Text]:
    yield from (note.message for note in item.notes)
    if item.diagnosis:
        yield item.diagnosis.explanation
    yield from _lines(item.counterexample)


def _lines(evidence: Evidence | None) -> Iterator[Text]:
    if not evidence:
        return
    yield evidence.call
    if evidence.expected is not None:
        yield say("Expected: {value}", value=evidence.expected)
    if evidence.actual is not None:
        yield say("Got: {value}", value=evidence.actual)
    yield evidence.remark or ""
    for error in filter(None, (evidence.cause, evidence.error)):
        yield say("{kind}: {message}", kind=error.kind, message=error.message)
        yield from (f"  {frame.file}, {frame.text.strip()}" for frame in error.frames[-1:])
        yield error.advice or ""


if __name__ == "__main__":
    try:
        run(Path.cwd())
    except FairgradeError as error:
        sys.exit(str(error))
