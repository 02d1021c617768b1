"""What a class's answers say about each exercise, test and question."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from grader.classroom.marks.policy import Standing, State
from grader.classroom.marks.register import Register
from grader.classroom.records import ItemScore
from grader.classroom.similarity import Lead, find_leads
from grader.course.settings import read_text
from grader.language import Text
from grader.result import ExerciseResult, Status

FEWEST_TO_CORRELATE = 5
MOST_GROUPS = 8
MOST_LEADS = 40


class Measure(Struct, frozen=True):
    """How an exercise, a test or a question went for those who answered it."""

    id: str
    title: Text
    answered: int
    pass_rate: float
    mean: float  # as a share of its points
    discrimination: float | None  # its correlation with the rest of the raw score


class Group(Struct, frozen=True):
    """Wrong answers with one known mistake or, failing that, one behaviour."""

    students: list[str]
    example: ExerciseResult


class ItemAnalysis(Struct, frozen=True):
    whole: Measure
    tests: list[Measure]
    mistakes: list[Group]
    unknown: list[Group]


class Comparison(Struct, frozen=True):
    lead: Lead
    first: ExerciseResult
    second: ExerciseResult


class Analysis:
    """Works from the stored scores, and reads whole results only for titles and examples."""

    def __init__(self, register: Register, standings: Sequence[Standing]) -> None:
        self._register = register
        self._result = lru_cache(32)(register.book.result)
        useless = (State.UNGRADED, State.UNREADABLE, State.MISSING)
        self._standings = {s.student: s for s in standings if s.items and s.state not in useless}
        self._attempts = {who: s.counted.id for who, s in self._standings.items() if s.counted}
        self._answers: dict[str, dict[str, ItemScore]] = {id: {} for id in register.rules.items}
        self._totals = {}
        for student, standing in self._standings.items():
            self._totals[student] = sum(float(item.score) for item in standing.items)
            for item in standing.items:
                if item.id in self._answers and item.status in (Status.PASSED, Status.FAILED):
                    self._answers[item.id][student] = item

    def items(self) -> Iterator[ItemAnalysis]:
        for id, answers in self._answers.items():
            if answers:
                yield self._item(id, answers)

    def leads(self) -> tuple[list[Comparison], list[tuple[str, Lead]]]:
        """The strongest leads with their code, and the rest with their exercise's id."""
        book, exercises = self._register.book, self._register.course.exercises
        teams = {self._standings[student].team: student for student in self._attempts}
        sketches = {student: book.sketches(self._attempts[student]) for student in teams.values()}
        found = []
        for id in self._register.rules.exercises:
            answers = {student: own[id] for student, own in sketches.items() if id in own}
            stub = read_text(exercises[id].stub) if exercises[id].stub.is_file() else ""
            found += [(id, lead) for lead in find_leads(answers, stub)]
        found.sort(key=lambda pair: -pair[1].likeness)
        shown = [
            Comparison(lead, self._example(lead.first, id), self._example(lead.second, id))
            for id, lead in found[:MOST_LEADS]
        ]
        return shown, found[MOST_LEADS:]

    def _item(self, id: str, answers: dict[str, ItemScore]) -> ItemAnalysis:
        wholes = {}
        tests: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
        for student, item in answers.items():
            decisions = self._standings[student].decisions
            if (mark := self._standings[student].marks[id]) is not None:
                wholes[student] = float(mark), float(item.max_score)
            for test in item.tests:
                if (mark := decisions.test_mark(id, test)) is not None:
                    tests[test.id][student] = float(mark), float(test.max_score)
        measures = []
        for name, marks in tests.items():
            titles = {test.id: test.title for test in self._example(next(iter(marks)), id).tests}
            measures.append(self._measure(name, titles.get(name, name), marks))
        return ItemAnalysis(
            self._measure(id, self._example(next(iter(answers)), id).title, wholes),
            measures,
            self._groups(id, lambda item: item.mistake),
            self._groups(id, lambda item: "" if item.mistake else item.behaviour)[:MOST_GROUPS],
        )

    def _measure(self, id: str, title: Text, marks: dict[str, tuple[float, float]]) -> Measure:
        shares = [mark / most if most else 1 for mark, most in marks.values()]
        rest = [round(self._totals[student] - mark, 6) for student, (mark, _) in marks.items()]
        varies = len(set(shares)) > 1 and len(set(rest)) > 1
        enough = varies and len(shares) >= FEWEST_TO_CORRELATE
        count = len(shares)
        return Measure(
            id,
            title,
            count,
            sum(share >= 1 for share in shares) / (count or 1),
            sum(shares) / (count or 1),
            statistics.correlation(shares, rest) if enough else None,
        )

    def _groups(self, id: str, key: Callable[[ItemScore], str]) -> list[Group]:
        groups = defaultdict(list)
        for student, item in self._answers[id].items():
            if item.status is Status.FAILED and key(item):
                groups[key(item)].append(student)
        largest = sorted(groups.values(), key=len, reverse=True)[: 4 * MOST_GROUPS]
        return [Group(students, self._example(students[0], id)) for students in largest]

    def _example(self, student: str, id: str) -> ExerciseResult:
        result = self._result(self._attempts[student])
        assert result
        return next(item for item in result.exercises if item.id == id)
