"""Numbers as people type them."""

import math
import re
import unicodedata

from grader.errors import InputError
from grader.language import say

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
SYMBOLS = str.maketrans("−–—×·⋅∗÷⁄∕。’", "---****///.'")
DIGITS = r"\d[\d.,' ]*?|[.,]\d+"
SCIENTIFIC = re.compile(
    rf"([+-]?) ?({DIGITS}) ?(?:(?:e|[*x] ?10 ?(?:\^|\*\*)) ?[({{]?([+-]?\d+)[)}}]?)?", re.IGNORECASE
)


def plain_symbols(text: str) -> str:
    """ASCII for full-width and typeset symbols. NFKC alone would make 10² 102, and 1½ 11/2."""
    text = re.sub(f"[{RAISED}]+", r"^(\g<0>)", text)
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    return " ".join(unicodedata.normalize("NFKC", text).translate(SYMBOLS).split())


def read_number(typed: str) -> float:
    text = re.sub(r"^([^\W\d][\w']*)? ?[=≈~] ?|(?<=[\d%])\.$", "", plain_symbols(typed))  # x = 3.
    text = re.sub(r"^\(([^()]*)\)$", r"\1", text)
    scale = 100 if text.endswith("%") else 1
    text = re.sub(r"^([+-]?)10 ?(?=\^|\*\*)", r"\g<1>1*10", text.removesuffix("%").strip())
    try:
        number = _quotient(text) / scale
    except (ValueError, ZeroDivisionError):
        number = math.nan
    if not math.isfinite(number):
        raise InputError(
            say("`{text}` is not a number. Write one like 0.5, 1/2, 50% or 5e-1.", text=typed)
        )
    return number


def _quotient(text: str) -> float:
    if mixed := re.fullmatch(r"([+-]?) ?(\d+) (\d+) ?/ ?(\d+)", text):
        sign, whole, top, bottom = mixed.groups()
        if len(top) > 2:  # a mixed number, or a space between thousands
            raise ValueError(text)
        return float(f"{sign}1") * (float(whole) + float(top) / float(bottom))
    top, slash, bottom = text.partition("/")
    return _scientific(top) / _scientific(bottom) if slash else _scientific(top)


def _scientific(text: str) -> float:
    if not (parts := SCIENTIFIC.fullmatch(text.strip())):
        raise ValueError(text)
    return float(f"{parts[1]}{_decimal(parts[2].strip())}e{parts[3] or 0}")


def _decimal(digits: str) -> str:
    """The digits with a decimal point, and without the marks that group thousands."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise InputError(
            say(
                "`{text}` could mean {whole} or {decimal}. Write the one that you mean.",
                text=digits,
                whole=digits.replace(",", ""),
                decimal=digits.replace(",", "."),
            )
        )
    if re.fullmatch(r"\d*[.,]?\d*", digits):
        return digits.replace(",", ".")
    grouped = re.fullmatch(r"([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?", digits)
    if not grouped:
        raise ValueError(digits)
    return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
