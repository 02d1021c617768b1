"""A result as the JSON object that `--json` prints."""

from typing import Any

import msgspec

from grader.language import localize
from grader.points import rounded
from grader.result import ExerciseResult, Record, Result, TestResult


def summary(result: Result, language: str) -> dict[str, Any]:
    return {
        **_marks(result),
        "status": str(result.status),
        "unchecked": rounded(result.unchecked),
        "files": list(result.files),
        "error": _plain(result.unreadable, language),
        "notes": _plain(result.notes, language),
        "protections": list(result.protections),
        "exercises": [_exercise(exercise, language) for exercise in result.exercises],
    }


def _exercise(exercise: ExerciseResult, language: str) -> dict[str, Any]:
    diagnosis = exercise.diagnosis
    shown = ("title", "is_quiz", "notes", "errors", "counterexample", "hints")
    return {
        "id": exercise.id,
        "status": str(exercise.status),
        **_marks(exercise),
        "unchecked": rounded(exercise.unchecked),
        "mistake": diagnosis and diagnosis.mistake,
        "explanation": diagnosis and localize(diagnosis.explanation, language),
        **{name: _plain(getattr(exercise, name), language) for name in shown},
        "tests": [_plain(test, language) | _marks(test) for test in exercise.tests],
    }


def _marks(item: Result | ExerciseResult | TestResult) -> dict[str, float]:
    return {"score": rounded(item.score), "max_score": rounded(item.max_score)}


def _plain(value: object, language: str) -> Any:
    """Records as objects with every key present, and Text in one language."""
    if isinstance(value, Record):
        fields = msgspec.structs.asdict(value)
        return {name: _plain(field, language) for name, field in fields.items()}
    if isinstance(value, tuple):
        return [_plain(item, language) for item in value]
    return localize(value, language) if isinstance(value, dict) else value
