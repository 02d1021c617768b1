"""A class as an LMS hands it over: a zip of everyone's work, and a roster."""

from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.classes import Student

# The name of a file in the zip, the roster's header, and one of its rows.
SYSTEMS = {
    "Canvas": (
        "student{id}_{number}_9{number}_basics.ipynb",
        "Student,ID,SIS User ID,Section",
        "Student {id},{number},{id},A",
    ),
    "Moodle": (
        "Student {id}_{number}_assignsubmission_file/basics.ipynb",
        "Identifier,Full name,ID number",
        "Participant {number},Student {id},{id}",
    ),
}


def write_download(folder: Path, system: str, students: Iterable[Student]) -> tuple[Path, Path]:
    """Return the zip and the roster."""
    entry, header, line = SYSTEMS[system]
    download, roster, lines = folder / f"{system}.zip", folder / f"{system}.csv", [header]
    with ZipFile(download, "w", ZIP_DEFLATED) as archive:
        for number, student in enumerate(students, 100_000):
            archive.writestr(entry.format(id=student.id, number=number), student.notebook)
            lines.append(line.format(id=student.id, number=number))
    roster.write_text("\n".join(lines), encoding="utf-8")
    return download, roster


def write_worksheet(path: Path, students: list[str]) -> None:
    """Moodle's, which serves as the roster too."""
    rows = [f"Participant {n},Student {id},{id},,50.00,-" for n, id in enumerate(students, 1)]
    header = "Identifier,Full name,ID number,Grade,Maximum Grade,Last modified (grade)"
    path.write_text("\n".join([header, *rows]), encoding="utf-8")
