"""What a report says about a result, shared by the page and the terminal."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate

from grader.language import Text, say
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
    "pending": "…",
    "unchecked": "?",
    "grader_error": "!",
    "unreadable": "!",
}


@dataclass(frozen=True)
class Finding:
    """Tests that ended the same way for the same reason, and the evidence of the first."""

    tests: tuple[TestResult, ...]
    evidence: Evidence | None


def findings(exercise: ExerciseResult) -> list[Finding]:
    """Every test once: a quiz in its own order, an exercise with what failed first."""
    groups: dict[object, list[TestResult]] = {}
    tests = exercise.tests if exercise.is_quiz else sorted(exercise.tests, key=lambda t: t.passed)
    for number, test in enumerate(tests):
        error = test.evidence and not test.passed and test.evidence.error
        groups.setdefault(identity(error) if error else number, []).append(test)
    return [Finding(tuple(group), group[0].evidence) for group in groups.values()]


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


def awaited(*exercises: ExerciseResult) -> Fraction:
    return total(test.max_score for item in exercises for test in item.tests if test.pending)


def outcome(item: TestResult | ExerciseResult) -> str:
    """A key of SIGNS. Points that nobody has judged yet are not shown as lost."""
    if isinstance(item, TestResult):
        if item.pending:
            return "pending"
        return "passed" if item.passed else "partial" if item.score else "failed"
    if item.status in (Status.MISSING, Status.GRADER_ERROR):
        return item.status
    if awaited(item) and all(test.passed or test.pending for test in item.tests):
        return "pending"
    if item.status == Status.PASSED:
        return "unchecked" if item.unchecked and not item.score else "passed"
    return "partial" if item.score else "failed"


@cache
def label(kind: str) -> Text:
    return {
        "passed": say("Passed"),
        "failed": say("Failed"),
        "partial": say("Partly right"),
        "missing": say("No answer found"),
        "pending": say("Awaits marking"),
        "unchecked": say("Not checked here"),
        "grader_error": say("Not graded"),
        "unreadable": say("Not graded"),
    }[kind]


def marks(item: TestResult | ExerciseResult | Result) -> str:
    return f"{earned(item)} / {rounded(item.max_score)}"


def earned(item: TestResult | ExerciseResult | Result) -> str:
    """The score, or a question mark where nothing is judged yet and a 0 would mislead."""
    parts = item.exercises if isinstance(item, Result) else (item,)
    kinds = {outcome(part) for part in parts}
    is_open = "grader_error" in kinds or (kinds and kinds <= {"pending", "unchecked"})
    return "?" if is_open and not item.score else str(rounded(item.score))


def caveats(result: Result) -> list[Text]:
    """Why the total is not the last word."""
    broken = [item for item in result.exercises if item.status == Status.GRADER_ERROR]
    sentences = []
    if broken:
        sentences.append(
            say(
                "Points not graded because of a fault in the grader or the course: {points}. "
                "This is not a zero, and not your doing. Try again, or tell your instructor.",
                points=rounded(total(item.max_score - item.score for item in broken)),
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
    if pending := awaited(*result.exercises):
        sentences.append(say("Points that await marking: {points}.", points=rounded(pending)))
    return sentences
