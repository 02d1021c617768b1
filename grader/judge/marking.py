"""Marks one exercise: tries each reading of the submission, keeps the best, and explains it."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from fractions import Fraction

from msgspec import Struct

from grader.course import Course, Exercise
from grader.course.settings import read_text
from grader.errors import CourseError, GraderError
from grader.extract.model import Cell, Needs, Program, Statement, Submission
from grader.extract.work import Work
from grader.judge.confined import ConfinedSession, History
from grader.judge.depth import Depth
from grader.judge.diagnosis import Behaviours, Findings, diagnose, known_behaviours
from grader.judge.examples import Examples
from grader.judge.failures import dispensable
from grader.judge.loans import lendable
from grader.judge.running import TestRun
from grader.judge.suites import Check, Suites
from grader.judge.trusted import TrustedSession
from grader.language import Text, say
from grader.points import ZERO, total
from grader.result import Error, Evidence, ExerciseResult, Note, Status, TestResult
from grader.sandbox.process import Sandbox

MAX_ERRORS_SHOWN = 20


class Memo(Struct):
    """What a judge learns about the course alone, and hands on to the judges after it."""

    sound: set[str] = set()
    behaviours: dict[str, Behaviours] = {}


class Bench(Struct, frozen=True):
    """What a worker keeps warm for its judges."""

    course: Course
    suites: Suites
    sandbox: Sandbox
    memo: Memo


class Attempt(Struct, frozen=True):
    program: Program
    lenders: tuple[Exercise, ...]
    tests: tuple[TestResult, ...]
    errors: tuple[Error, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def score(self) -> Fraction:
        return total(test.score for test in self.tests)

    @property
    def passed(self) -> bool:
        return all(test.passed for test in self.tests)


def needs_of(exercise: Exercise) -> Needs:
    return Needs(exercise.names, read_text(exercise.stub), exercise.run_everything)


def prove_suite(bench: Bench, exercise: Exercise, for_author: bool = False) -> None:
    """No student loses a mark to a test that the reference solution fails too."""
    checks = bench.suites.checks(exercise)
    if exercise.id in bench.memo.sound or not bench.course.has_solutions:
        return
    cell = Cell(str(exercise.reference), None, read_text(exercise.reference))
    program = Program((Statement(cell, 1, cell.source),))
    student = ConfinedSession(bench.sandbox, exercise, program, {}, {}, History())
    with closing(student), closing(TrustedSession(exercise)) as reference:
        student.start()
        results = list(TestRun(student, reference, reveal=True).results(checks))
    if failed := next((test for test in results if not test.passed), None):
        raise CourseError(
            say(
                "{path} fails its own test {test}. {reason}",
                path=exercise.reference,
                test=failed.id,
                reason=_why(failed.evidence) if for_author else say("`grade verify` tells why."),
            )
        )
    bench.memo.sound.add(exercise.id)


def _why(evidence: Evidence | None) -> Text:
    if evidence and (error := evidence.error):
        return (
            say("{kind}: {message}", kind=error.kind, message=error.message)
            if error.kind
            else error.message
        )
    return (evidence and evidence.remark) or say("Run `pytest` in the course to see why.")


class Marker:
    """Marks one submission's exercises."""

    def __init__(self, bench: Bench, submission: Submission, work: Work, depth: Depth) -> None:
        self.bench = bench
        self.attachments = submission.attachments
        self.work = work
        self.depth = depth
        self.attempts: dict[str, Attempt | None] = {}
        self.histories: dict[object, History] = {}

    def mark(self, exercise: Exercise) -> ExerciseResult:
        """Raises GraderError or OSError if the fault is not the student's."""
        checks = self.bench.suites.checks(exercise)
        unchecked = exercise.points - total(check.points for check in checks)
        attempt = self._best_attempt(exercise)
        lost = attempt is None or not attempt.passed
        absences = self.work.explain_absence(needs_of(exercise)) if lost else []
        if attempt is None:
            return ExerciseResult(
                id=exercise.id,
                title=exercise.title,
                status=Status.MISSING,
                max_score=exercise.points,
                notes=tuple(absences),
                hints=exercise.hints,
            )
        if lost and self.depth is not Depth.VERDICT:
            prove_suite(self.bench, exercise, for_author=self.depth is Depth.PROBE)
        explain = self.depth is Depth.PROBE or (lost and self.depth is Depth.REPORT)
        findings = self._diagnose(exercise, attempt) if explain else Findings()
        program = attempt.program
        return ExerciseResult(
            id=exercise.id,
            title=exercise.title,
            status=Status.FAILED if lost else Status.PASSED,
            max_score=exercise.points,
            unchecked=unchecked,
            tests=attempt.tests,
            notes=(*attempt.notes, *absences, *program.notes),
            code=program.code,
            ran_everything=program.is_everything,
            skipped=program.skipped,
            skipped_count=program.skipped_count,
            errors=attempt.errors[:MAX_ERRORS_SHOWN],
            diagnosis=findings.diagnosis if lost else None,
            counterexample=findings.counterexample,
            picture=findings.picture,
            hints=exercise.hints if lost else (),
            behaviour=findings.behaviour,
        )

    def _best_attempt(self, exercise: Exercise) -> Attempt | None:
        if exercise.id not in self.attempts:
            self.attempts[exercise.id] = best = None  # ends a circle of `builds_on`
            for attempt in self._attempts(exercise):
                # On a tie, a loan leaves only this exercise's own mistake to diagnose.
                if best is None or _rank(attempt) > _rank(best):
                    best = attempt
                if best.passed or self.depth is Depth.VERDICT:
                    break
            self.attempts[exercise.id] = best
        return self.attempts[exercise.id]

    def _attempts(self, exercise: Exercise) -> Iterator[Attempt]:
        needs = needs_of(exercise)
        if exercise.names and not self.work.defines(needs):
            return
        for program in self.work.programs(needs):
            yield self._attempt(exercise, program, ())
            if lenders := self._lenders(exercise):
                yield self._attempt(exercise, program, lenders)

    def _lenders(self, exercise: Exercise) -> tuple[Exercise, ...]:
        """The exercises that this one builds on and that the student has not got right unaided."""
        course = self.bench.course
        earlier = [course.exercises[id] for id in exercise.builds_on if course.has_solutions]
        attempts = ((one, self._best_attempt(one)) for one in earlier)
        return tuple(one for one, own in attempts if not own or not own.passed or own.lenders)

    def _attempt(
        self, exercise: Exercise, program: Program, lenders: tuple[Exercise, ...]
    ) -> Attempt:
        checks = self.bench.suites.checks(exercise)
        if banned := _forbidden_use(exercise, program):
            note = Note(message=say("This exercise must be solved without `{name}`.", name=banned))
            return Attempt(program, (), tuple(map(_unearned, checks)), notes=(note,))
        tests = []
        lends = exercise.lends if self.bench.course.has_solutions else ()
        with ExitStack() as stack:
            student, loans = self._start(stack, exercise, program, lenders)
            run = TestRun(student, stack.enter_context(closing(TrustedSession(exercise))), lends)
            for test in stack.enter_context(closing(run.results(checks))):
                tests.append(test)
                if self.depth is Depth.VERDICT and not test.passed:
                    break
        called = (name for loan in loans if loan.calls for name in loan.exercise.names)
        used = [name for name in called if name in student.lent]
        used += run.helpful_loan
        notes = (_lent_note(used),) if used else ()
        return Attempt(program, lenders, tuple(tests), tuple(student.failures.values()), notes)

    def _start(
        self, stack: ExitStack, exercise: Exercise, program: Program, lenders: tuple[Exercise, ...]
    ) -> tuple[ConfinedSession, list[TrustedSession]]:
        loans = [stack.enter_context(closing(TrustedSession(lender))) for lender in lenders]
        lent = dict(item for loan in loans for item in lendable(loan, loan.exercise.names).items())
        history = self.histories.setdefault(_conditions(exercise, program), History())
        sandbox = self.bench.sandbox
        student = ConfinedSession(sandbox, exercise, program, self.attachments, lent, history)
        stack.enter_context(closing(student)).start()
        return student, loans

    def _diagnose(self, exercise: Exercise, attempt: Attempt) -> Findings:
        memo = self.bench.memo
        try:
            if _forbidden_use(exercise, attempt.program) or not (examples := Examples.of(exercise)):
                return Findings()
            if exercise.id not in memo.behaviours:
                memo.behaviours[exercise.id] = known_behaviours(exercise, examples)
        except GraderError:
            raise
        except Exception as error:
            path, reason = exercise.secret / "examples.py", f"{type(error).__name__}: {error}"
            message = say("{path} cannot be loaded: {reason}", path=path, reason=reason)
            raise CourseError(message) from error
        with ExitStack() as stack:
            student, _ = self._start(stack, exercise, attempt.program, attempt.lenders)
            with dispensable():
                return diagnose(exercise, examples, memo.behaviours[exercise.id], student)
        return Findings()


def _conditions(exercise: Exercise, program: Program) -> object:
    """Top-level code goes the same way in every exercise for which this is equal."""
    code = tuple((s.cell.file, s.cell.number, s.line, s.source) for s in program.statements)
    own_data = (exercise.public / "data").is_dir() and exercise.id
    return code, *program.files.items(), exercise.limits, exercise.requires, own_data


def _rank(attempt: Attempt) -> tuple[Fraction, bool]:
    return attempt.score, bool(attempt.lenders)


def _forbidden_use(exercise: Exercise, program: Program) -> str | None:
    banned = tuple(f"{name}." for name in exercise.forbidden)
    return next((name for name in sorted(program.uses) if f"{name}.".startswith(banned)), None)


def _unearned(check: Check) -> TestResult:
    return TestResult(
        id=check.id,
        title=check.title,
        hidden=check.hidden,
        score=ZERO,
        max_score=check.points,
        passed=False,
    )


def _lent_note(names: list[str]) -> Note:
    return Note(
        message=say(
            "A right `{names}` was lent here, so that a fault in it costs marks only once.",
            names="`, `".join(names),
        )
    )
