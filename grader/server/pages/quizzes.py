"""A quiz in the browser, drawn for the signed-in student. A graded `Paper` never reads its key."""

import msgspec
from msgspec import Struct
from starlette.responses import Response

from grader.errors import InputError
from grader.language import Text, say
from grader.quiz import Kind
from grader.quiz.answers import MAX_ESSAY, is_blank
from grader.quiz.paper import Feedback, Paper
from grader.quiz.saving import Saved, saved_answer
from grader.quiz.variants import View
from grader.report.terminal import readable
from grader.server.desk import Desk
from grader.server.pages.student import opened
from grader.server.visit import Visit, not_found, redirect


class Question(Struct, frozen=True):
    view: View
    value: object
    feedback: Feedback | None = None
    problem: Text | None = None  # why the answer cannot be read


def show(visit: Visit) -> Response:
    desk, paper = _paper(visit)
    return _page(visit, desk, paper, _saved(desk, paper))


def answer(visit: Visit) -> Response:
    """Answers are saved first, so that no refusal loses them."""
    desk, paper = _paper(visit)
    changed = visit.fields("changed") or paper.questions  # so an old tab undoes no newer answer
    values = {id: _given(visit, view) for id, view in paper.questions.items() if id in changed}
    with desk.store.transaction():
        before = _saved(desk, paper)
        for id, value in values.items():
            if value != before.get(id):
                saved = msgspec.convert(
                    saved_answer(paper.quiz.id, id, value, paper.student), Saved
                )
                desk.store.save_answer(desk.register.assignment, desk.student, saved)
    action = visit.field("action")
    if action == "autosave":
        return Response(status_code=204)
    if action != "hand_in":
        return _page(visit, desk, paper, values, checked=True)
    try:
        if any(_checked(paper, id, value).problem for id, value in values.items()):
            raise InputError(say("Some answers cannot be read. Mend or clear them, then hand in."))
        return redirect("attempts", desk.hand_in_answers(visit.field("key")).id)
    except InputError as error:
        return _page(visit, desk, paper, values, 400, problem=error.message)


def _paper(visit: Visit) -> tuple[Desk, Paper]:
    desk, quiz = opened(visit), visit.request.path_params["quiz"]
    if quiz not in desk.rules.quizzes:
        raise not_found()
    return desk, Paper(desk.register.course, quiz, desk.student)


def _saved(desk: Desk, paper: Paper) -> dict[str, object]:
    answers = desk.store.answers(desk.register.assignment, desk.student)
    return {saved.question: saved.value for saved in answers if saved.quiz == paper.quiz.id}


def _given(visit: Visit, view: View) -> object:
    most = 2 * MAX_ESSAY if view.kind is Kind.ESSAY else 5000  # enough to be told it is too long
    values = [value[:most] for value in visit.fields(f"q-{view.id}")[: len(view.options) or 1]]
    if not any(value.strip() for value in values):
        return None
    if view.kind is Kind.MATCHING:
        return {name: value for name, value in zip(view.options, values, strict=False) if value}
    return values if view.kind in (Kind.MULTIPLE, Kind.ORDERING) else values[0]


def _checked(paper: Paper, id: str, value: object) -> Question:
    view = paper.questions[id]
    try:
        return Question(view, value, None if is_blank(value) else paper.check(id, value))
    except InputError as error:
        return Question(view, value, problem=error.message)


def _page(
    visit: Visit,
    desk: Desk,
    paper: Paper,
    values: dict[str, object],
    status: int = 200,
    **context: object,
) -> Response:
    questions = [_checked(paper, id, values.get(id)) for id in paper.questions]
    context |= {"desk": desk, "paper": paper, "questions": questions, "readable": readable}
    return visit.page("quiz", status, **context)
