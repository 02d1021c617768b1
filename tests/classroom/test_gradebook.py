import random
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime

import pytest

from grader.classroom.marks import database
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.records import Kind
from grader.errors import GraderError, InputError
from tests.classroom.samples import PLUS_TWO, RIGHT, SQUARES, totals
from tests.support import write

ANSWERS = [(RIGHT, "20"), (SQUARES, "14"), (PLUS_TWO, "4")] * 8
CLASS = {f"s{n}.py": f"{code}# {n}" for n, (code, _) in enumerate(ANSWERS)}
MARKS = {f"s{n}": mark for n, (_, mark) in enumerate(ANSWERS)}


def start(room):
    words = ["batch", room.source, "--out", room.out, "--course", room.course.root, "--jobs", "1"]
    words += ["--no-sandbox"] * ("files" not in room.engine.protections)
    command = [sys.executable, "-m", "grader", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def times_graded(room):
    """For each attempt; None before the gradebook exists."""
    address = f"{(room.out / 'gradebook.sqlite').as_uri()}?mode=rw"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as book:
        return [count for (count,) in book.execute("SELECT revision FROM attempts")]
    return None


def test_a_batch_killed_at_random_points_loses_and_repeats_nothing(room):
    write(room.source, CLASS)
    rng = random.Random(7)
    for goal in [0, *sorted(rng.sample(range(1, len(CLASS)), 3)), len(CLASS)]:
        with start(room) as batch:
            while batch.poll() is None and sum(times_graded(room) or [-1]) < goal:
                time.sleep(0.005)
            time.sleep(rng.uniform(0, 0.01))
            batch.kill()
        assert sum(times_graded(room)) >= goal
    assert start(room).wait(120) == 0
    assert totals(room.out) == MARKS
    assert times_graded(room) == [1] * len(CLASS)
    assert all(f"<strong>{mark}</strong>" in room.page(who) for who, mark in MARKS.items())


def test_two_runs_at_once_take_turns(room):
    write(room.source, dict(list(CLASS.items())[:6]))
    with start(room) as first, start(room) as second:
        assert (first.wait(120), second.wait(120)) == (0, 0)
    assert totals(room.out) == dict(list(MARKS.items())[:6])
    assert times_graded(room) == [1] * 6


def test_a_full_disk_keeps_what_was_saved(room, monkeypatch):
    save = Gradebook.save_result

    def filling(book, attempt, *rest):
        if attempt == 3:
            book.query("PRAGMA max_page_count = 1")  # no page beyond those that it has
        save(book, attempt, *rest)

    with monkeypatch.context() as patch, pytest.raises(GraderError, match="disk is full"):
        patch.setattr(Gradebook, "save_result", filling)
        room.grade(CLASS)
    saved = sum(times_graded(room))
    assert room.grade() == MARKS
    assert 2 <= saved == len(CLASS) - room.outcome.graded


def test_threads_cannot_pass_a_limit_checked_in_a_transaction(tmp_path):
    def hand_in(number):
        with book.transaction():
            if len(book.attempts("a", "s")) < 3:
                book.add_attempt("a", "s", {"a.py": b"%d" % number}, datetime.now(UTC))

    with Gradebook(tmp_path) as book, ThreadPoolExecutor(8) as pool:
        list(pool.map(hand_in, range(40)))
        assert len({book.files(attempt.id)["a.py"] for attempt in book.queue()}) == 3


def test_migration_is_whole_or_nothing_and_a_newer_file_is_refused(tmp_path, monkeypatch):
    with Gradebook(tmp_path) as book:
        number = book.add_attempt("a", "s", {"a.py": b"1"}, None)
    released, step = database.MIGRATIONS, "ALTER TABLE attempts ADD COLUMN extra"
    monkeypatch.setattr(database, "MIGRATIONS", [*released, f"{step}; nonsense"])
    with pytest.raises(GraderError):
        Gradebook(tmp_path)
    monkeypatch.setattr(database, "MIGRATIONS", [*released, step])
    with Gradebook(tmp_path) as book:
        assert book.query("SELECT extra FROM attempts") == [(None,)]
        assert book.files(number) == {"a.py": b"1"}
    monkeypatch.undo()
    with pytest.raises(InputError, match="newer"):
        Gradebook(tmp_path)


def test_another_programs_file_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "gradebook.sqlite")) as other:
        other.execute("CREATE TABLE theirs (x)")
    with pytest.raises(InputError, match="not a Fairgrade gradebook"):
        Gradebook(tmp_path)


@pytest.mark.parametrize(
    ("student", "kind", "value", "target", "cause"),
    [
        ("s9", Kind.MARK, "1", "", "no roster"),
        ("s1", Kind.MARK, "11", "double", "from 0 to 10"),
        ("s1", Kind.MARK, "-1", "", "from 0 to 20"),
        ("s1", Kind.MARK, "1,000", "", "not a mark"),
        ("s1", Kind.MARK, "1", "double/typo", "double/test_two"),
        ("s1", Kind.EXTENSION, "01/02/2030", "", "not a time"),
    ],
)
def test_unusable_decisions_are_refused(room, student, kind, value, target, cause):
    room.grade({"s1.py": RIGHT})
    with pytest.raises(InputError, match=cause):
        room.register().decide(student, kind, value, target=target, author="t")
    assert room.book.history("lab") == []


def test_other_accounts_cannot_read_a_new_folder_or_a_restored_gradebook(room):
    room.grade({"s1.py": "def negate(x): return -x"})
    assert room.out.stat().st_mode & 0o077 == 0
    (room.out / "gradebook.sqlite").chmod(0o644)
    room.register().standings()
    assert {path.stat().st_mode & 0o007 for path in room.out.glob("gradebook.sqlite*")} == {0}


def test_an_extension_that_would_change_nothing_is_refused(room):
    room.set_rules(timezone="UTC", due="2030-03-04")
    room.grade({"s1.py": "def negate(x): return -x"})
    with pytest.raises(InputError, match="not after the deadline"):
        room.register().decide("s1", Kind.EXTENSION, "2020-03-08", author="t")


def test_a_new_gradebook_waits_for_another_process_that_is_creating_it(tmp_path):
    rival = sqlite3.connect(tmp_path / "gradebook.sqlite", check_same_thread=False)
    rival.execute("BEGIN IMMEDIATE")
    threading.Timer(0.3, rival.close).start()
    with Gradebook(tmp_path) as book:
        assert book.query("PRAGMA journal_mode") == [("wal",)]
