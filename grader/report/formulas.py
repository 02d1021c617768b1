"""LaTeX formulas as MathML for pages, and as one line of text for terminals."""

import html
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

ACTIVE = ("href", "style", "class", "id")  # attributes that \href, \style and the like would set


def mathml(latex: str, *, block: bool) -> str:
    formula = _parse(latex, block)
    if formula is None:
        return f"<code>{html.escape(latex)}</code>"
    return tostring(formula, encoding="unicode")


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
