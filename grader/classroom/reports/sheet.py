"""Everyone's marks as a table and as JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register
from grader.classroom.reports.feedback import comments
from grader.classroom.tables import Cell
from grader.points import rounded, total

DETAILS = ("name", "max_score", "received", "late", "penalty_percent", "attempts", "comment")


def grade_rows(register: Register, standings: Sequence[Standing]) -> Iterator[list[Cell]]:
    most = rounded(total(register.max_marks().values()))
    yield ["student", *register.rules.items, "total", "status", *DETAILS]
    for standing in standings:
        marks = map(shown, (*standing.marks.values(), standing.total))
        details = _details(register, standing) | {"max_score": most}
        details["late"] = "late" if standing.late else ""
        yield [standing.student, *marks, standing.state.value, *(details[key] for key in DETAILS)]


def grade_document(register: Register, standings: Sequence[Standing]) -> dict[str, object]:
    most = {id: rounded(points) for id, points in register.max_marks().items()}
    students = []
    for standing in standings:
        mistakes = {item.id: item.mistake or None for item in standing.items}
        exercises = [
            {"id": id, "score": shown(mark), "max_score": most[id], "mistake": mistakes.get(id)}
            for id, mark in standing.marks.items()
        ]
        students.append(
            {"student": standing.student, "total": shown(standing.total)}
            | {"status": standing.state.value, "exercises": exercises}
            | _details(register, standing)
        )
    return {
        "assignment": register.assignment,
        "max_score": rounded(total(register.max_marks().values())),
        "students": students,
    }


def shown(mark: Fraction | None) -> int | float | None:
    return None if mark is None else rounded(mark)


def _details(register: Register, standing: Standing) -> dict[str, Cell]:
    received = standing.received and register.rules.local(standing.received)
    return {
        "name": standing.name,
        "received": received.isoformat(timespec="seconds") if received else None,
        "late": standing.late,
        "penalty_percent": rounded(standing.penalty),
        "attempts": len(standing.attempts),
        "comment": "\n".join(comments(standing)),
    }
