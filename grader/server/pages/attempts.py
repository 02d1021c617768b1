"""One attempt, for its student or an instructor."""

from concurrent.futures import Future

from markupsafe import Markup
from starlette.responses import Response

from grader.server.rendering import render
from grader.server.visit import Visit, download, not_found

# Beside the cleaning of its HTML: the page has no origin, runs nothing and loads nothing.
INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; sandbox"


def report(visit: Visit) -> Response | Future[None]:
    attempt, desk = visit.attempt()
    if visit.is_instructor:
        found = desk.full_report(attempt) or visit.site.grading.ask(attempt)
    else:
        found = desk.report(attempt)
    if isinstance(found, Future) and visit.may_wait:
        return found
    shown = None if isinstance(found, Future) else found
    receipt = desk.receipt(attempt)
    return visit.page("attempt", desk=desk, attempt=attempt, receipt=receipt, report=shown)


def file(visit: Visit) -> Response:
    return download(visit.query("name"), _content(visit))


def view(visit: Visit) -> Response:
    body = render(_content(visit))
    attempt, _ = visit.attempt()
    response = visit.page("file", attempt=attempt, name=visit.query("name"), body=Markup(body))
    response.headers["Content-Security-Policy"] = INERT
    return response


def _content(visit: Visit) -> bytes:
    attempt, _ = visit.attempt()
    content = visit.site.store.files(attempt.id).get(visit.query("name"))
    if content is None:
        raise not_found()
    return content
