"""Signing in and out, and the first page."""

from starlette.responses import Response

from grader.server.accounts import SESSION_SECONDS
from grader.server.gate import unknown_token
from grader.server.pages import instructor, student
from grader.server.visit import Visit, not_found, redirect


def sign_in_page(visit: Visit) -> Response:
    return visit.page("signin")


def sign_in(visit: Visit) -> Response:
    accounts, token = visit.site.accounts, visit.field("token").rpartition("#")[2].strip()
    if not accounts.by_token(token):
        return visit.page("signin", 401, problem=unknown_token())
    accounts.sign_out(visit.session)
    response = redirect()
    response.set_cookie(
        visit.cookie,
        accounts.sign_in(token),
        max_age=SESSION_SECONDS if visit.field("stay") else None,
        secure=visit.is_secure,
        httponly=True,
    )
    return response


def sign_out(visit: Visit) -> Response:
    visit.site.accounts.sign_out(visit.session)
    response = redirect("signin")
    response.delete_cookie(visit.cookie, secure=visit.is_secure)
    return response


def home(visit: Visit) -> Response:
    return instructor.home(visit) if visit.is_instructor else student.home(visit)


def nowhere(visit: Visit) -> Response:
    raise not_found()
