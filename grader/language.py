"""Text in every supported language.

Results keep all translations of their text, so a stored result can be shown in any language.
"""

import gettext
import inspect
import locale
import os
import re
from functools import cache
from typing import TypeAlias

from grader.paths import PACKAGE

LANGUAGES = ("en", "zh")
DOMAIN, LOCALE = "fairgrade", PACKAGE / "locale"

Text: TypeAlias = str | dict[str, str]
"""The same words for everyone, or a translation for each language code."""


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE, [language], fallback=True)


def say(template: str, /, **fields: object) -> Text:
    """Translate a message from the catalogue and fill in its `{fields}`, which may be Text."""
    return {
        language: catalogue(language)
        .gettext(template)
        .format_map(
            {
                name: localize(value, language) if isinstance(value, dict) else value
                for name, value in fields.items()
            }
        )
        for language in LANGUAGES
    }


def localize(text: Text, language: str) -> str:
    if isinstance(text, str):
        return text
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


def locale_language() -> str:
    """The language that the user's locale asks for, in gettext's order of precedence."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value[:2] if value[:2] in LANGUAGES else "en"
    # Windows sets none of these, and has names such as "Chinese (Simplified)_China.936".
    return "zh" if locale.setlocale(locale.LC_CTYPE).startswith(("zh", "Chinese")) else "en"


def from_docstring(docstring: str) -> dict[str, str]:
    """Split an author's docstring, in which a line that opens with `zh:` starts a translation."""
    english, *rest = re.split(
        rf"^({'|'.join(LANGUAGES)})[:：]", inspect.cleandoc(docstring), flags=re.MULTILINE
    )
    parts = {"en": english, **dict(zip(rest[::2], rest[1::2], strict=True))}
    return {language: words.strip() for language, words in parts.items() if words.strip()}


def natural(name: str) -> tuple[str, str]:
    """A key to sort by, so that exercise10 follows exercise9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name
