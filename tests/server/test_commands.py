import csv
import json
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from grader.cli import grade as cli
from grader.client.connection import Connection
from grader.errors import GraderError, InputError
from grader.server.accounts import Accounts
from grader.server.store import Store
from tests.server.campus import QUADRUPLE, RIGHT, SMALL_ONLY, WRONG
from tests.support import notebook, write

TOKEN = "fg" + "0" * 40


def run(*arguments):
    return CliRunner().invoke(cli, [*map(str, arguments), "--lang", "en"], catch_exceptions=False)


@pytest.fixture
def invite(tmp_path):
    def invite(roster, *options):
        files = [write(tmp_path, {"roster.csv": roster}) / "roster.csv"] if roster else []
        done = run("invite", *files, "--out", tmp_path / "out", *options)
        done.rows = list(csv.DictReader(done.stdout.splitlines()))
        return done

    return invite


def whose(tmp_path, row):
    with Store(tmp_path / "out") as store:
        account = Accounts(store).by_token(row["token"])
    return account and (account.role, account.name)


def test_inviting_again_adds_only_new_students(invite, tmp_path):
    first = invite("student\ns1\ns2\ns3\n")
    assert list(first.rows[0]) == ["student", "token"]
    invite("", "--revoke", "s2")
    second = invite("student\ns1\ns2\ns4\n")
    assert [row["student"] for row in second.rows] == ["s4"]
    assert [whose(tmp_path, row) for row in first.rows] == [
        ("student", "s1"),
        None,
        ("student", "s3"),
    ]
    for note in ("not listed: 1", "Still revoked: s2", "able to sign in: s3"):
        assert note in second.stderr
    third = invite("student\ns1\ns2\ns4\n", "--reissue-all")
    assert [row["student"] for row in third.rows] == ["s1", "s4"]
    assert whose(tmp_path, first.rows[0]) is None


def test_links_for_a_mail_merge(invite):
    roster = "\ufeffStudent ID;Name;Email\r\n007;=Student A;a@example.edu\r\n"
    [row] = invite(roster, "--url", "grades.example.edu/").rows
    assert row["link"] == f"https://grades.example.edu/signin#{row['token']}"
    assert (row["student"], row["name"], row["email"]) == ("007", "'=Student A", "a@example.edu")


def test_a_slip_changes_nothing(invite, tmp_path):
    [student] = invite("student\n007\n").rows
    [teacher] = invite("", "--instructor", "staff").rows
    slips = [
        invite("student\n7\n8\n"),
        invite("student\nStaff\n"),
        invite("student\n8\n", "--instructor", "other"),
        invite("student\n8\n", "--reissue", "007", "--revoke", "nobody"),
        invite("student\n8\n", "--url", "http://grades.example.edu"),
        invite(""),
    ]
    assert [(slip.exit_code, slip.stdout) for slip in slips] == [(2, "")] * len(slips)
    assert whose(tmp_path, student) == ("student", "007")
    assert whose(tmp_path, teacher) == ("instructor", "staff")
    assert len(invite("student\n8\n").rows) == 1


@pytest.mark.parametrize(
    ("work", "assignment", "status", "score"),
    [
        (RIGHT, "open", 0, 4),
        (SMALL_ONLY, "open", 1, 1),
        (RIGHT, "running", 0, 1),
        (SMALL_ONLY, "running", 0, 1),
        (WRONG, "running", 1, 0),
        ("", "open", 2, 0),
    ],
)
def test_submit(server, student, tmp_path, work, assignment, status, score):
    file = write(tmp_path, {"work.py": work}) / "work.py"
    where = ("--server", server.url, "--token", student.token, "--assignment", assignment)
    done = run("submit", file, *where, "--json")
    reply = json.loads(done.stdout)
    assert (done.exit_code, reply["score"], reply["max_score"]) == (status, score, 4)
    assert reply["receipt"]["student"] == student.name


def test_submit_finds_the_assignment_and_takes_imported_modules(student, tmp_path):
    work = "from mine import double\ndef quadruple(x):\n    return double(double(x))\n"
    write(tmp_path, {"work.py": work, "mine.py": RIGHT, "diary.txt": "private"})
    done = run("submit", tmp_path / "work.py", "--token", student.link)
    assert done.exit_code == 1  # the quiz is not answered
    assert "Handed in for `held`" in done.stdout
    assert "Score: 2 / 9" in done.stdout
    assert "diary" not in done.stdout


def test_a_file_named_for_an_exercise_is_reported_for_that_one(student, tmp_path):
    file = write(tmp_path, {"quadruple.py": QUADRUPLE}) / "quadruple.py"
    done = run("submit", file, "--token", student.link, "--json")
    reply = json.loads(done.stdout)
    assert (done.exit_code, reply["score"], reply["max_score"]) == (0, 1, 1)
    assert reply["remarks"][0] == "In all of `held` so far: 1 / 9."
    assert run("submit", file, "--token", student.link, "--assignment", "held").exit_code == 1


def test_submit_says_why_it_was_refused(server, student, tmp_path):
    file = write(tmp_path, {"work.py": RIGHT + "#" * 2**23}) / "work.py"
    done = run("submit", file, "--server", server.url, "--token", TOKEN, "--json")
    assert (done.exit_code, "revoked" in json.loads(done.stdout)["error"]) == (2, True)
    assert "Add --assignment" in run("submit", file, "--token", student.link).stderr
    assert (
        "no assignment" in run("submit", file, "--token", student.link, "--assignment", "x").stderr
    )


@pytest.mark.parametrize(
    "address",
    ["http://grades.example", "http://localhost.example", "http://localhost@a.example", "", "a:b"],
)
def test_a_token_is_never_sent_in_the_clear(address):
    with pytest.raises(InputError, match="https://"):
        Connection(address, TOKEN)  # which sends nothing yet


def test_a_redirect_is_not_followed():
    paths = []

    class Redirecting(BaseHTTPRequestHandler):
        def do_POST(self):
            paths.append(self.path)
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.send_response(302)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Redirecting) as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        with pytest.raises(InputError, match="redirects are not followed"):
            Connection(f"127.0.0.1:{mock.server_port}", TOKEN).hand_in({"a.py": b""}, {}, None)
        mock.shutdown()
    assert paths == ["/api/1/attempts"]


def test_a_server_that_is_down_gives_no_receipt(monkeypatch):
    monkeypatch.setattr("grader.client.connection.FIRST_PATIENCE_SECONDS", 0)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        connection = Connection(f"127.0.0.1:{silent.getsockname()[1]}", TOKEN)
        with pytest.raises(GraderError, match=r"Cannot reach http://127.*There is no receipt"):
            connection.hand_in({"a.py": b""}, {}, None)


def test_only_the_server_needs_its_extra(server, tmp_path):
    script = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["starlette", "uvicorn", "nh3"]))
        import grader.cli.commands.invite, grader.cli.commands.submit, grader.__main__
        grader.__main__.main()
        """
    command = [sys.executable, "-c", script, "serve", "--out", tmp_path, "--lang", "en"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, "`server` extra" in done.stderr) == (2, True)


def test_submit_from_a_notebook(server, student, tmp_path):
    from jupyter_client.manager import start_new_kernel

    call = "from grader.notebook import submit\nsubmit('open')"
    write(tmp_path, {"work.ipynb": notebook(WRONG, call)})
    env = {**os.environ, "JPY_SESSION_NAME": str(tmp_path / "work.ipynb"), "LANGUAGE": "en"}
    kernel, client = start_new_kernel(cwd=str(tmp_path), env=env)
    printed = []
    try:
        for source in ("from grader.notebook import hint\nhint('exercise1')", RIGHT, call):
            client.execute_interactive(
                source,
                allow_stdin=True,
                stdin_hook=lambda _: client.input(student.link),
                output_hook=lambda message: printed.append(message["content"].get("text", "")),
                timeout=90,
            )
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert "Score: 4 / 4" in "".join(printed)  # with the unsaved cell, and an inert call
    assert student.token not in "".join(printed)
