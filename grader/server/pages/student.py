"""A student's assignments."""

from starlette.datastructures import UploadFile
from starlette.responses import Response

from grader.client.protocol import MOST_BYTES, too_large
from grader.errors import InputError
from grader.language import say
from grader.quiz import load_quiz
from grader.server.desk import Desk
from grader.server.visit import Refusal, Visit, download, redirect


def home(visit: Visit) -> Response:
    return visit.page("home", desks=[visit.desk(name) for name in visit.site.course.assignments])


def assignment(visit: Visit) -> Response:
    desk = opened(visit)
    quizzes = [load_quiz(desk.register.course, id) for id in desk.rules.quizzes]
    return visit.page(
        "assignment", desk=desk, quizzes=quizzes, most_bytes=MOST_BYTES, too_large=too_large()
    )


def upload(visit: Visit) -> Response:
    desk, files = opened(visit), uploaded(visit)
    return redirect("attempts", desk.hand_in(files, visit.field("key")).id)


def starter(visit: Visit) -> Response:
    name = (visit.register() if visit.is_instructor else opened(visit).register).assignment
    return download(f"{name}.ipynb", visit.site.grading.edition.starter(name, visit.language))


def opened(visit: Visit) -> Desk:
    desk = visit.desk()
    if not desk.has_opened:
        raise Refusal(403, desk.obstacle or "")
    return desk


def uploaded(visit: Visit) -> dict[str, bytes]:
    parts = [part for part in visit.form.getlist("files") if isinstance(part, UploadFile)]
    named = [(part.filename, part.file.read()) for part in parts if part.filename]
    if len(dict(named)) < len(named):
        raise InputError(say("Two of these files have the same name. Rename one."))
    return dict(named)
