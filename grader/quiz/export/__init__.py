"""A quiz as a question bank for Moodle or Canvas."""

from collections.abc import Iterator
from pathlib import Path

from grader.course import Course
from grader.errors import InputError
from grader.language import Text, localize, say
from grader.quiz.export import gift, moodle, qti
from grader.quiz.export.items import Item, item_of
from grader.quiz.loading import key_path, load_keys, load_quiz
from grader.quiz.model import Kind, Question
from grader.quiz.variants import view_of

WRITERS = {"moodle-xml": moodle.write, "gift": gift.write, "qti": qti.write}


def export_quiz(course: Course, id: str, format: str, out: Path, language: str) -> list[Text]:
    """Write the file `out`, and name what it could not hold."""
    quiz = load_quiz(course, id)
    if (keys := load_keys(course, quiz)) is None:
        raise InputError(
            say("An export needs the key, and {path} is missing.", path=key_path(course, quiz))
        )
    items, losses = [], []
    for question in quiz.questions:
        item = item_of(quiz, view_of(quiz, question, ""), keys[question.id], language)
        if obstacle := _obstacle(item, format):
            losses.append(say("`{id}` is left out: {reason}", id=item.id, reason=obstacle))
        else:
            items.append(item)
            losses += _changes(item, question, format)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(WRITERS[format](quiz.id, localize(quiz.title, language), items))
    return losses


def _obstacle(item: Item, format: str) -> Text | None:
    """Why the LMS would ask or mark this question wrongly."""
    if item.kind in (Kind.EXPRESSION, Kind.ORDERING):
        return say("this format has no `{kind}` questions.", kind=item.kind)
    if item.case_sensitive and format != "moodle-xml":
        return say("this format ignores letter case.")
    if item.pictures and format == "gift":
        return say("this format holds no pictures.")
    if format == "gift" and not gift.can_spell(item):
        return say("this format cannot hold `->` in an answer.")
    if format != "qti" and any(0 < abs(r.credit) < 0.1 for r in item.responses):
        return say("Moodle cannot share marks among more than ten options.")
    return None


def _changes(item: Item, question: Question, format: str) -> Iterator[Text]:
    if question.parameters:
        yield say("`{id}` is written with one set of values, the same for everyone.", id=item.id)
    if question.pool:
        yield say("`{id}` loses its pool, `{pool}`.", id=item.id, pool=question.pool)
    if question.last and format == "gift":
        yield say("`{id}` may be shuffled: turn that off, or its last options move.", id=item.id)
    elif question.last:
        yield say("`{id}` is shown in one order, to keep its last options last.", id=item.id)
    right = sum(response.credit > 0 for response in item.responses)
    wrong = len(item.responses) - right
    if format == "qti" and item.kind is Kind.MULTIPLE and wrong not in (0, right):
        yield say(
            "`{id}` loses 1/{right} of its points for a wrong tick in Canvas, and 1/{wrong} here.",
            id=item.id,
            right=right,
            wrong=wrong,
        )
    if format == "gift" and item.points != 1:
        yield say("`{id}` loses its points: set them to {n}.", id=item.id, n=f"{item.points:g}")
