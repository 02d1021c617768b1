"""Proving a course sound: right answers get every point, and wrong ones are caught and named."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.authoring.copies import checks_of_copies
from grader.authoring.mutants import mutants
from grader.authoring.release import public_files
from grader.authoring.verdict import Verdict
from grader.course import Course, Exercise, load_course
from grader.course.settings import read_code, read_settings
from grader.engine import Depth, Engine, Job
from grader.errors import CourseError, InputError
from grader.language import Text, say
from grader.points import rounded
from grader.quiz.verify import verify_quiz
from grader.result import ExerciseResult, Result, Status
from grader.sandbox import scratch

RERUN_MISTAKES = 3  # chance in a suite shows in the marks of wrong answers; a few of them will do


def verify(course: Course, ids: Sequence[str] = (), jobs: int | None = None) -> Iterator[Verdict]:
    """A verdict for each of `ids`. Without any: for the whole course, and for its release."""
    items = [*course.exercises, *course.quizzes]
    _check_request(course, ids, items)

    def verdict(name: str) -> Verdict:
        try:
            if name in course.exercises:
                return _Trial(course, course.exercises[name], engine, hasty).verdict()
            return Verdict(name, tuple(verify_quiz(course, name)))
        except CourseError as error:
            return Verdict(name, (error.message,))

    with (
        ThreadPoolExecutor(1 if jobs == 1 else 2) as threads,  # no core idles between steps
        Engine(course, jobs, sandbox=None) as engine,
        Engine(_hurried(course), jobs, sandbox=None) as hasty,
    ):
        sound = []
        for found in threads.map(verdict, dict.fromkeys(ids or items)):
            if found.id in course.exercises and not found.faults:
                sound.append(found.id)
            yield found
    if not ids:
        yield _verify_release(course, sound, jobs)


def _hurried(course: Course) -> Course:
    exercises = {}
    for name, exercise in course.exercises.items():
        seconds = exercise.limits.test_seconds / 5
        limits = replace(exercise.limits, test_seconds=seconds)
        exercises[name] = replace(exercise, limits=limits)
    return replace(course, exercises=exercises)


def _check_request(course: Course, ids: Sequence[str], items: list[str]) -> None:
    course.require_solutions()
    if not items:
        raise InputError(say("This course is empty. Add an exercise with `grade new ID`."))
    for name in ids:
        if name not in items:
            raise InputError(
                say(
                    "This course has no exercise or quiz `{name}`. Choose from: {names}.",
                    name=name,
                    names=", ".join(items),
                )
            )


def _verify_release(course: Course, sound: list[str], jobs: int | None) -> Verdict:
    assigned = {name for assignment in course.assignments.values() for name in assignment.items}
    remarks = tuple(
        say("`{name}` is in no assignment of course.toml, so it is in no notebook.", name=name)
        for name in (*course.exercises, *course.quizzes)
        if name not in assigned
    )
    try:
        faults = tuple(_faults_in_release(course, sound, jobs))
    except CourseError as error:
        faults = (error.message,)
    return Verdict("(release)", faults, remarks)


def _faults_in_release(course: Course, sound: list[str], jobs: int | None) -> Iterator[Text]:
    """A public test may depend on a file that students do not get."""
    with tempfile.TemporaryDirectory(prefix="fairgrade-") as folder:
        scratch.fill(Path(folder), public_files(course))
        with Engine(load_course(Path(folder)), jobs, sandbox=None) as engine:
            answers = {name: read_code(course.exercises[name].reference) for name in sound}
            pending = {name: engine.submit(_job(name, code)) for name, code in answers.items()}
            for name, result in pending.items():
                if (marked := result.result().exercises[0]).status is not Status.PASSED:
                    yield say(
                        "In the release, the reference fails the public tests of `{name}`. Move "
                        "what they need into exercises/. {reason}",
                        name=name,
                        reason=marked.notes[0].message if marked.notes else "",
                    )


def _job(name: str, source: str, depth: Depth = Depth.VERDICT) -> Job:
    return Job({f"{name}.py": source.encode()}, (name,), depth=depth)


class _Trial(Struct, frozen=True):
    course: Course
    exercise: Exercise
    engine: Engine
    hasty: Engine  # with short limits, since many mutants never end

    def verdict(self) -> Verdict:
        exercise = self.exercise
        if idle := tuple(self._idle_checks()):
            return Verdict(exercise.id, idle)
        reference, stub = read_code(exercise.reference), read_code(exercise.stub)
        right = {path: read_code(path) for path in (exercise.reference, *exercise.alternatives)}
        wrong = {path: f"{reference}\n\n{read_code(path)}" for path in exercise.mistakes}
        answers = {**right, exercise.stub: stub, **wrong}
        twice = [exercise.reference, exercise.stub, *exercise.mistakes[:RERUN_MISTAKES]]
        graded = self._grade(
            self.engine, (answers[path] for path in (*answers, *twice)), Depth.PROBE
        )
        results, again = dict(zip(answers, graded, strict=False)), graded[len(answers) :]
        if fault := self._of_right(exercise.reference, results[exercise.reference]):
            return Verdict(exercise.id, (fault,))  # nothing else can be trusted
        faults = [
            *(self._of_right(path, results[path]) for path in exercise.alternatives),
            self._of_stub(results[exercise.stub]),
            *(self._of_mistake(path, results[path]) for path in wrong),
            *map(self._of_rerun, twice, (results[path] for path in twice), again),
        ]
        found = tuple(filter(None, faults))
        verdict = Verdict(exercise.id, found, tuple(self._remarks()), len(right), len(wrong))
        return self._with_mutants(verdict, reference, stub)

    def _grade(self, engine: Engine, sources: Iterable[str], depth: Depth) -> list[ExerciseResult]:
        jobs = (_job(self.exercise.id, source, depth) for source in sources)
        return [_only(future.result()) for future in [engine.submit(job) for job in jobs]]

    def _name(self, path: Path) -> str:
        return path.relative_to(self.course.root).as_posix()

    def _remarks(self) -> Iterator[Text]:
        if not self.exercise.prompt:
            yield say("There is no prompt. Write prompt.en.md or prompt.zh.md.")
        if self.exercise.mistakes and not self._has_examples:
            yield say("Students are not told their mistakes until there is an examples.py.")

    @property
    def _has_examples(self) -> bool:
        return (self.exercise.secret / "examples.py").is_file()

    def _of_right(self, path: Path, result: ExerciseResult) -> Text | None:
        if result.status is Status.MISSING:
            return say(
                "{path} must define what the stub asks for: {names}. Edit one to match the other.",
                path=self._name(path),
                names=", ".join(self.exercise.names),
            )
        if result.score != result.max_score:
            return say(
                "{path} should get full marks, but gets {score} of {points}. {cause}",
                path=self._name(path),
                score=rounded(result.score),
                points=rounded(result.max_score),
                cause=_cause(result),
            )
        if example := result.counterexample:
            return say(
                "{path} gets full marks, but differs from the reference on `{call}`. If both are "
                "right, drop that example or add an `essence` to examples.py; if not, add a test.",
                path=self._name(path),
                call="; ".join(example.call.splitlines()),
            )
        return None

    def _idle_checks(self) -> Iterator[Text]:
        for path in self.exercise.suites:
            for line in checks_of_copies(read_code(path)):
                yield say(
                    "{path}, line {line}: student code gets a copy of its arguments, so this "
                    "check comes out the same for everyone. Use `watch(student).changed`, "
                    "`.arguments` or `.evaluate`.",
                    path=self._name(path),
                    line=line,
                )

    def _of_stub(self, result: ExerciseResult) -> Text | None:
        if not result.score:
            return None
        return say(
            "{path} earns points as it stands, from {tests}. Make those tests need an answer.",
            path=self._name(self.exercise.stub),
            tests=", ".join(test.id for test in result.tests if test.score),
        )

    def _of_mistake(self, path: Path, result: ExerciseResult) -> Text | None:
        if result.score == result.max_score:
            return say(
                "{path} gets full marks. Add a test that catches it. {cause}",
                path=self._name(path),
                cause=_cause(result),
            )
        diagnosed = result.diagnosis and result.diagnosis.mistake
        if diagnosed == path.name.split(".")[0] or not self._has_examples:
            return None
        if diagnosed:
            return say(
                "{path} is diagnosed as `{other}`. Add an example that tells them apart.",
                path=self._name(path),
                other=diagnosed,
            )
        return say(
            "{path} is caught, but not diagnosed. Add an example on which it differs from the "
            "reference and from every other mistake.",
            path=self._name(path),
        )

    def _of_rerun(self, path: Path, first: ExerciseResult, again: ExerciseResult) -> Text | None:
        if _outcome(first) == _outcome(again):
            return None
        return say(
            "Two runs of {path} disagree. Take random inputs from `rng`, and read no clock.",
            path=self._name(path),
        )

    def _with_mutants(self, verdict: Verdict, reference: str, stub: str) -> Verdict:
        earlier = (self.course.exercises[name] for name in self.exercise.builds_on)
        lent = {name for exercise in earlier for name in exercise.names}
        sources = mutants(reference, stub, lent - set(self.exercise.names))
        path = self.exercise.secret / "survivors.toml"
        reasons = read_settings(path, dict[str, Text]) if path.is_file() else {}
        alive = self._survivors(reference, sources, reasons)
        explained = tuple(label for label in alive if reasons.get(label))
        survivors = tuple(label for label in alive if label not in explained)
        faults = [
            *(self._of_survivor(label, alive[label]) for label in survivors),
            *(self._of_stale(path, label) for label in reasons if label not in alive),
        ]
        return replace(
            verdict,
            faults=(*verdict.faults, *faults),
            mutants=len(sources),
            explained=explained,
            survivors=survivors,
        )

    def _survivors(
        self, reference: str, sources: dict[str, str], expected: Collection[str]
    ) -> dict[str, ExerciseResult]:
        """Short limits weed out most mutants, unless the reference itself needs longer."""
        [control] = self._grade(self.hasty, [reference], Depth.VERDICT)
        engine = self.hasty if control.status is Status.PASSED else self.engine
        quick = zip(sources, self._grade(engine, sources.values(), Depth.VERDICT), strict=True)
        left = [name for name, one in quick if one.status is Status.PASSED or name in expected]
        full = self._grade(self.engine, (sources[label] for label in left), Depth.PROBE)
        results = zip(left, full, strict=True)
        return {label: result for label, result in results if result.status is Status.PASSED}

    def _of_survivor(self, label: str, result: ExerciseResult) -> Text:
        if example := result.counterexample:
            return say(
                "The mutant `{label}` gets full marks, yet is wrong on `{call}`. Add a test.",
                label=label,
                call="; ".join(example.call.splitlines()),
            )
        return say("The mutant `{label}` gets full marks.", label=label)

    def _of_stale(self, path: Path, label: str) -> Text:
        return say(
            "{path} explains `{label}`, but no such mutant survives. Remove that entry.",
            path=self._name(path),
            label=label,
        )


def _only(result: Result) -> ExerciseResult:
    """The result of a job's one exercise. A fault of the course must not pass for a catch."""
    if result.unreadable:
        raise CourseError(result.unreadable)
    [exercise] = result.exercises
    if exercise.status is Status.GRADER_ERROR:
        raise CourseError(_cause(exercise))
    return exercise


def _outcome(result: ExerciseResult) -> object:
    example = result.counterexample and result.counterexample.call
    return [(test.id, test.score) for test in result.tests], result.diagnosis, example


def _cause(result: ExerciseResult) -> Text:
    """The tests that failed, and the first thing that the report says about why."""
    lost = [test for test in result.tests if test.score < test.max_score]
    errors = [*result.errors, *(test.evidence.error for test in lost if test.evidence)]
    remarks = [note.message for note in result.notes] + [one.message for one in errors if one]
    remark = next(iter(remarks), "")
    if not lost or result.status is not Status.FAILED:
        return remark
    return say("It fails {tests}. {why}", tests=", ".join(test.id for test in lost), why=remark)
