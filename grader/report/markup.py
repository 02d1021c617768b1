"""Authors' Markdown and our own messages, as HTML that needs no scripts and no network."""

import re
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup, escape

from grader.report.plain import clipped, printable, rejoined

CODE = re.compile(r"(?<!`)`([^`\s](?:[^`\n]*[^`\s])?)`(?!`)")

# Outside its code spans, most text has none of these, and so needs no Markdown parser.
SYNTAX = re.compile(
    r"[`*$\\\[<~|]|&#?\w+;|(?<![^\W_])_|_(?![^\W_])|^(?:[\s#>+=:-]|\d+[.)](?!\S)|$)|\s$",
    re.MULTILINE,
)


def plain(text: str) -> Markup:
    """Anyone's text, with `backticks` shown as code."""
    safe = text if isinstance(text, Markup) else escape(clipped(text))
    return Markup(CODE.sub(r"<code>\1</code>", str(safe)))


def markdown(text: str, folder: Path | None = None) -> Markup:
    """No raw HTML; $formulas$ as MathML; pictures under `folder` inlined."""
    if folder is None or "![" not in text:
        return _without_pictures(text)
    from grader.report.commonmark import render

    return Markup(render(_tidy(text), folder))


def inline(text: str) -> Markup:
    """Markdown for a heading or a label: a lone paragraph loses its <p>."""
    html = markdown(text)
    lone = html.startswith("<p>") and html.find("</p>") == len(html) - len("</p>\n")
    return html[len("<p>") : -len("</p>\n")] if lone else html


@lru_cache(maxsize=4096)  # a class meets the same titles and hints again and again
def _without_pictures(text: str) -> Markup:
    text = _tidy(text)
    if not SYNTAX.search(CODE.sub("code", text)):
        return Markup("<p>{}</p>\n").format(plain(escape(rejoined(text))))
    from grader.report.commonmark import render

    return Markup(render(text, None))


def _tidy(text: str) -> str:
    return printable(text.replace("\r\n", "\n")).rstrip()
