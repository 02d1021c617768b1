"""A student's result as it counts: with manual marks, the late penalty and comments."""

from datetime import datetime

from msgspec.structs import replace

from grader.classroom.marks.policy import Standing, State, deadline
from grader.classroom.marks.register import Register
from grader.classroom.records import Entry, Kind
from grader.course import Assignment
from grader.language import Text, say
from grader.points import ZERO, exact, rounded, total
from grader.result import ExerciseResult, Result, Status, TestResult


def student_page(
    register: Register,
    standing: Standing,
    language: str,
    raw: Result | None = None,
    sealed_until: datetime | None = None,
) -> str:
    """`raw` is the result of the attempt that counts, where the caller has it at hand."""
    from grader.report.html import render_page

    if raw is None and standing.counted and standing.state is not State.UNGRADED:
        raw = register.book.result(standing.counted.id)
    result = marked(raw, standing) if raw else Result(files=())
    if sealed_until:
        time = register.rules.show(sealed_until)
        result = replace(result, exercises=tuple(_sealed(item, time) for item in result.exercises))
    return render_page(
        result,
        language,
        course_title=register.course.title,
        student=standing.label,
        remarks=remarks(register, standing),
        final_score=standing.total,
    )


def _sealed(item: ExerciseResult, time: str) -> ExerciseResult:
    """The marks for a graded quiz's questions tell its key, so only their sum is shown."""
    secret = [test for test in item.tests if test.hidden and item.is_quiz]
    if not secret:
        return item
    line = TestResult(
        id="",
        title=say("Your answers. The mark for each is shown after {time}.", time=time),
        score=total(test.score for test in secret),
        max_score=total(test.max_score for test in secret),
        passed=all(test.passed for test in secret),
        hidden=True,
    )
    return replace(item, tests=(line, *(test for test in item.tests if not test.hidden)))


def marked(raw: Result, standing: Standing) -> Result:
    """The result of the attempt that counts, with the instructor's marks in their places."""
    if not standing.decisions.of_kind(Kind.MARK):
        return raw
    return replace(raw, exercises=tuple(_marked_item(item, standing) for item in raw.exercises))


def _marked_item(item: ExerciseResult, standing: Standing) -> ExerciseResult:
    [scores] = (scores for scores in standing.items if scores.id == item.id)
    override = standing.decisions.mark(item.id)
    tests = []
    for test, score in zip(item.tests, scores.tests, strict=True):
        mark = standing.decisions.test_mark(item.id, score)
        if mark is None and override is not None:
            test = replace(test, pending=False)
        elif mark is not None and (test.pending or mark != test.score):
            test = replace(test, score=mark, passed=mark == test.max_score, pending=False)
        tests.append(test)
    changed = replace(item, tests=tuple(tests))
    if override is not None:
        title, gain = say("Adjusted by your instructor"), override - changed.score
        line = TestResult(id="", title=title, score=gain, max_score=ZERO, passed=gain >= 0)
        changed = replace(changed, tests=(*tests, line), unchecked=ZERO)
    elif changed == item or item.status is Status.GRADER_ERROR:
        return item
    full = changed.score >= item.max_score
    return replace(changed, status=Status.PASSED if full else Status.FAILED)


def remarks(register: Register, standing: Standing) -> list[Text]:
    """What explains the final mark, and the instructor's comments."""
    rules, found = register.rules, []
    arrival = rules.show(standing.received) if standing.received else ""
    due = deadline(rules, standing.decisions)
    if standing.state is State.UNGRADED:
        found.append(say("This work has not been graded yet."))
    elif standing.state is State.CLOSED:
        found.append(say("This arrived at {time}, after the assignment closed.", time=arrival))
    elif standing.late and arrival and due:
        found.append(
            say("This arrived at {time} and was due {due}.", time=arrival, due=rules.show(due))
        )
    elif standing.late:
        found.append(say("This was handed in late."))
    if standing.penalty:
        found.append(say("Late penalty: {percent}%.", percent=rounded(standing.penalty)))
    if standing.counted and len(standing.attempts) > 1:
        number = [attempt.id for attempt in standing.attempts].index(standing.counted.id) + 1
        found.append(say("Attempt {n} of {count} counts.", n=number, count=len(standing.attempts)))
    if standing.decisions.mark("") is not None:
        found.append(say("Your instructor set the total."))
    return found + [say("Comment: {words}", words=words) for words in comments(standing)]


def comments(standing: Standing) -> list[str]:
    entries = standing.decisions.of_kind(Kind.COMMENT)
    return [f"({e.target}) {e.value}" if e.target else str(e.value) for e in entries]


def describe(entry: Entry, rules: Assignment) -> Text:
    """A line of the history."""
    value: Text = entry.value or say("withdrawn")
    if entry.value and entry.kind is Kind.MARK:
        value = str(rounded(exact(entry.value)))
    elif entry.value and entry.kind in (Kind.EXTENSION, Kind.RECEIVED):
        value = rules.show(datetime.fromisoformat(entry.value))
    subject = f"{rules.show(entry.at)}  {entry.student}  {entry.kind} {entry.target}".rstrip()
    signed = ": ".join(filter(None, (entry.author, entry.reason)))
    return say("{subject}: {value}  ({signed})", subject=subject, value=value, signed=signed or "?")
