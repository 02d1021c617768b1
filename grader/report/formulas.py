"""LaTeX formulas as MathML for pages, and as one line of text for terminals."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

ACTIVE = ("href", "style", "class", "id")  # attributes that \href, \style and the like would set
GAP = "\0"  # a space, but only before a letter, a digit or a large operator
WIDE_GAP = "\1"  # and before a bracket, which would seem to join a fraction's denominator
SPACED = frozenset("=≈≠<>≤≥+−×·←→∈")
ACCENTS = {"^": "\u0302", "¯": "\u0304", "―": "\u0304", "~": "\u0303", "→": "\u20d7"}
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def mathml(latex: str, *, block: bool) -> str:
    formula = _parse(latex, block)
    if formula is None:
        return f"<code>{html.escape(latex)}</code>"
    return tostring(formula, encoding="unicode")


def one_line(latex: str) -> str:
    """`\\frac{\\theta_0}{2m}` as `θ₀/(2m)`."""
    formula = _parse(latex, block=False)
    if formula is None:
        return latex
    text = _spelled(formula).replace(f"{WIDE_GAP}(", " (").replace(WIDE_GAP, GAP)
    text = re.sub(rf"{GAP}+(?=[\w∑∏√∫])", " ", text).replace(GAP, "")
    return re.sub(r"(^|[(\[=] ?) ?([+−]) ", r"\1\2", " ".join(text.split()).replace("( ", "("))


def _spelled(element: Element) -> str:
    parts = [_spelled(child) for child in element]
    if element.tag in ("msub", "msup") and parts:
        parts[0] = parts[0].rstrip(GAP + WIDE_GAP)
    match element.tag, parts:
        case "mfrac", [above, below] if element.get("linethickness") != "0":
            return f"{GAP}{_grouped(above)}/{_grouped(below)}{WIDE_GAP}"
        case "mfrac", [above, below]:
            return f"{above} choose {below}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_grouped(base)}^(1/{degree})"
        case (("msub" | "munder"), [base, below]):
            return base + _script("_", below, LOWERED) + GAP
        case "msup", [base, above]:
            return base + _script("^", above, RAISED) + GAP
        case (("msubsup" | "munderover"), [base, below, above]):
            return base + _script("_", below, LOWERED) + _script("^", above, RAISED) + " "
        case "mover", [base, accent]:
            return unicodedata.normalize("NFC", base.strip() + ACCENTS.get(accent.strip(), accent))
        case (("mtable" | "mtr"), _):
            return ("; " if element.tag == "mtable" else ", ").join(parts)
        case "mspace", _:
            return " "
    text = (element.text or "").replace("\xa0", " ")
    if text.isalpha():
        text = unicodedata.normalize("NFKC", text)  # bold and script letters are in few fonts
        return text if len(text) == 1 else f"{GAP}{text}{GAP}"
    return f" {text} " if text in SPACED else ", " if text == "," else text + "".join(parts)


def _script(sign: str, text: str, digits: dict[int, int]) -> str:
    text = text.replace(" ", "")
    return text.translate(digits) if text.isdecimal() else f"{sign}{_grouped(text)}"


def _grouped(text: str) -> str:
    text = text.strip(f" {GAP}{WIDE_GAP}")
    return text if re.fullmatch(r".|[\d.]+|[^\W\d]\w*|\([^()]*\)", text) else f"({text})"


def _parse(latex: str, block: bool) -> Element | None:
    """The library's own serialiser unescapes the whole formula, which lets markup through."""
    try:
        formula = convert_to_element(latex.strip(), display="block" if block else "inline")
    except Exception:  # its errors have no common base
        return None
    for element in formula.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib = {
            name: html.unescape(value) for name, value in element.items() if name not in ACTIVE
        }
    return formula
