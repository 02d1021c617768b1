"""Moodle XML."""

import base64
from urllib.parse import quote
from xml.etree.ElementTree import Element, indent, tostring

from grader.quiz.export.items import FILES, Item, add
from grader.quiz.model import Kind

TYPES = {
    Kind.SINGLE: "multichoice",
    Kind.MULTIPLE: "multichoice",
    Kind.TRUE_FALSE: "truefalse",
    Kind.NUMBER: "numerical",
    Kind.TEXT: "shortanswer",
    Kind.MATCHING: "matching",
    Kind.ESSAY: "essay",
}


def write(id: str, title: str, items: list[Item]) -> bytes:
    root = Element("quiz")
    add(add(root, "question", type="category"), "category/text", category(title))
    for item in items:
        _question(add(root, "question", type=TYPES[item.kind]), item)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True))


def category(title: str) -> str:
    return "$course$/" + " ".join(title.split()).replace("/", "//")


def percent(credit: float) -> str:
    """To the five places at which Moodle lists the weights that it accepts."""
    return f"{round(credit * 100, 5):.7g}"


def _question(question: Element, item: Item) -> None:
    def holder(parent: Element, tag: str, html: str) -> Element:
        element = add(parent, tag, format="html")
        add(element, "text", html)
        for name, content in item.pictures.items():
            if FILES + quote(name) in html:
                encoded = base64.b64encode(content).decode()
                add(element, "file", encoded, name=name, path="/", encoding="base64")
        return element

    add(question, "name/text", item.id)
    holder(question, "questiontext", item.prompt)
    holder(
        question, "graderinfo" if item.kind is Kind.ESSAY else "generalfeedback", item.explanation
    )
    add(question, "defaultgrade", f"{item.points:g}")
    if item.kind in (Kind.SINGLE, Kind.MULTIPLE):
        add(question, "single", str(item.kind is Kind.SINGLE).lower())
    if item.kind in (Kind.SINGLE, Kind.MULTIPLE, Kind.MATCHING):
        add(question, "shuffleanswers", str(item.shuffled).lower())
    if item.kind is Kind.TEXT:
        add(question, "usecase", int(item.case_sensitive))
    for response in item.responses:
        if item.kind is Kind.MATCHING:
            add(holder(question, "subquestion", response.text), "answer/text", response.target)
            continue
        if item.kind in (Kind.SINGLE, Kind.MULTIPLE):
            answer = holder(question, "answer", response.text)
        else:
            answer = add(question, "answer", format="plain_text")
            add(answer, "text", response.text.replace("*", r"\*"))  # else a wildcard
        answer.set("fraction", percent(response.credit))
        holder(answer, "feedback", response.feedback)
        if item.kind is Kind.NUMBER:
            add(answer, "tolerance", f"{response.margin:.15g}")
    for hint in item.hints:
        holder(question, "hint", hint)
