from hypothesis import given
from hypothesis import strategies as st

from grader.server.turns import SLOW_SECONDS, WARMING_SECONDS, Task, Turns


def lined_up(places, students):
    turns = Turns(places)
    for number, student in enumerate(students):
        turns.add(Task(student, number), awaited=True)
    return turns


def test_students_take_turns_with_their_newest_work_first():
    turns, order = lined_up(1, "aaabc"), []
    while task := turns.take(0):
        order.append((task.student, task.attempt))
        turns.finish(task, 0)
    assert order == [("a", 2), ("b", 3), ("c", 4), ("a", 1), ("a", 0)]


def test_a_long_job_gives_up_its_place():
    turns = lined_up(1, "abc")
    assert turns.take(0).student == "a"
    assert turns.take(SLOW_SECONDS / 2) is None
    assert turns.take(SLOW_SECONDS).student == "b"
    assert turns.take(2 * SLOW_SECONDS) is None  # b's worker is new
    assert turns.take(2 * SLOW_SECONDS + WARMING_SECONDS).student == "c"


def test_students_known_to_be_slow_share_one_place_while_others_wait():
    turns = lined_up(2, "aabb")
    for task in [turns.take(0), turns.take(0)]:
        turns.finish(task, 60)
    for student in "cde":
        turns.add(Task(student, 9), awaited=True)
    assert [task.student for task in iter(lambda: turns.take(60), None)] == ["a", "c", "d"]


def test_regrading_yields_to_whoever_is_waiting():
    turns = Turns(1)
    for student in "ab":
        turns.add(Task(student, 1), awaited=False)
    turns.add(Task("b", 1), awaited=True)
    first = turns.take(0)
    turns.finish(first, 0)
    assert [first.student, turns.take(0).student, turns.take(0)] == ["b", "a", None]


@given(
    st.lists(st.tuples(st.sampled_from("abcd"), st.booleans(), st.integers(0, 5)), max_size=25),
    st.integers(1, 3),
)
def test_everything_runs_once_and_no_student_twice_at_a_time(arrivals, places):
    turns, running, done = Turns(places), {}, []
    for now in range(200):
        for student, awaited, _ in arrivals[now : now + 1]:
            turns.add(Task(student, now), awaited=awaited)
        while task := turns.take(now):
            assert task.student not in {other.student for other in running}
            running[task] = now + arrivals[task.attempt][2]
        for task in [task for task, end in running.items() if end <= now]:
            del running[task]
            turns.finish(task, now)
            done.append(task.attempt)
    assert sorted(done) == list(range(len(arrivals)))
