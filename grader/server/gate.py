"""What every request passes before its page: who asks, from where, how often and with how much."""

import asyncio
import hmac
import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message

from grader.client.protocol import API, MOST_BYTES, MOST_FILES, Problem, too_large
from grader.errors import FairgradeError, InputError
from grader.extract.files import MEGABYTE
from grader.language import LANGUAGES, Text, say
from grader.server.accounts import Account, Role
from grader.server.site import Site
from grader.server.visit import Refusal, Visit, as_json, policy, redirect

REQUESTS_A_MINUTE = 600
UPLOADS_A_MINUTE = 60
FORM_BYTES = 4 * MEGABYTE
STRANGER_BYTES = 4096
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

log = logging.getLogger(__name__)


class Door(Struct, frozen=True):
    """A route. While `visit.may_wait`, its page may return a future, to be run again after it."""

    method: str
    path: str
    roles: tuple[Role, ...] | None  # None lets in anyone
    page: Callable[[Visit], Response | Future[None]]
    takes_files: bool = False

    @property
    def is_api(self) -> bool:
        return self.path.startswith(API)


class Rate:
    """Counted for each account, never for an address, which a whole class may share."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: dict[Account, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def allows(self, account: Account) -> bool:
        times, now = self._times[account], time.monotonic()
        if len(times) == self._most and now - times[0] < 60:
            return False
        times.append(now)
        return True


class Body:
    """Counts a request's bytes as they arrive, whatever its headers claim."""

    def __init__(self, request: Request) -> None:
        self._receive = request.receive
        self.room = STRANGER_BYTES
        self.is_over = False

    async def receive(self) -> Message:
        message = await self._receive()
        self.room -= len(message.get("body", b""))
        self.is_over = not message.get("more_body")
        if self.room < 0:
            raise Refusal(413, too_large())
        return message

    async def discard(self) -> None:
        """A client that is still sending would see a broken connection instead of the refusal."""
        self.room = 4 * MOST_BYTES
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(30):
                while not self.is_over:
                    await self.receive()


class Gate:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._requests, self._uploads = Rate(REQUESTS_A_MINUTE), Rate(UPLOADS_A_MINUTE)

    async def answer(self, door: Door, request: Request) -> Response:
        body = Body(request)
        visit = Visit(self._site, Request(request.scope, body.receive))
        try:
            await self._admit(door, visit)
            await _read(door, visit, body)
            response = await _run(door, visit)
        except ClientDisconnect:
            response = Response(status_code=400)
        except Exception as error:
            await body.discard()
            response = _refuse(door, visit, *_explained(error))
        finally:
            await visit.request.close()
        response.headers.update(HEADERS)
        response.headers.setdefault("Content-Security-Policy", policy())
        if visit.query("lang") in LANGUAGES:
            response.set_cookie("lang", visit.language, max_age=365 * 24 * 3600)
        return response

    async def _admit(self, door: Door, visit: Visit) -> None:
        accounts, headers = self._site.accounts, visit.request.headers
        if door.is_api:  # never by cookie, so no other site can make the call
            token = headers.get("authorization", "").removeprefix("Bearer ")
            visit.account = await run_in_threadpool(accounts.by_token, token)
        elif visit.session:
            visit.account = await run_in_threadpool(accounts.by_session, visit.session)
        if door.method == "POST" and _is_from_elsewhere(visit.request):
            raise Refusal(403, say("This form was sent from another site, so nothing was done."))
        if door.roles is None:
            return
        if not visit.account:
            raise Refusal(401, unknown_token() if door.is_api else _signed_out())
        if visit.account.role not in door.roles:
            if visit.is_instructor:
                raise Refusal(403, say("This is for students. To try it, invite a test student."))
            raise Refusal(403, say("This is for instructors."))
        if not self._requests.allows(visit.account):
            raise _too_often(REQUESTS_A_MINUTE)
        if door.takes_files and not self._uploads.allows(visit.account):
            raise _too_often(UPLOADS_A_MINUTE)


def unknown_token() -> Text:
    return say("This token is unknown here, or was revoked. Ask your instructor for a new one.")


def _signed_out() -> Text:
    return say("You are signed out, so nothing was saved. Sign in, and try again.")


def _too_often(most: int) -> Refusal:
    return Refusal(429, say("That is more than {most} in a minute. Wait a little.", most=most))


def _is_from_elsewhere(request: Request) -> bool:
    """The sign-in form has no session to tie a secret to, so it relies on this alone."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return bool(origin and origin.partition("://")[2] != request.headers.get("host"))


async def _read(door: Door, visit: Visit, body: Body) -> None:
    if door.method != "POST":
        return
    if door.roles is not None:
        body.room = MOST_BYTES + MEGABYTE if door.takes_files else FORM_BYTES
    if door.is_api:
        visit.body = await visit.request.body()
    else:
        visit.form = await visit.request.form(max_files=MOST_FILES * door.takes_files)
        sent = visit.field("csrf").encode(errors="replace")
        if door.roles is not None and not hmac.compare_digest(sent, visit.csrf.encode()):
            raise Refusal(403, say("This form is out of date. Reload its page, and try again."))
    visit.arrival = datetime.now(UTC)


async def _run(door: Door, visit: Visit) -> Response:
    """Pages use the disk, so they run in threads. Waiting for a result holds no thread."""
    until = time.monotonic() + (10 if door.is_api else 2.5)
    while isinstance(outcome := await run_in_threadpool(door.page, visit), Future):
        await asyncio.wait([asyncio.wrap_future(outcome)], timeout=until - time.monotonic())
        visit.may_wait = outcome.done() and time.monotonic() < until
    return outcome


def _explained(error: Exception) -> tuple[int, Text]:
    if isinstance(error, InputError):
        return error.status if isinstance(error, Refusal) else 400, error.message
    if isinstance(error, HTTPException):
        return 400, say("The form could not be read: {reason}", reason=error.detail)
    # The cause may quote a key or a hidden test, so only the log has it.
    log.error("%s", error, exc_info=None if isinstance(error, FairgradeError) else error)
    return 500, say(
        "The server failed, through no fault of yours. Work is handed in only if it has a receipt. "
        "Try again, or tell your instructor, who has the server's log."
    )


def _refuse(door: Door, visit: Visit, status: int, message: Text) -> Response:
    if door.is_api:
        return as_json(Problem(message), status)
    if status == 401 and door.method == "GET":
        return redirect("signin")
    return visit.page("refusal", status, message=message)
