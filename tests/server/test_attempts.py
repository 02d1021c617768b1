import hashlib
import json
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from grader.errors import InputError
from grader.extract.model import SAVED_ANSWER
from grader.server.accounts import Accounts, Role
from grader.server.store import Store
from tests.server.campus import (
    COURSE,
    ENDLESS,
    QUADRUPLE,
    RIGHT,
    SMALL_ONLY,
    WRONG,
    number_of,
    score_of,
    text_of,
)
from tests.support import grade, notebook, write


def test_a_receipt_and_a_result(student):
    reply = student.grade(SMALL_ONLY, "limited")
    assert score_of(reply) == 1
    assert reply["receipt"]["sha256"] == {
        "work.py": hashlib.sha256(SMALL_ONLY.encode()).hexdigest()
    }
    assert reply["receipt"]["received"].endswith("+08:00")
    assert reply["receipt"]["attempts_left"] == 1


def test_simultaneous_uploads_cannot_exceed_the_limit(student):
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: student.hand_in(RIGHT, "limited"), range(8)))
    assert sorted(reply.status_code for reply in replies) == [202] * 2 + [400] * 6
    assert sum("no attempts left" in reply.text for reply in replies) == 6


def test_an_upload_that_is_sent_again_is_one_attempt(student):
    first, other, again = (student.hand_in(w, "limited", "key") for w in (RIGHT, WRONG, RIGHT))
    assert number_of(first) == number_of(again) != number_of(other)


@pytest.mark.parametrize("assignment", ["limited", "running"])
@pytest.mark.parametrize("content", [b"", notebook(RIGHT)[:-20], notebook("print(1)")])
def test_a_file_without_an_answer_uses_no_attempt(student, assignment, content):
    reply = student.grade({"work.ipynb": content}, assignment)
    assert reply["receipt"]["attempts_left"] == {"limited": 2, "running": 1}[assignment]


def test_a_provoked_grader_error_buys_no_free_verdict(student):
    work = json.loads(notebook(RIGHT))
    work["cells"][0]["outputs"] = [{"data": {SAVED_ANSWER: {"format": 99, "quiz": "terms"}}}]
    reply = student.grade({"work.ipynb": json.dumps(work).encode()}, "quizzed")
    assert {item["status"] for item in reply["result"]["exercises"]} == {"grader_error"}
    assert "Upgrade Fairgrade" in json.dumps(reply)


def test_closing_and_an_extension(student, instructor):
    assert "closed at 2020-01-02 23:59" in student.hand_in(RIGHT, "over").text
    extension = {"kind": "extension", "value": "2097-05-06T07:08"}
    instructor.post("/students/over", extension, params={"id": student.name})
    reply = student.grade(RIGHT, "over")
    assert reply["receipt"]["withheld"]  # until this student's own deadline
    assert "2097-05-06 07:08" in reply["remarks"][0]["en"]


def test_after_the_deadline_verdicts_and_the_penalty_show(student):
    reply = student.grade(RIGHT, "late")
    assert score_of(reply) == 4
    assert {"Late penalty: 50%.", "Final mark: 2"} <= {one["en"] for one in reply["remarks"]}


def test_withheld_verdicts_show_nowhere_until_they_are_released(server, instructor):
    """One student is right and one is wrong, but only where nobody may see it yet."""

    def seen(student, number):
        paths = ("/", "/assignments/held", f"/attempts/{number}")
        pages = " ".join(text_of(student.get(path)) for path in paths)
        pages = re.sub(rf"{student.name}|Receipt \d+|[0-9a-f]{{64}}|\d\d:\d\d", "", pages)
        reply = student.result(number)  # below, the words in which their code differs go too
        said = json.dumps([reply["result"], reply["remarks"]])
        return re.sub(r"\b9+\b|True|False", "", pages + said.replace(student.name, ""))

    students, numbers = [server.user(), server.user()], []
    for student, limit, even in zip(students, (99999, 999), (True, False), strict=True):
        # With a right `double` lent, which only a hidden failure causes, this would pass.
        work = f"""
            def double(x):
                return 2 * x if x < {limit} and x != 200 else 0
            def quadruple(x):
                return double(double(x))
            """
        quiz = f"identify('x')\nanswer('terms', 'even', {even})"
        numbers.append(number_of(student.hand_in({"a.ipynb": notebook(work, quiz)}, "held")))
    for student, number in zip(students, numbers, strict=True):
        student.result(number)
        assert any("A large" in instructor.get(f"/attempts/{number}").text for _ in range(20))
    right, wrong = map(seen, students, numbers)
    assert right == wrong
    assert "A small number" in right
    assert "A large number" not in right

    instructor.post("/releases/held", {"released": "yes"})
    scores = [score_of(s.result(number)) for s, number in zip(students, numbers, strict=True)]
    instructor.post("/releases/held")
    assert scores == [4 + 0 + 1, 1 + 1 + 0]
    assert students[0].result(numbers[0])["receipt"]["withheld"]


@pytest.mark.parametrize("name", ["work.py", "work.txt"])
def test_browser_answers_and_uploads_never_displace_each_other(student, name):
    def answer(**form):
        return student.post("/quizzes/terms/mixed", {"key": str(form), **form})

    twice = 2 * int(re.search(r"twice (\d+)", student.get("/quizzes/terms/mixed").text)[1])
    answer(**{"q-even": "true", "action": "save"})
    assert "not handed in" in text_of(student.get("/"))
    assert score_of(student.grade({name: RIGHT.encode()}, "mixed")) == 5
    assert student.grade({"work.ipynb": b"{"}, "mixed")["result"]["unreadable"]
    handed = answer(**{"q-even": "true", "q-twice": twice, "action": "hand_in"})
    assert score_of(student.result(number_of(handed))) == 6
    assert "not handed in" not in text_of(student.get("/"))


def test_an_unreadable_answer_is_kept_but_not_handed_in(student):
    form = {"q-twice": "<b>lots", "q-why": "Growth.", "action": "hand_in"}
    assert student.post("/quizzes/terms/mixed", form).status_code == 400
    student.post(
        "/quizzes/terms/mixed", {"q-even": "true", "changed": "even", "action": "autosave"}
    )
    page = student.get("/quizzes/terms/mixed").text
    assert all(kept in page for kept in ("&lt;b&gt;lots", "Growth.", 'value="true" checked'))


def test_a_graded_quiz_does_not_say_what_is_right(student):
    pages = [student.post("/quizzes/terms/mixed", {"q-even": one}) for one in ("true", "false")]
    assert text_of(pages[0]) == text_of(pages[1])


@pytest.mark.parametrize("even", ["true", "false"])
def test_by_default_only_a_graded_quizs_verdicts_wait(student, even):
    student.post("/quizzes/terms/quizzed", {"q-even": even})
    reply = student.grade(RIGHT, "quizzed")
    assert (score_of(reply), reply["result"]["exercises"][1]["unchecked"]) == (4, "1")
    assert "/ 8" not in text_of(student.get("/")) + text_of(student.get("/assignments/quizzed"))


def test_a_quizs_verdicts_wait_while_late_answers_are_taken(student):
    student.post("/quizzes/terms/lenient", {"q-even": "true"})
    reply = student.grade(RIGHT, "lenient")
    assert (score_of(reply), reply["receipt"]["withheld"]) == (4, True)


def test_files_named_for_exercises_add_up(student):
    def score(name, work):
        content = notebook(work) if name.endswith(".ipynb") else work.encode()
        return score_of(student.grade({name: content}, "parts"))

    assert score("double.py", RIGHT) == 4
    assert score("quadruple.py", "") == 0  # unreadable, so it changes nothing
    assert score("quadruple.py", QUADRUPLE) == 5
    assert score("Double.ipynb", WRONG) == 1
    assert score("all.ipynb", RIGHT) == 4


@pytest.mark.parametrize("assignment", ["parts", "best"])
def test_an_attempt_that_drops_an_answer_says_so(student, assignment):
    whole = student.grade({"all.ipynb": notebook(RIGHT, QUADRUPLE)}, assignment)
    assert "lacks" not in str(whole["remarks"])
    reply = student.grade({"double.py": WRONG.encode()}, assignment)
    assert score_of(reply) == 0
    assert "lacks your earlier answers to quadruple." in reply["remarks"][-1]["en"]


def test_a_backup_restores_everything(server, student, tmp_path):
    number = student.grade(RIGHT)["receipt"]["attempt"]
    with Store(server.out) as live:
        live.query("VACUUM INTO ?", str(tmp_path / "gradebook.sqlite"))
    with Store(tmp_path) as copy:
        assert copy.query("PRAGMA journal_mode") == [("wal",)]  # or a power cut could damage it
        assert Accounts(copy).by_token(student.token).name == student.name
        assert (copy.files(number), copy.result(number).score) == ({"work.py": RIGHT.encode()}, 4)


def test_a_mark_holds_only_for_the_text_that_was_read(student, instructor):
    def write_essay(words):
        form = {"q-why": words, "action": "hand_in"}
        student.result(number_of(student.post("/quizzes/terms/mixed", form)))

    write_essay("First thoughts.")
    page = instructor.get("/marking/mixed").text
    digest = re.search(rf'value="{student.name}">.*?name="answer" value="(\w+)"', page)[1]
    write_essay("Second thoughts.")
    form = {"student": student.name, "answer": digest, "mark": "2"}
    assert instructor.post("/marking/mixed?question=terms/why", form).status_code == 409


def test_student_code_cannot_read_the_servers_secrets(server, student):
    for assignment in ("open", "running"):
        paths = [
            str(server.out / "gradebook.sqlite"),
            str(server.course / "solutions/terms/key.toml"),
        ]
        work = f"""
            def double(x):
                for path in {paths}:
                    try:
                        return open(path, "rb").read()
                    except OSError:
                        pass
                return 2 * x
            """
        assert score_of(student.grade({"a.ipynb": notebook(work)}, assignment)) >= 1


def test_a_kill_loses_nothing_and_a_fix_regrades(own_server):
    server = own_server
    slow, quick, instructor = server.user(), server.user(), server.user(Role.INSTRUCTOR)
    numbers = [number_of(slow.hand_in(work)) for work in (ENDLESS, WRONG)]
    kept = quick.sign_in().hand_in(RIGHT, "limited").json()["receipt"]
    server.process.kill()
    server.process.wait()
    with Store(server.out) as store:
        assert store.queue()
    server.start()
    assert quick.result(kept["attempt"])["receipt"] == kept
    assert score_of(quick.result(kept["attempt"])) == 4
    assert [score_of(slow.result(number)) for number in numbers] == [0, 0]
    assert quick.get("/").is_success
    assert (
        "Another server"
        in grade("serve", "--port", 0, "--out", server.out, cwd=server.course).stderr
    )

    hidden = "solutions/double/test_hidden.py"
    write(server.course, {hidden: "def test_large(student):\n    assert undefined\n"})
    assert instructor.post("/regrade").status_code == 409  # and the course stays as it was
    server.stop()
    server.start()
    broken = quick.grade(SMALL_ONLY, "limited")
    assert broken["result"]["exercises"][0]["status"] == "grader_error"
    assert broken["receipt"]["attempts_left"] >= 1

    write(server.course, {hidden: COURSE[hidden].replace("000", "0")})
    assert instructor.post("/regrade").status_code == 303
    with Store(server.out) as store:
        assert any(time.sleep(0.1) or not store.queue() for _ in range(900))
    assert score_of(quick.result(broken["receipt"]["attempt"])) == 4


def test_newer_tables_are_refused(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "gradebook.sqlite")) as book, book:
        book.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer Fairgrade"):
        Store(tmp_path)
