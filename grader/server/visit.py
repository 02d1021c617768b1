"""A request that the gate has let through, and the ways to answer it."""

import hashlib
import secrets
from datetime import UTC, datetime
from functools import cache
from urllib.parse import quote, urlencode

import msgspec
from msgspec import Struct, field
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from grader.classroom.marks.register import Register
from grader.classroom.records import Attempt
from grader.errors import InputError
from grader.language import LANGUAGES, Text, say
from grader.report.html import environment, script, script_source
from grader.report.plain import printable
from grader.server.accounts import Account, Role
from grader.server.desk import Desk
from grader.server.site import Site

SCRIPT = "server/site.js"


class Refusal(InputError):
    def __init__(self, status: int, message: Text) -> None:
        super().__init__(message)
        self.status = status


def not_found() -> Refusal:
    """Also for what is someone else's, so that its existence does not show."""
    return Refusal(404, say("There is no such page, or it is not yours."))


class Visit(Struct):
    site: Site
    request: Request
    account: Account | None = None
    form: FormData = field(default_factory=FormData)
    body: bytes = b""
    arrival: datetime = field(default_factory=lambda: datetime.now(UTC))  # of its last byte
    may_wait: bool = True

    @property
    def name(self) -> str:
        assert self.account
        return self.account.name

    @property
    def is_instructor(self) -> bool:
        return bool(self.account and self.account.role is Role.INSTRUCTOR)

    @property
    def is_secure(self) -> bool:
        return bool(self.request.scope["scheme"] == "https")

    @property
    def cookie(self) -> str:
        """Browsers share cookies among ports, and let no other host set a `__Host-` one."""
        port = self.request.headers.get("host", "").rpartition(":")[2]
        return f"{'__Host-' * self.is_secure}fairgrade{port if port.isdecimal() else ''}"

    @property
    def session(self) -> str:
        return self.request.cookies.get(self.cookie, "")

    @property
    def csrf(self) -> str:
        return hashlib.sha256(f"form {self.session}".encode(errors="replace")).hexdigest()

    @property
    def language(self) -> str:
        asked = self.request.headers.get("accept-language", "").lower().split(",")
        wishes = [self.query("lang"), self.request.cookies.get("lang")]
        wishes += [wish.strip()[:2] for wish in asked]
        return next((wish for wish in wishes if wish and wish in LANGUAGES), self.site.language)

    def query(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def field(self, name: str) -> str:
        return next(iter(self.fields(name)), "")

    def fields(self, name: str) -> list[str]:
        return [v.replace("\r\n", "\n") for v in self.form.getlist(name) if isinstance(v, str)]

    def register(self, assignment: str | None = None) -> Register:
        course, name = self.site.course, assignment or self.request.path_params["assignment"]
        if name not in course.assignments:
            raise not_found()
        return Register(self.site.store, course, name)

    def desk(self, assignment: str | None = None, student: str | None = None) -> Desk:
        site, register = self.site, self.register(assignment)
        return Desk(site.store, site.grading, register, student or self.name, self.arrival)

    def attempt(self) -> tuple[Attempt, Desk]:
        """The attempt that the address names, for its student or an instructor."""
        number = self.request.path_params["attempt"]
        attempt = self.site.store.attempt(int(number)) if is_number(number) else None
        if not attempt or not (self.is_instructor or attempt.student == self.name):
            raise not_found()
        return attempt, self.desk(attempt.assignment, attempt.student)

    @property
    def context(self) -> dict[str, object]:
        """What every template of the server gets."""
        other = {**self.request.query_params, "lang": "en" if self.language == "zh" else "zh"}
        return {
            "visit": self,
            "course": self.site.course,
            "address": address,
            "other_language": f"?{urlencode(other)}",
            "key": secrets.token_hex(16),
            "site_script": script(SCRIPT),
            "policy": policy(),
        }

    def page(self, template: str, status: int = 200, **context: object) -> Response:
        page = environment(self.language).get_template(f"server/{template}.html")
        return HTMLResponse(printable(page.render(self.context | context)), status)


def is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 16


def address(*parts: object, **query: object) -> str:
    path = "".join(f"/{quote(str(part))}" for part in parts) or "/"
    return f"{path}?{urlencode(query)}" if query else path


def redirect(*parts: object, **query: object) -> Response:
    return RedirectResponse(address(*parts, **query), 303)


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def download(name: str, content: bytes) -> Response:
    """Never shown in the browser, whatever it holds."""
    spelled = quote(name.rpartition("/")[2], safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{spelled}"}
    return Response(content, headers=headers, media_type="application/octet-stream")


@cache
def policy(*scripts: str) -> str:
    """A page may run only our own scripts, and load nothing."""
    return (
        f"default-src 'none'; script-src {' '.join(map(script_source, (SCRIPT, *scripts)))}; "
        "style-src 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none'; "
        "form-action 'self'"
    )
