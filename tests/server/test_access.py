import sqlite3
from contextlib import closing

import msgspec
import pytest

from grader.server.accounts import Role
from grader.server.app import DOORS
from tests.server.campus import RIGHT, User, text_of
from tests.support import grade

# The status for nobody, the wrong student, the right student and an instructor.
EXPECTED = {
    "GET /signin": (200, 200, 200, 200),
    "POST /signin": (401, 401, 401, 401),
    "GET /": (303, 200, 200, 200),
    "GET /assignments/mixed": (303, 200, 200, 403),
    "POST /assignments/mixed": (401, 400, 400, 403),
    "GET /starters/mixed": (303, 200, 200, 200),
    "GET /quizzes/terms/mixed": (303, 200, 200, 403),
    "POST /quizzes/terms/mixed": (401, 200, 200, 403),
    "GET /attempts/N": (303, 404, 200, 200),
    "GET /attempts/N/file": (303, 404, 200, 200),
    "GET /attempts/N/view": (303, 403, 403, 200),
    "POST /api/1/attempts": (401, 400, 400, 403),
    "GET /api/1/attempts/N": (401, 404, 200, 403),
    "GET /class/mixed": (303, 403, 403, 200),
    "GET /students/mixed": (303, 403, 403, 200),
    "POST /students/mixed": (401, 403, 403, 303),
    "GET /marking/mixed": (303, 403, 403, 200),
    "POST /marking/mixed": (401, 403, 403, 409),
    "GET /exports/mixed": (303, 403, 403, 200),
    "POST /exports/mixed": (401, 403, 403, 200),
    "POST /releases/mixed": (401, 403, 403, 303),
    "POST /regrade": (401, 403, 403, 303),
    "GET /solutions/double/double.py": (404, 404, 404, 404),
    "POST /signout": (401, 303, 303, 303),
}


def test_every_route_as_everyone(server, student, instructor):
    def spelled(door):
        path = door.path.replace(":path", "")
        elsewhere = "solutions/double/double.py"
        fields = {"assignment": "mixed", "quiz": "terms", "attempt": "N", "elsewhere": elsewhere}
        return f"{door.method} {path.format(**fields)}"

    assert set(map(spelled, DOORS)) == set(EXPECTED)
    number = student.grade(RIGHT.replace("x", "private"), "mixed")["receipt"]["attempt"]
    nobody, other = User(server.url), server.user().sign_in()
    query = {"id": student.name, "name": "work.py"}
    form = {"format": "csv", "kind": "comment", "value": "Good.", "released": "yes"}
    for route, statuses in EXPECTED.items():
        method, path = route.replace("/N", f"/{number}").split()
        for user, status in zip((nobody, other, student, instructor), statuses, strict=True):
            options = {"params": query, "headers": user.bearer}
            reply = (
                user.get(path, **options) if method == "GET" else user.post(path, form, **options)
            )
            assert reply.status_code == status, (route, user.name)
            assert "default-src 'none'" in reply.headers["content-security-policy"]
            assert reply.headers["cache-control"] == "no-store"
            assert user is instructor or "SECRET" not in reply.text
            assert user in (student, instructor) or "private" not in reply.text


@pytest.mark.parametrize("door", [d for d in DOORS if d.method == "POST" and not d.is_api])
def test_forms_need_their_secret_and_their_own_site(server, door):
    user = server.user((door.roles or list(Role))[0])
    path = door.path.replace(":path", "").format(assignment="mixed", quiz="terms")
    for elsewhere in ({"Sec-Fetch-Site": "same-site"}, {"Origin": "https://other.example"}):
        assert user.post(path, {"token": user.token}, headers=elsewhere).status_code == 403
    if door.roles:
        assert user.post(path, {"csrf": "é"}).status_code == 403


def test_a_cookie_does_not_open_the_api(student):
    assert student.get("/api/1/attempts/1").status_code == 401


def test_secrets_are_neither_stored_nor_logged(server, student):
    student.grade(RIGHT)
    [cookie] = student.sign_in().http.cookies.values()
    with closing(sqlite3.connect(server.out / "gradebook.sqlite")) as book:
        kept = "".join(book.iterdump()) + server.log.read_text(encoding="utf-8")
    assert student.name in kept
    assert student.token not in kept
    assert cookie not in kept


def test_the_cookie_is_secure_behind_a_tls_proxy(student):
    form, proxied = {"token": student.link}, {"X-Forwarded-Proto": "https"}
    cookie = student.http.post("/signin", data=form, headers=proxied).headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))


def test_signing_out_ends_the_session(student):
    cookies = dict(student.sign_in().http.cookies)
    student.post("/signout")
    student.http.cookies = cookies
    assert student.get("/").status_code == 303


@pytest.mark.parametrize("option", ["--revoke", "--reissue"])
def test_an_old_token_and_its_sessions_end_at_once(server, student, option):
    assert student.get("/").status_code == 200
    done = grade("invite", option, student.name, "--out", server.out, cwd=server.course)
    assert student.get("/").status_code == 303
    assert student.hand_in(RIGHT).status_code == 401
    if option == "--reissue":
        assert User(server.url, token=done.stdout.strip().split(",")[-1]).get("/").is_success


def test_an_assignment_is_shut_until_it_opens(student):
    assert "Not open yet" in text_of(student.get("/"))
    for path in ("/assignments/early", "/starters/early", "/quizzes/terms/early"):
        assert student.get(path).status_code == 403
    assert "opens at 2098-01-01 00:00 Asia/Shanghai" in student.hand_in(RIGHT, "early").text
    assert student.get("/quizzes/terms/open").status_code == 404


@pytest.mark.parametrize("path", ["/attempts/" + "9" * 30, "/attempts/²", "/assignments/%00"])
def test_odd_addresses_are_not_found(student, path):
    assert student.get(path).status_code == 404


@pytest.mark.parametrize("name", ["../a.py", "/a.py", "a\\b.py", "C:a.py", "a\0.py", "a" * 300, ""])
def test_a_file_name_stays_inside_its_folder(student, name):
    assert "cannot be used" in student.hand_in({name: RIGHT.encode()}).text


@pytest.mark.parametrize("body", [b"", b"\x91" * 9999, msgspec.msgpack.encode({"files": 1})])
def test_a_malformed_upload_is_refused(student, body):
    reply = student.http.post("/api/1/attempts", content=body, headers=student.bearer)
    assert (reply.status_code, "could not be read" in reply.text) == (400, True)


def test_size_is_limited_whatever_the_headers_say(server, student):
    chunks = (b"#" * 2**20 for _ in range(40))
    reply = student.http.post("/api/1/attempts", content=chunks, headers=student.bearer)
    assert (reply.status_code, "at most 32 MB" in reply.text) == (413, True)
    assert User(server.url).post("/signin", {"token": "x" * 5000}).status_code == 413


def test_one_student_is_throttled_and_their_neighbour_is_not(server, student):
    statuses = [student.hand_in({}).status_code for _ in range(61)]
    assert statuses == [400] * 60 + [429]
    assert server.user().hand_in(RIGHT).status_code == 202
