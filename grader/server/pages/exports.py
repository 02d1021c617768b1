"""Downloading the marks."""

import base64
import tempfile
from pathlib import Path

from starlette.responses import Response

from grader.classroom.exports.grades import export_grades
from grader.server.pages.student import uploaded
from grader.server.visit import Visit, download, not_found

TABLES = {"csv": "CSV", "xlsx": "Excel", "json": "JSON"}
SYSTEMS = {name: name.title() for name in ("canvas", "moodle", "blackboard", "brightspace")}


def show(visit: Visit, **context: object) -> Response:
    context |= {"register": visit.register(), "tables": TABLES, "systems": SYSTEMS}
    return visit.page("exports", 200, **context)


def export(visit: Visit) -> Response:
    register, format = visit.register(), visit.field("format")
    if format not in TABLES | SYSTEMS:
        raise not_found()
    scale = {"yes": True, "no": False}.get(visit.field("scale"))
    with tempfile.TemporaryDirectory() as folder:
        template = None
        for content in uploaded(visit).values():
            (template := Path(folder, "export")).write_bytes(content)
        column = visit.field("column").strip() or None
        made = export_grades(register, format, visit.language, template, column, scale)
    if format in TABLES:  # these show each student's status themselves
        return download(made.name, made.content)
    return show(visit, made=made, encoded=base64.b64encode(made.content).decode())
