"""What a report says about a result, shared by the page and the terminal."""

from functools import cache
from itertools import accumulate

from msgspec import Struct

from grader.language import Text, localize, say
from grader.points import rounded, total
from grader.result import (
    Error,
    Evidence,
    ExerciseResult,
    Listing,
    Location,
    Result,
    Status,
    TestResult,
)

SIGNS = {
    "passed": "✓",
    "failed": "✗",
    "partial": "◐",
    "missing": "–",
    "unwritten": "–",
    "pending": "…",
    "unchecked": "?",
    "grader_error": "!",
    "unreadable": "!",
}


class Failure(Struct, frozen=True):
    """Tests that failed for one reason, and the evidence of the first."""

    tests: tuple[TestResult, ...]
    evidence: Evidence | None


def failures(exercise: ExerciseResult) -> list[Failure]:
    groups: dict[object, list[TestResult]] = {}
    for number, test in enumerate(exercise.tests):
        if not (test.passed or test.pending):
            error = test.evidence and test.evidence.error
            groups.setdefault(identity(error) if error else number, []).append(test)
    return [Failure(tuple(group), group[0].evidence) for group in groups.values()]


def by_urgency(result: Result) -> list[ExerciseResult]:
    """What needs work comes first, and otherwise the course's order holds."""
    return sorted(result.exercises, key=lambda exercise: exercise.status == Status.PASSED)


def identity(error: Error) -> object:
    """Errors of one kind on one line have one cause, whatever values their messages quote."""
    if not error.frames:
        return error.kind, str(error.message)
    last = error.frames[-1]
    return error.kind, last.file, last.cell, last.line


def evidence_of(exercise: ExerciseResult) -> list[Evidence]:
    found = (exercise.counterexample, *(test.evidence for test in exercise.tests))
    return [evidence for evidence in found if evidence]


def other_errors(exercise: ExerciseResult) -> list[Error]:
    """Errors at top level that no test's evidence already tells of."""
    told = {identity(e) for item in evidence_of(exercise) for e in (item.error, item.cause) if e}
    return [error for error in exercise.errors if identity(error) not in told]


def shown_code(exercise: ExerciseResult) -> list[Listing]:
    """As many listings as anyone would read."""
    before = accumulate((len(listing.source) + 200 for listing in exercise.code), initial=0)
    return [listing for listing, size in zip(exercise.code, before, strict=False) if size < 20_000]


def faulty_lines(exercise: ExerciseResult, listing: Listing) -> set[int]:
    raised = [error for item in evidence_of(exercise) for error in (item.error, item.cause)]
    places = [error.frames[-1] for error in (*raised, *exercise.errors) if error and error.frames]
    return {at.line for at in places if (at.file, at.cell) == (listing.file, listing.cell)}


def place(where: Location | Listing, *, with_file: bool = True) -> Text:
    line = where.line if isinstance(where, Location) else where.first_line
    if where.cell is None:
        return say("{file}, line {line}", file=where.file, line=line)
    if not with_file:
        return say("cell {cell}, line {line}", cell=where.cell, line=line)
    return say("{file}, cell {cell}, line {line}", file=where.file, cell=where.cell, line=line)


def outcome(item: TestResult | ExerciseResult) -> str:
    """A key of SIGNS. Points that nobody has judged yet are not shown as lost."""
    if isinstance(item, TestResult):
        if item.pending:
            return "pending"
        return "passed" if item.passed else "partial" if item.score else "failed"
    if item.status in (Status.MISSING, Status.GRADER_ERROR):
        return item.status
    if {outcome(test) for test in item.tests} - {"passed"} == {"pending"}:
        return "pending"
    if item.status == Status.PASSED:
        return "unchecked" if item.unchecked and not item.score else "passed"
    return "partial" if item.score else "unwritten" if _is_stub(item) else "failed"


def _is_stub(exercise: ExerciseResult) -> bool:
    kinds = {item.error and item.error.kind for item in evidence_of(exercise)}
    return kinds == {"NotImplementedError"}


@cache
def label(kind: str) -> Text:
    return {
        "passed": say("Passed"),
        "failed": say("Failed"),
        "partial": say("Partly right"),
        "missing": say("No answer found"),
        "unwritten": say("Not written yet"),
        "pending": say("Awaits marking"),
        "unchecked": say("Not checked here"),
        "grader_error": say("Not graded"),
        "unreadable": say("Not graded"),
    }[kind]


def marks(item: TestResult | ExerciseResult | Result) -> str:
    score = earned(item)
    return score if score == "?" and not item.max_score else f"{score} / {rounded(item.max_score)}"


def earned(item: TestResult | ExerciseResult | Result) -> str:
    """The score, or a question mark where nothing is judged yet and a 0 would mislead."""
    if score := item.score:
        return str(rounded(score))
    parts = item.exercises if isinstance(item, Result) else (item,)
    kinds = {outcome(part) for part in parts}
    return "?" if "grader_error" in kinds or (kinds and kinds <= {"pending", "unchecked"}) else "0"


def verdict(test: TestResult, language: str) -> tuple[str, str, bool, str, str]:
    """All that a test's row shows: its outcome, title, secrecy, breached limit and marks."""
    title, limit = localize(test.title, language), localize(test.limit or "", language)
    return outcome(test), title, test.hidden, limit, marks(test)


def caveats(result: Result) -> list[Text]:
    """Why the total is not the last word."""
    sentences = []
    if any(exercise.status == Status.GRADER_ERROR for exercise in result.exercises):
        sentences.append(
            say(
                "A fault in the grader or the course left some work ungraded. "
                "This is not a zero, and not your doing. Try again, or tell your instructor."
            )
        )
    if result.unchecked:
        sentences.append(
            say(
                "Points still unchecked: {points}. "
                "Only your instructor has the tests or answers for them.",
                points=rounded(result.unchecked),
            )
        )
    tests = (test for exercise in result.exercises for test in exercise.tests)
    if pending := total(test.max_score for test in tests if test.pending):
        sentences.append(say("Points that await marking: {points}.", points=rounded(pending)))
    return sentences
