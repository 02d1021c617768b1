import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from grader.cli.commands.quiz import command
from grader.errors import InputError
from grader.quiz.paper import Paper
from tests.quiz.sample import make_course, mark, right_answers


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return make_course(tmp_path)


def take(*lines, options=("--student", "s001")):
    typed = "".join(f"{line}\n" for line in lines)
    arguments = ["sample", "--lang", "en", *options]
    return CliRunner().invoke(command, arguments, input=typed, catch_exceptions=False).output


def letters(course, question, *names):
    options = list(Paper(course, "sample", "s001").questions[question].options)
    return " ".join("ABCDE"[options.index(name)] for name in names)


def saved(course, name="sample.py"):
    return mark(course, (course.root / name).read_bytes())


def test_a_whole_quiz_with_slips_along_the_way(course):
    right = right_answers(course, "s001")
    view = Paper(course, "sample", "s001").questions["capitals"]
    targets = [list(view.targets).index(right["capitals"][name]) + 1 for name in view.options]
    output = take(
        *("s001", "?", "!", "Z", letters(course, "planet", "jupiter").lower()),
        *(letters(course, "primes", "five", "seven"), "yes", "1,234", right["product"], "def"),
        *(right["square"], letters(course, "sizes", *right["sizes"])),
        "B{1}, a-{0}".format(*targets),
        *('It\'s "one" \\', "", "第二段", "", ""),
        options=(),
    )
    result = saved(course)
    assert (result.score, result.drawn_for) == (9, ("s001",))
    assert result.tests[-1].evidence.actual == 'It\'s "one" \\\n\n第二段'
    for words in ("gas giant", "does not show", "could mean", "planets.svg", "Answered: 9 of 9"):
        assert words in output
    assert "SECRET" not in output
    assert "Right." not in output


def test_practice_gives_feedback_but_a_revealed_answer_is_not_saved(course):
    course = make_course(course.root, "practice")
    output = take(letters(course, "planet", "mars"), "!", "", "true")
    for words in ("SECRET small", "The answer: Jupiter", "Right.", "Score: 1/9"):
        assert words in output
    assert saved(course).score == 1


def test_a_second_sitting_carries_on(course):
    take(letters(course, "planet", "jupiter"), "", "false")
    assert "Enter keeps your answer: Jupiter" in take("", "", "true")
    assert saved(course).score == 2


def test_other_work_is_never_touched(course):
    other = course.root / "sample.py"
    other.write_bytes(b"mine = '\xff'")
    take("", "", "true")
    take("", "", "false", options=("--student", "s002"))
    with pytest.raises(InputError, match="other work"):
        take("A", options=("--student", "s001", "--out", "sample.py"))
    assert other.read_bytes() == b"mine = '\xff'"
    assert [saved(course, f"sample-{n}.py").drawn_for for n in (2, 3)] == [("s001",), ("s002",)]


def test_a_graded_quiz_needs_an_id(course):
    with pytest.raises(InputError, match="--student"):
        take("", options=())


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_in_the_middle_of_an_essay_loses_nothing(course):
    arguments = [sys.executable, "-u", "-m", "grader", "quiz", "sample", "--student", "s001"]
    with subprocess.Popen(
        arguments,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"\n\ntrue\n\n\n\n\n\nHalf an essay\nEND\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"END" in line)
        for _ in range(3000):  # Python overlooks a signal that comes just before it starts to read
            if psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING:
                break
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    result = saved(course)
    assert (result.score, result.tests[-1].evidence.actual) == (1, "Half an essay\nEND")
