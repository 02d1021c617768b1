"""Whose work is graded next. This knows nothing of threads or clocks.

Students take turns, one job at a time each. A job that has run for long gives up its place, though
not its worker, so a few endless loops hold nobody up. Its student then joins the slow lane, with
the work that nobody is waiting for, until a job of theirs is quick again.
"""

from collections import defaultdict

from msgspec import Struct

SLOW_SECONDS = 2.0
WARMING_SECONDS = 2.0  # a new worker's first job is slow, and must not start yet another


class Task(Struct, frozen=True):
    student: str
    attempt: int
    public: bool = False  # with the public tests alone


class Run(Struct, frozen=True):
    since: float
    in_slow_lane: bool


class Turns:
    def __init__(self, places: int) -> None:
        self._places = places
        self._awaited: dict[str, set[Task]] = defaultdict(set)  # in the order of their turns
        self._background: dict[str, set[Task]] = defaultdict(set)
        self._running: dict[str, Run] = {}
        self._slow: set[str] = set()
        self._most_at_once = places

    def add(self, task: Task, *, awaited: bool) -> None:
        """For a task that is not running. One that was in the background may become awaited."""
        if awaited:
            _discard(self._background, task)
            self._awaited[task.student].add(task)
        elif task not in self._awaited.get(task.student, ()):
            self._background[task.student].add(task)

    def take(self, now: float) -> Task | None:
        runs = self._running.values()
        slow_lane = sum(run.in_slow_lane for run in runs)
        quick = sum(not run.in_slow_lane and now - run.since < SLOW_SECONDS for run in runs)
        free = [student for student in self._awaited if student not in self._running]
        first = next((student for student in free if student not in self._slow), None)
        # The slow lane always has one place, so that it moves even in a rush.
        if not slow_lane or (first is None and len(runs) < self._places):
            if held_back := [student for student in free if student in self._slow]:
                return self._start(self._awaited, held_back[0], Run(now, True))
            for student in self._background if first is None else ():
                if student not in self._running:
                    return self._start(self._background, student, Run(now, True))
        if first is not None and quick < self._places:
            return self._start(self._awaited, first, Run(now, False))
        return None

    def finish(self, task: Task, now: float, *, judged: bool = True) -> None:
        """`judged` is False if the time taken must not show in how the student is served."""
        was_slow = now - self._running.pop(task.student).since >= SLOW_SECONDS
        if judged:
            (self._slow.add if was_slow else self._slow.discard)(task.student)
        for line in (self._awaited, self._background):
            if task.student in line:
                line[task.student] = line.pop(task.student)

    def _start(self, line: dict[str, set[Task]], student: str, run: Run) -> Task:
        task = max(line[student], key=lambda task: (task.attempt, task.public))  # the newest
        _discard(line, task)
        self._running[student] = run
        if len(self._running) > self._most_at_once:
            self._most_at_once += 1
            self._running[student] = Run(run.since + WARMING_SECONDS, run.in_slow_lane)
        return task


def _discard(line: dict[str, set[Task]], task: Task) -> None:
    line[task.student].discard(task)
    if not line[task.student]:
        del line[task.student]
