"""Runs one exercise's tests against one program. Points need a test that ran to its end."""

import copy
import errno
from collections.abc import Generator, Sequence
from contextlib import suppress
from fractions import Fraction

import pytest

from grader.errors import CourseError, GraderError
from grader.judge.confined import ConfinedSession
from grader.judge.evidence import Comparisons, gather_evidence
from grader.judge.failures import Stopped, StudentError, dispensable
from grader.judge.loans import lendable
from grader.judge.patience import patience
from grader.judge.plugin import Trial, begin, seed_of
from grader.judge.session import Session
from grader.judge.suites import Check
from grader.language import Text, say
from grader.points import ZERO, total
from grader.result import Evidence, TestResult

Outcome = tuple[Fraction, Evidence | None, Text | None]  # share earned, evidence, limit

_MACHINE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EMFILE, errno.ENFILE)
_SUITE_FAULTS = (NameError, ImportError, pytest.FixtureLookupError, pytest.skip.Exception)


class TestRun:
    __test__ = False

    def __init__(
        self,
        student: ConfinedSession,
        reference: Session,
        lends: Sequence[str] = (),
        reveal: bool = False,
    ) -> None:
        self.student = student
        self.reference = reference
        self.lends = lends
        self.helpful_loan: list[str] = []
        self.reveal = reveal  # only for the author's own solution

    def results(self, checks: Sequence[Check]) -> Generator[TestResult, None, None]:
        cases = [case for check in checks for case in check.cases]
        following = dict(zip(cases, [*cases[1:], None], strict=False))
        try:
            for check in checks:
                outcomes = [self._run(check, case, following[case]) for case in check.cases]
                share = total(outcome[0] for outcome in outcomes) / len(outcomes)
                yield TestResult(
                    id=check.id,
                    title=check.title,
                    hidden=check.hidden,
                    score=check.points * share,
                    max_score=check.points,
                    passed=share == 1,
                    advice=None if share == 1 else check.advice,
                    evidence=next((evidence for _, evidence, _ in outcomes if evidence), None),
                    limit=next((limit for _, _, limit in outcomes if limit), None),
                )
        finally:
            if cases:
                cases[0].session._setupstate.teardown_exact(None)

    def _run(self, check: Check, case: pytest.Function, following: pytest.Item | None) -> Outcome:
        """A test of one function gets a second try with a right helper, if it never names that."""
        outcome = self._try(check, case, following, ())
        if outcome[0] == 1 or not self.lends or set(self.lends) & set(self.student.asked_for):
            return outcome
        helped = self._try(check, case, following, self.lends)
        if helped[0] <= outcome[0] or set(self.lends) & set(self.student.asked_for):
            return outcome
        self.helpful_loan = list(lendable(self.reference, self.lends))
        return helped

    def _try(
        self,
        check: Check,
        case: pytest.Function,
        following: pytest.Item | None,
        lent: Sequence[str],
    ) -> Outcome:
        begin(trial := Trial(self.student, self.reference, seed_of(case)))
        with suppress(Stopped, StudentError):  # the test will then fail
            for name, value in lendable(self.reference, lent).items():
                self.student.request("set", name, value)
        with Comparisons() as comparisons:
            raised = _run_case(case, following, 3 * self.student.allowed + 2)
        stopped = self.student.end_test()
        if raised is None and stopped is None:
            return trial.credit, None, None
        _blame_machine(raised)
        if self.student.disk_is_full():  # the program may have caught the error and gone wrong
            raise OSError("the disk is full")
        # A result can lead a test into any error, so the reference decides where there is one.
        if self.reveal or not self.student.exercise.reference.is_file():
            _blame_suite(case, raised)
        raised = Stopped(stopped) if stopped else raised
        assert raised
        if check.hidden and not self.reveal:
            # Its inputs could come back in any value, message, output or line number.
            return ZERO, None, stopped.message if stopped else None
        with dispensable():
            return ZERO, gather_evidence(self.student, raised, comparisons), None
        return ZERO, None, None


def _run_case(
    case: pytest.Function, following: pytest.Item | None, seconds: float
) -> BaseException | None:
    parameters = case.callspec.params if hasattr(case, "callspec") else {}
    pristine = dict(parameters)
    with suppress(Exception):  # the test may change them, and it may be run again
        parameters.update(copy.deepcopy(pristine))
    # pytest's own protocol would spend longer on its three reports than on most tests.
    hooks, raised = case.ihook, []
    try:
        with patience(seconds):
            hooks.pytest_runtest_setup(item=case)
            hooks.pytest_runtest_call(item=case)
    except BaseException as error:
        raised.append(error)
    try:
        with patience(seconds):
            hooks.pytest_runtest_teardown(item=case, nextitem=following)
    except BaseException as error:
        raised.append(error)
    parameters.update(pristine)
    case._initrequest()  # forget its fixtures
    for cached in ("_instance", "_obj") if case.cls else ():  # and its `self`
        vars(case).pop(cached, None)
    return raised[0] if raised else None


def _blame_machine(raised: BaseException | None) -> None:
    if isinstance(raised, StudentError):
        return
    if isinstance(raised, GraderError | KeyboardInterrupt):
        raise raised
    if isinstance(raised, OSError) and raised.errno in _MACHINE_FAULTS:
        raise GraderError(str(raised.strerror))


def _blame_suite(case: pytest.Function, raised: BaseException | None) -> None:
    if isinstance(raised, _SUITE_FAULTS) and not isinstance(
        raised, StudentError | UnboundLocalError
    ):
        reason = getattr(raised, "argname", None) or str(raised)
        raise CourseError(
            say(
                "{path}: {test} could not run: {kind}: {reason}",
                path=case.path,
                test=case.originalname,
                kind=type(raised).__name__,
                reason=reason,
            )
        )
