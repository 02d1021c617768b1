"""Marks as files for spreadsheets, scripts and learning management systems."""

import io
import json
import re
import zipfile
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from msgspec import Struct

from grader.classroom.exports.lms import GradeFile
from grader.classroom.marks.policy import Standing
from grader.classroom.marks.register import Register
from grader.classroom.reports.feedback import comments
from grader.classroom.reports.outputs import Outputs
from grader.classroom.reports.sheet import grade_document, grade_rows
from grader.classroom.tables import csv_bytes, xlsx_bytes
from grader.errors import InputError
from grader.language import Text, say
from grader.points import exact, rounded, total

MOST_NAMED = 20


class Export(Struct, frozen=True):
    name: str  # a fitting name for the file
    content: bytes
    notes: list[Text]


def export_grades(
    register: Register,
    format: str,
    language: str,
    template: Path | None = None,
    column: str | None = None,
    scale: bool | None = None,
) -> Export:
    """`template` is the LMS's own export. `scale` fits marks to a column with another maximum."""
    stem = re.sub(r"[^\w-]", "_", register.assignment)
    if format in ("csv", "xlsx", "json"):
        standings = register.standings()
        if format == "json":
            content = json.dumps(grade_document(register, standings), ensure_ascii=False).encode()
        else:
            content = (csv_bytes if format == "csv" else xlsx_bytes)(
                grade_rows(register, standings)
            )
        return Export(f"{stem}-marks.{format}", content, list(_unmarked(standings)))
    file = GradeFile(register, format.removesuffix("-feedback"), template, column)
    if not file.owners:
        raise InputError(
            say(
                "No student could be matched to the LMS. Add --fill with this class's gradebook "
                "export, or give `grade batch` a --roster."
            )
        )
    order = say(
        "Upload the marks first, from a fresh worksheet, and any feedback files after them. "
        "Moodle skips a student whose mark or feedback has changed since the worksheet was made."
    )
    if format == "moodle-feedback":
        content = _moodle_feedback(register, file, language)
        return Export(f"{stem}-{format}.zip", content, [order, *_unplaced(file)])
    content = csv_bytes(file.rows(_factor(register, file, scale)), quote_all=format == "blackboard")
    notes = [
        say("The marks are in the column `{title}`.", title=file.table.header[file.column]),
        *([order] if format == "moodle" else []),
        *_unmarked(file.standings),
        *_untouched(file),
        *_unplaced(file),
    ]
    if format == "blackboard" and not template:
        notes.append(say("Without --fill, Blackboard imports these marks as a text column."))
    return Export(f"{stem}-{format}.csv", content, notes)


def _factor(register: Register, file: GradeFile, scale: bool | None) -> Fraction:
    if file.is_on_scale():
        raise InputError(
            say(
                "Moodle grades this assignment on a scale, which takes no numbers. "
                "Set its grade type to Point, and download the worksheet again."
            )
        )
    ours, theirs = total(register.max_marks().values()), file.maximum()
    if not theirs or not ours or theirs == exact(rounded(ours)) or scale is False:
        return Fraction(1)
    if scale is None:
        raise InputError(
            say(
                "The assignment is out of {ours}, but the LMS's column is out of {theirs}. "
                "Add --scale to convert the marks, or --no-scale to keep them.",
                ours=rounded(ours),
                theirs=rounded(theirs),
            )
        )
    return theirs / ours


def _moodle_feedback(register: Register, file: GradeFile, language: str) -> bytes:
    if file.may_be_for_groups():  # Moodle would take each participant's number for a group's
        raise InputError(
            say(
                "In a group assignment, Moodle would give these pages to the wrong students. "
                "If students hand in alone, give this assignment's worksheet in English."
            )
        )
    stream, outputs = io.BytesIO(), Outputs(register, language)
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, standing in file.owners.items():
            if standing.counted and (person := file.people[number]).lms_id:
                name = re.sub(r"[\W_]+", " ", person.name).strip() or "Participant"
                page = outputs.page(standing)
                archive.writestr(f"{name}_{person.lms_id}_assignsubmission_file/report.html", page)
    return stream.getvalue()


def _unmarked(standings: Sequence[Standing]) -> Iterator[Text]:
    if found := [f"{one.student} ({one.state})" for one in standings if one.total is None]:
        yield say("No mark yet ({count}): {students}", count=len(found), students=_some(found))


def _untouched(file: GradeFile) -> Iterator[Text]:
    if found := [one.label for row, one in file.owners.items() if file.is_excused(row)]:
        yield say("Left excused ({count}): {students}", count=len(found), students=_some(found))
    if not file.takes_comments() and (found := [s.label for s in file.standings if comments(s)]):
        yield say(
            "Comments are left out, since the file has no known column for them ({count}): "
            "{students}",
            count=len(found),
            students=_some(found),
        )
    if found := [one.name or one.id for row, one in file.people.items() if row not in file.owners]:
        yield say(
            "In the LMS, but no work is theirs ({count}): {students}",
            count=len(found),
            students=_some(found),
        )


def _unplaced(file: GradeFile) -> Iterator[Text]:
    placed = {standing.student for standing in file.owners.values()}
    if found := [one.label for one in file.standings if one.student not in placed]:
        yield say(
            "Left out, since no row is clearly theirs ({count}): {students}",
            count=len(found),
            students=_some(found),
        )


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (", ..." if names[MOST_NAMED:] else "")
