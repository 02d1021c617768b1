"""The class, one student, and an instructor's decisions."""

from collections import Counter

from starlette.responses import HTMLResponse, Response

from grader.classroom.records import Kind
from grader.classroom.reports.attention import state_titles
from grader.classroom.reports.overview import class_page
from grader.course.assignment import parse_moment
from grader.errors import FairgradeError
from grader.points import exact
from grader.quiz.identity import is_own
from grader.server.desk import Desk
from grader.server.visit import Refusal, Visit, address, is_number, not_found, policy, redirect


def home(visit: Visit) -> Response:
    store = visit.site.store
    registers = [visit.register(name) for name in visit.site.course.assignments]
    return visit.page(
        "dashboard",
        registers=registers,
        waiting=Counter(attempt.assignment for attempt in store.queue()),
        handed_in=store.senders(),
        enrolled=len(store.roster()),
        guarded=visit.site.grading.edition.guarded,
        store=store,
    )


def class_report(visit: Visit) -> Response:
    register, allowed = visit.register(), policy("class.js")
    context = visit.context | {"policy": allowed}

    def link(student: str) -> str:
        return address("students", register.assignment, id=student)

    page = class_page(register, visit.language, link, None, (), "server/class.html", **context)
    return HTMLResponse(page, headers={"Content-Security-Policy": allowed})


def student(visit: Visit) -> Response:
    desk = _desk(visit)
    ids = [(item.id, id) for item in desk.standing.items for id in item.drawn_for]
    return visit.page(
        "student",
        desk=desk,
        history=visit.site.store.history(desk.register.assignment, desk.student),
        most=desk.register.max_marks(),
        borrowed=[(quiz, id) for quiz, id in ids if not is_own(id, desk.student)],
        states=state_titles(),
        parse_moment=parse_moment,
        exact=exact,
    )


def decide(visit: Visit) -> Response:
    desk, kind = _desk(visit), visit.field("kind")
    if kind not in list(Kind):
        raise not_found()
    desk.register.decide(
        desk.student,
        Kind(kind),
        None if visit.field("withdraw") else visit.field("value"),
        target=visit.field("target"),
        attempt=int(visit.field("attempt")) if is_number(visit.field("attempt")) else None,
        alone=bool(visit.field("alone")),
        author=visit.name,
        reason=visit.field("reason"),
    )
    return redirect("students", desk.register.assignment, id=desk.student)


def release(visit: Visit) -> Response:
    visit.site.store.release(visit.register().assignment, released=bool(visit.field("released")))
    return redirect()


def regrade(visit: Visit) -> Response:
    try:
        visit.site.grading.reload()
    except FairgradeError as error:
        raise Refusal(409, error.message) from None
    return redirect(reloaded=1)


def _desk(visit: Visit) -> Desk:
    desk = visit.desk(student=visit.query("id"))
    if not (desk.standing.person or desk.standing.attempts):
        raise not_found()
    return desk
