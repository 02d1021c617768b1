"""The client. A token goes only to the server that was named: encrypted, or on this machine."""

import http.client
import ipaddress
import secrets
import ssl
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import msgspec

from grader.client.protocol import (
    API,
    MOST_BYTES,
    TOKEN,
    Problem,
    Receipt,
    Reply,
    Upload,
    check_upload,
)
from grader.errors import FairgradeError, GraderError, InputError
from grader.language import Text, say
from grader.result import Result, load_result

TOKEN_VARIABLE = "FAIRGRADE_TOKEN"
SERVER_VARIABLE = "FAIRGRADE_SERVER"
PATIENCE_SECONDS = 60  # for a server that is restarting
FIRST_PATIENCE_SECONDS = 10  # for one that may not exist


class Connection:
    def __init__(self, server: str | None, token: str) -> None:
        """A personal link serves as the token, and names the server too."""
        link, _, self._token = token.strip().rpartition("#")
        if not TOKEN.fullmatch(self._token):
            raise InputError(say("That is not a token. Copy all of your token or personal link."))
        self._origin = origin(server or link)
        # With no handler for redirects, one is an answer like any other.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.HTTPHandler())
        if self._origin.startswith("https"):
            self._opener.add_handler(urllib.request.HTTPSHandler())
            self._opener.add_handler(urllib.request.ProxyHandler())

    def hand_in(
        self, files: dict[str, bytes], neighbours: dict[str, bytes], assignment: str | None
    ) -> Receipt:
        """Once this returns, the work is on the server's disk."""
        if sum(map(len, (neighbours | files).values())) > MOST_BYTES:
            neighbours = {name: code for name, code in neighbours.items() if name.endswith(".py")}
        check_upload(files := neighbours | files)
        body = msgspec.msgpack.encode(Upload(files, secrets.token_hex(16), assignment))
        advice = say("There is no receipt, so check the address and hand in again.")
        return self._persist("/attempts", body, advice).receipt

    def result(self, receipt: Receipt) -> tuple[Result, Reply]:
        path = f"/attempts/{receipt.attempt}"
        advice = say("Your work is handed in: see its result in a browser later.")
        while bytes((reply := self._persist(path, None, advice)).result) == b"null":
            time.sleep(0.1)
        return load_result(bytes(reply.result)), reply

    def _persist(self, path: str, body: bytes | None, advice: Text) -> Reply:
        waited, may_have_arrived = 0.0, body is None
        while True:
            start = time.monotonic()
            try:
                return self._call(path, body)
            except (OSError, http.client.HTTPException) as error:
                reason = error.reason if isinstance(error, urllib.error.URLError) else error
            may_have_arrived |= isinstance(reason, ConnectionResetError | BrokenPipeError)
            time.sleep(0.5)
            waited += time.monotonic() - start
            patience = PATIENCE_SECONDS if may_have_arrived else FIRST_PATIENCE_SECONDS
            if waited > patience or isinstance(reason, ssl.SSLCertVerificationError):
                facts = {"server": self._origin, "reason": reason, "advice": advice}
                raise GraderError(say("Cannot reach {server}: {reason}. {advice}", **facts))

    def _call(self, path: str, body: bytes | None) -> Reply:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/msgpack"}
        request = urllib.request.Request(self._origin + API + path, body, headers)
        with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
            status, content = response.status, response.read(4 * MOST_BYTES)
        if status in (502, 503, 504):  # a proxy's word for a server that is restarting
            raise ConnectionResetError(f"HTTP {status}")
        try:
            if status < 300:
                return msgspec.json.decode(content, type=Reply)
            kind: type[FairgradeError] = InputError if status < 500 else GraderError
            raise kind(msgspec.json.decode(content, type=Problem).error)
        except msgspec.DecodeError:
            message = say(
                "{server} gave an answer (HTTP {status}) that is not Fairgrade's. Use the exact "
                "address that your instructor gave: redirects are not followed.",
                server=self._origin,
                status=status,
            )
            raise InputError(message) from None


def acknowledgement(receipt: Receipt) -> list[Text]:
    opening = say(
        "Handed in for `{assignment}` as `{student}` at {time}. Receipt {number}.",
        assignment=receipt.assignment,
        student=receipt.student,
        time=receipt.received,
        number=receipt.attempt,
    )
    return [opening, *(f"  SHA-256 {digest}  {name}" for name, digest in receipt.sha256.items())]


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def origin(server: str) -> str:
    try:
        address = urlsplit(server.strip() if "://" in server else f"https://{server.strip()}")
        host, _ = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        host = ""
    if not host or " " in host or "@" in address.netloc or address.scheme not in ("http", "https"):
        raise InputError(say("Give the server's address, such as https://grades.example.edu."))
    if is_loopback(host):
        return f"{address.scheme if '://' in server else 'http'}://{address.netloc}"
    if address.scheme == "http":
        raise InputError(
            say("Anyone on the way could read a token sent over http://. Use an https:// address.")
        )
    return f"https://{address.netloc}"
