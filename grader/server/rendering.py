"""A student's file as inert HTML. A process of its own does the work, within limits."""

import base64
import json
import re
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from markupsafe import Markup

from grader.errors import InputError
from grader.extract.text import decode
from grader.language import say
from grader.paths import TEMPLATES

SECONDS = 30
MEMORY_BYTES = 2**31
MOST_CHARACTERS = 500_000  # of one cell, output or script
PICTURE = re.compile(r"data:image/(png|jpeg|gif|webp|svg\+xml);base64,")
TAGS = """b blockquote br code dd del div dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s small
    span strong sub sup table tbody td tfoot th thead tr u ul math menclose mfrac mi mn mo mover
    mpadded mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder
    munderover"""
ATTRIBUTES = {"*": {"colspan", "rowspan", "display", "stretchy"}, "img": {"src", "alt"}}
CLASSES = {
    "div": {"cell", "output", "scroll"},
    "span": {"keyword", "string", "number", "comment", "defined"},
}

_one_at_a_time = threading.Lock()


def render(content: bytes) -> str:
    command = [sys.executable, "-P", "-m", __name__]
    with _one_at_a_time, suppress(subprocess.SubprocessError):
        run = subprocess.run(
            command, input=content, capture_output=True, timeout=SECONDS, check=True
        )
        return run.stdout.decode()
    raise InputError(say("This file is damaged, or too large to show. Download it instead."))


def _convert(content: bytes) -> str:
    text = decode(content)
    if not re.match(r"\s*\{", text) or not re.search(r'"(cells|worksheets)"', text):
        return str(Markup("<pre>{}</pre>").format(_code(text)))
    # jsonschema would spend a second on building this grammar, and nothing here is validated.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    from nbconvert import TemplateExporter

    exporter = TemplateExporter(  # type: ignore[no-untyped-call]
        template_file=str(TEMPLATES / "server" / "cells.html.j2"),
        template_name="base",
        filters={
            "clean": _clean,
            "embedded": _embedded,
            "prose": _prose,
            "python": _code,
            "shortened": _shortened,
        },
        default_preprocessors=[],  # they would refuse a notebook for a fault in its metadata
    )
    html, _ = exporter.from_notebook_node(_notebook(text))
    return _clean(html)


def _notebook(text: str) -> Any:
    """Whatever can be graded should also be shown, so metadata is replaced unread."""
    nbformat: Any = import_module("nbformat")
    document = json.loads(text, strict=False) | {"metadata": {}}
    if "cells" not in document:
        return nbformat.convert(nbformat.v3.to_notebook_json(document), 4)
    blank: dict[str, object] = {"cell_type": "code", "source": "", "outputs": []}
    cells = [blank | (cell or {}) | {"metadata": {}} for cell in document["cells"]]
    return nbformat.v4.to_notebook_json(document | {"cells": cells})


def _clean(html: str) -> str:
    import nh3

    return nh3.clean(
        html,
        tags=set(TAGS.split()),
        attributes=ATTRIBUTES,
        allowed_classes=CLASSES,
        url_schemes={"data"},
        attribute_filter=lambda _, name, value: (
            value if name != "src" or PICTURE.match(value) else None
        ),
    )


def _prose(source: str, attachments: dict[str, dict[str, str]]) -> str:
    from grader.report.markup import markdown

    for name, bundle in attachments.items():
        for kind, content in bundle.items():
            source = source.replace(f"(attachment:{name})", f"({_embedded(kind, content)})")
    return markdown(source)


def _embedded(kind: str, content: str) -> str:
    """In an <img>, even SVG can run and load nothing."""
    encoded = base64.b64encode(content.encode()).decode() if "svg" in kind else content
    return f"data:{kind};base64,{''.join(encoded.split())}"


def _code(source: str) -> str:
    from grader.report import highlight

    fits = len(source) < highlight.MOST_CHARACTERS and source.count("\n") < highlight.MOST_LINES
    return highlight.highlight(source) if fits else Markup.escape(_shortened(source))


def _shortened(text: str) -> str:
    return text[:MOST_CHARACTERS] + (" …" if text[MOST_CHARACTERS:] else "")


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    sys.stdout.buffer.write(_convert(sys.stdin.buffer.read()).encode(errors="replace"))
