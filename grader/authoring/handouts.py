"""An assignment's notebook as one page, to read or print without Jupyter or a network."""

from functools import cache
from typing import Any

from markupsafe import Markup
from msgspec.structs import replace

from grader.authoring.lessons import Cell, assignment_cells
from grader.authoring.notebooks import as_notebook
from grader.course import Course
from grader.paths import TEMPLATES
from grader.report.highlight import highlight
from grader.report.html import environment
from grader.report.markup import markdown


def handout(course: Course, name: str, language: str) -> bytes:
    import nbformat

    cells = [_printed(cell) for cell in assignment_cells(course, name, language)]
    entries = as_notebook([replace(cell, folder=None) for cell in cells])
    notebook = nbformat.v4.to_notebook_json(entries)  # type: ignore[no-untyped-call]
    folders = {entry.id: cell.folder for entry, cell in zip(notebook.cells, cells, strict=True)}
    body, _ = _exporter().from_notebook_node(notebook, {"folders": folders})
    page = environment(language).get_template("handout/page.html")
    title = course.assignment(name).title or name
    return page.render(course=course, title=title, body=Markup(body)).encode()


def _printed(cell: Cell) -> Cell:
    return cell if cell.on_paper is None else replace(cell, kind="markdown", source=cell.on_paper)


@cache
def _exporter() -> Any:
    """nbconvert's own HTML templates fetch MathJax, so ours write formulas as MathML."""
    from nbconvert import TemplateExporter

    return TemplateExporter(  # type: ignore[no-untyped-call]
        template_file=str(TEMPLATES / "handout" / "cells.html.j2"),
        template_name="base",
        filters={"author_markdown": markdown, "python": highlight},
    )
