"""Students' code as numbered, coloured lines.

One pattern finds the few kinds of token that a page colours. A full lexer would take longer than
the rest of the page, and the standard tokenizer stops at the first fault in the code.
"""

import keyword
import re
from collections.abc import Collection
from functools import lru_cache

from markupsafe import Markup, escape

from grader.report.plain import clipped

# Matched against escaped code, where a quote is &#34; or &#39;. The group names are CSS classes.
TOKEN = re.compile(
    r"""(?P<string>(?P<triple>(?P<mark>&\#3[49];)(?P=mark){2})(?:\\.|.)*?(?:(?P=triple)|\Z)
          |(?P<quote>&\#3[49];)(?:\\(?:&\#3[49];|.)|[^\n])*?(?:(?P=quote)|$))
       |(?P<comment>\#[^\n]*)
       |(?P<number>\d[\w.]*)
       |(?P<defined>(?:(?<=\bdef\ )|(?<=\bclass\ ))\w+)
       |(?P<word>\w+)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
KEYWORDS = frozenset(keyword.kwlist)
MOST_CHARACTERS = 20_000
MOST_LINES = 400


def highlight(source: str) -> Markup:
    shown = clipped(re.sub(r"\r\n?", "\n", source).rstrip(), MOST_CHARACTERS, MOST_LINES)
    return _highlighted(shown)


def numbered(source: str, first_line: int, marked: Collection[int] = ()) -> Markup:
    """One element for each line. CSS draws the numbers, so that they are not copied."""
    rows = []
    for number, line in enumerate(str(highlight(source)).split("\n"), first_line):
        tag = "mark" if number in marked else "span"
        rows.append(f'<{tag} data-line="{number}">{line}\n</{tag}>')
    return Markup("".join(rows))


@lru_cache(maxsize=64)  # a class is shown the same examples
def _highlighted(source: str) -> Markup:
    return Markup(TOKEN.sub(_coloured, str(escape(source))))


def _coloured(token: re.Match[str]) -> str:
    kind, text = token.lastgroup, token[0]
    if kind == "word":
        return f'<span class="keyword">{text}</span>' if text in KEYWORDS else text
    return "\n".join(f'<span class="{kind}">{line}</span>' for line in text.split("\n"))
