"""Reading what a student gave, which needs no key, into the plain form of an answer."""

import re
import unicodedata
from collections.abc import Collection

from grader.errors import InputError
from grader.language import LANGUAGES, Text, localize, say
from grader.quiz import expression
from grader.quiz.model import Answer, Kind
from grader.quiz.numbers import plain_symbols, read_number
from grader.quiz.variants import View

MAX_ESSAY = 50_000
TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "对", "是", "正确", "真"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "错", "否", "错误", "假"), False),
}


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or value is ... or (isinstance(value, Collection) and not value)


def read_answer(view: View, value: object) -> Answer:
    """The answer in its plain form. InputError tells the student how to write it."""
    match view.kind:
        case Kind.SINGLE:
            names = _names(value, view.options)
            if len(names) != 1:
                raise InputError(say("Choose exactly one option."))
            return names[0]
        case Kind.MULTIPLE:
            return sorted(set(_names(value, view.options)))
        case Kind.ORDERING:
            names = _names(value, view.options)
            if sorted(names) != sorted(view.options) or isinstance(value, set):
                raise InputError(say("List every option exactly once, in order."))
            return names
        case Kind.MATCHING:
            return _pairs(view, value)
        case Kind.TRUE_FALSE:
            if (truth := TRUTHS.get(folded(_typed(value)))) is None:
                raise InputError(say("Answer true or false."))
            return truth
        case Kind.ESSAY:
            return _typed(value, MAX_ESSAY)
    text = _typed(value)
    if view.kind is Kind.NUMBER:
        number_in(view, text)
    if view.kind is Kind.EXPRESSION:
        expression.parse(text, view.variables)
    return text


def number_in(view: View, text: str) -> float:
    """The question's unit may follow the number. If that is %, then 8% is 8."""
    for language in LANGUAGES:
        if unit := plain_symbols(localize(view.unit, language)):
            text = re.sub(rf"{re.escape(unit)}$", "", plain_symbols(text), flags=re.IGNORECASE)
    return read_number(text)


def folded(text: str, *, keep_case: bool = False) -> str:
    """Short text without the differences that are only a matter of typing."""
    text = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    text = text.rstrip(".。!").strip("\"'`“”‘ ").rstrip(".。!")
    text = re.sub(r"(?<=[^\W\d])[-‐–](?=[^\W\d])|(?<!\d) | (?!\d)", "", text)
    return text if keep_case else text.casefold()


def describe(view: View, answer: Answer) -> Text:
    """An answer in words: the author's Markdown for options, and otherwise as it was typed."""
    if isinstance(answer, bool):
        return say("True") if answer else say("False")
    if isinstance(answer, str) and not view.options:
        return answer

    def line(name: str, language: str) -> str:
        words = localize(view.options[name], language)
        if isinstance(answer, dict):
            return f"{words} → {localize(view.targets[answer[name]], language)}"
        return words

    names = [answer] if isinstance(answer, str) else answer
    return {language: " · ".join(line(name, language) for name in names) for language in LANGUAGES}


def _typed(value: object, limit: int = expression.MAX_LENGTH) -> str:
    if not isinstance(value, str | int | float):
        raise InputError(say("Give this answer as one piece of text, in quotes."))
    if (isinstance(value, int) and value.bit_length() > limit) or len(str(value)) > limit:
        raise InputError(say("Keep this answer within {limit} characters.", limit=limit))
    return str(value).strip().encode(errors="replace").decode()  # JSON can hold half a character


def _names(value: object, options: Collection[str]) -> list[str]:
    parts = value if isinstance(value, list | tuple | set) else [value]
    names = [name for part in parts for name in split(_typed(part))]
    for name in names:
        if name not in options:
            raise InputError(
                say(
                    "`{text}` is not an option. Choose from: {names}.",
                    text=name,
                    names=", ".join(options),
                )
            )
    if not names:
        raise InputError(say("Choose from: {names}.", names=", ".join(options)))
    return names


def split(text: str) -> list[str]:
    """The words of a list, whatever stands between them."""
    return re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())


def _pairs(view: View, value: object) -> dict[str, str]:
    if isinstance(value, dict):
        pairs = [
            _names(option, view.options) + _names(target, view.targets)
            for option, target in value.items()
            if not is_blank(target)
        ]
        if all(len(pair) == 2 for pair in pairs):
            return {pair[0]: pair[1] for pair in pairs}
    raise InputError(say("Give a dictionary with one target for each option."))
