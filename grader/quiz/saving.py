"""The two forms in which answers are handed in, and finding them in a submission.

Code holds `identify("s001")` and `answer("quiz", "question", value)` calls, which are read and
never run. A widget saves the same as a notebook output of type SAVED_ANSWER.
"""

import re
import time
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from grader.errors import GraderError
from grader.extract.model import Submission
from grader.extract.work import Work
from grader.language import say
from grader.quiz.answers import is_blank
from grader.quiz.model import Answer
from grader.quiz.variants import plain_id
from grader.result import Location, Note

FORMAT = 1
IMPORT = "from grader.notebook import answer, identify"


class Saved(Struct, frozen=True, kw_only=True):
    format: int
    quiz: str
    question: str
    student: str = ""
    value: object = None
    time: float = 0


class Given(Struct, frozen=True):
    value: object  # as it was found
    student: str | None  # the id that drew the question; None if the code names none
    where: Location | None = None


def saved_answer(quiz: str, question: str, value: object, student: str) -> dict[str, object]:
    """The payload of a SAVED_ANSWER output. A value of None withdraws the answer."""
    saved = Saved(
        format=FORMAT, quiz=quiz, question=question, student=student, value=value, time=time.time()
    )
    return msgspec.structs.asdict(saved)


def opening_code(student: str) -> str:
    return f"{IMPORT}\n\nidentify({student!r})\n"


def answer_code(quiz: str, question: str, value: Answer) -> str:
    return f"answer({quiz!r}, {question!r}, {value!r})\n"


def find_answers(
    quiz: str, submission: Submission, work: Work
) -> tuple[dict[str, Given], list[Note]]:
    """The answer to each question: the last in code, or else the newest that a widget saved."""
    newest = {saved.question: saved for saved in _saved(quiz, submission)}
    widgets = {
        question: Given(saved.value, plain_id(saved.student))
        for question, saved in newest.items()
        if not is_blank(saved.value)
    }
    notes: list[Note] = []
    code = dict(_coded(quiz, work, notes)) if submission.mentions(quiz) else {}
    for question, given in code.items():
        if question in widgets and str(widgets[question].value) != str(given.value):
            message = say(
                "`{id}` has one answer in code and another in a widget. The code counts.",
                id=question,
            )
            notes.append(Note(message=message, where=given.where))
    return widgets | code, notes


def _saved(quiz: str, submission: Submission) -> list[Saved]:
    found = []
    for payload in (p for document in submission.documents for p in document.saved_answers):
        if not isinstance(payload, dict) or payload.get("quiz") != quiz:
            continue
        if isinstance(version := payload.get("format"), int) and version > FORMAT:
            raise GraderError(say("A newer Fairgrade saved these answers. Upgrade Fairgrade."))
        try:
            found.append(msgspec.convert(payload, Saved))
        except (msgspec.ValidationError, UnicodeError):
            continue  # no widget wrote it
    return sorted(found, key=lambda saved: saved.time)


def _coded(quiz: str, work: Work, notes: list[Note]) -> Iterator[tuple[str, Given]]:
    students = _students(work)
    anyone = next(reversed(students.values()), None)
    for where, arguments, keywords in work.literal_calls("answer"):
        call = dict(zip(("quiz", "question", "value"), arguments or (), strict=False)) | keywords
        question, value = call.get("question"), call.get("value")
        is_whole = isinstance(question, str) and "value" in call and len(arguments or ()) <= 3
        if call.get("quiz") == quiz and is_whole:
            if not is_blank(value):
                yield str(question), Given(value, students.get(where.file, anyone), where)
        elif call.get("quiz") == quiz or (arguments is None and _may_be_for(quiz, where)):
            message = say(
                "This answer cannot be read, since answers are not run. Write the quiz, the "
                'question and one plain value, as in `answer("{quiz}", "question", "1/3")`.',
                quiz=quiz,
            )
            notes.append(Note(message=message, where=where))


def _may_be_for(quiz: str, call: Location) -> bool:
    named = re.search(r"[(=] *['\"](\w+)", call.text)
    return not named or named[1] == quiz


def _students(work: Work) -> dict[str, str]:
    """The last id that each file gives."""
    students = {}
    for where, arguments, keywords in work.literal_calls("identify"):
        match [*(arguments or ()), *keywords.values()]:
            case [str(student)]:
                students[where.file] = plain_id(student)
            case [int(number)] if number.bit_length() < 200:
                students[where.file] = str(number)
    return students
