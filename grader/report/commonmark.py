"""The full Markdown parser, which is slow to import. Use it through `markup.markdown`."""

import base64
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.report.plain import rejoined

PICTURES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


def render(text: str, folder: Path | None) -> str:
    return str(PARSER.render(text, {"folder": folder}))


def _formula(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    from grader.report.formulas import mathml

    return mathml(tokens[at].content, block=tokens[at].type != "math_inline")


def _soft_break(_: object, tokens: Sequence[Token], at: int, *__: object) -> str:
    before = tokens[at - 1].content[-1:]
    return rejoined(f"{before}\n.")[len(before) : -1]


def _picture(_: object, tokens: Sequence[Token], at: int, __: object, env: dict[str, Any]) -> str:
    """Only a picture that the page can carry is shown; any other leaves its description."""
    description = escape(tokens[at].content)
    source = str(tokens[at].attrs["src"])
    address = source if source.startswith("data:image/") else _inlined(source, env["folder"])
    return f'<img src="{escape(address)}" alt="{description}">' if address else str(description)


def _inlined(source: str, folder: Path | None) -> str | None:
    if folder is None:
        return None
    try:
        path = (folder / unquote(source)).resolve()
        kind = PICTURES.get(path.suffix.lower())
        if kind and path.is_relative_to(folder.resolve()):
            return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"
    except (OSError, ValueError):
        pass
    return None


def dialect(formula: Callable[..., str], picture: Callable[..., str]) -> MarkdownIt:
    """A parser of authors' Markdown, with these ways to render formulas and pictures."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # As in Pandoc, "$5 and $10" is no formula.
    strict = dict.fromkeys(("allow_labels", "allow_space", "allow_digits"), False)
    parser.use(dollarmath_plugin, double_inline=True, **strict)
    parser.add_render_rule("image", picture)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(rule, formula)
    return parser


PARSER = dialect(_formula, _picture)
PARSER.add_render_rule("softbreak", _soft_break)
