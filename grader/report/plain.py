"""Making anyone's text safe to show: bounded, and with nothing in it that hides or acts."""

import re
import unicodedata

# Terminal controls, direction overrides, zero-width characters and what UTF-8 cannot encode.
HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff]"
)
LINE_BREAK = re.compile(r"(.)\n(?=[^\s*|<-])")
SPACES = str.maketrans({" ": "·", "\t": "→", "\n": "↵\n"})


def printable(text: str) -> str:
    """Spell out what a terminal or a browser would obey: an escape becomes `\\x1b`."""
    return HIDDEN.sub(_spelled, text)


def clipped(text: str, characters: int = 4000, lines: int = 60) -> str:
    """The printable start of `text`, with an ellipsis if there is more."""
    start = "\n".join(text[:characters].split("\n")[:lines])
    return printable(start) + (" …" if text[len(start) :].strip("\n") else "")


def rejoined(prose: str) -> str:
    """Without the line breaks after Chinese characters, which would show as stray spaces."""
    return LINE_BREAK.sub(
        lambda end: end[1] if unicodedata.east_asian_width(end[1]) in "WF" else end[0], prose
    )


def told_apart(expected: str, actual: str) -> tuple[str, str]:
    """The two values, with spaces and look-alike letters shown if nothing else differs."""
    if expected == actual or _outline(expected) != _outline(actual):
        return expected, actual
    unshared = set(expected) ^ set(actual)
    spell = {ord(letter): ascii(letter)[1:-1] for letter in unshared} | SPACES
    return expected.translate(spell), actual.translate(spell)


def _outline(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", HIDDEN.sub("", text)).split())


def _spelled(match: re.Match[str]) -> str:
    return ascii(match[0])[1:-1]
