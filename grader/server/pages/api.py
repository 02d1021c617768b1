"""The two calls of `grade submit`."""

from concurrent.futures import Future
from functools import partial

import msgspec
from msgspec.structs import replace
from starlette.responses import Response

from grader.classroom.intake.choice import choose_assignment
from grader.classroom.intake.hand_ins import Delivery, HandIn, is_code
from grader.classroom.intake.sources import SourceFile
from grader.client.protocol import Reply, Upload
from grader.errors import InputError
from grader.language import Text, say
from grader.points import rounded
from grader.result import dump_result
from grader.server.visit import Visit, as_json

UNGRADED = msgspec.Raw(b"null")


def upload(visit: Visit) -> Response:
    try:
        sent = msgspec.msgpack.decode(visit.body, type=Upload)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(say("The upload could not be read: {reason}", reason=error)) from None
    name = sent.assignment or _intended(visit, sent.files)
    visit.site.course.assignment(name)  # says which there are
    desk = visit.desk(name)
    attempt = desk.hand_in(sent.files, sent.key)
    return as_json(Reply(desk.receipt(attempt), [], UNGRADED), 202)


def result(visit: Visit) -> Response | Future[None]:
    attempt, desk = visit.attempt()
    report = desk.report(attempt)
    if isinstance(report, Future):
        return report if visit.may_wait else as_json(Reply(desk.receipt(attempt), [], UNGRADED))
    remarks: list[Text] = list(report.remarks)
    if report.final_score is not None and report.final_score != report.result.score:
        remarks.append(say("Final mark: {mark}", mark=rounded(report.final_score)))
    if desk.attempts_left is not None:
        remarks.append(say("Attempts left: {count}", count=desk.attempts_left))
    return as_json(Reply(desk.receipt(attempt), remarks, msgspec.Raw(dump_result(report.result))))


def _intended(visit: Visit, files: dict[str, bytes]) -> str:
    """The assignment that the work answers. In doubt, the one that still takes work."""
    course = visit.site.course
    if len(course.assignments) == 1:
        return next(iter(course.assignments))
    desks = {name: visit.desk(name) for name in course.assignments}
    opened = {name: desk.rules for name, desk in desks.items() if desk.has_opened}
    sources = [
        (name, SourceFile(name, len(data), partial(bytes, data)))
        for name, data in files.items()
        if is_code(name)
    ]
    return choose_assignment(
        replace(course, assignments=opened or course.assignments),
        Delivery("", [HandIn((), None, False, sources)], []),
        [name for name in opened if not desks[name].has_closed],
    )
