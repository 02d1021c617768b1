"""A question with its key, as the HTML and plain strings from which every format is written."""

import html
from typing import Any
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement

from msgspec import Struct

from grader.language import Text, localize
from grader.quiz import scoring
from grader.quiz.model import Key, Kind, Quiz
from grader.quiz.release import picture
from grader.quiz.variants import View
from grader.report.commonmark import dialect
from grader.report.plain import printable
from grader.report.terminal import readable

FILES = "@@PLUGINFILE@@/"  # Moodle's mark for a file that travels with a question


class Response(Struct, frozen=True):
    """An option (HTML), something to type (plain), or one pair of a matching question."""

    text: str
    credit: float
    feedback: str = ""
    margin: float = 0
    target: str = ""  # plain, since it is shown in a drop-down list


class Item(Struct, frozen=True):
    id: str
    kind: Kind
    points: float
    prompt: str
    explanation: str
    hints: list[str]
    responses: list[Response]
    shuffled: bool
    case_sensitive: bool
    pictures: dict[str, bytes]


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """Append a chain of elements such as `a/b`, and return the last."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    parent.text = None if text is None else printable(str(text))
    return parent


def item_of(quiz: Quiz, view: View, key: Key, language: str) -> Item:
    page = _Page(quiz, view, key, language)
    unit = localize(view.unit, language)
    return Item(
        id=view.id,
        kind=view.kind,
        points=float(view.points),
        prompt=page.html(view.prompt) + (f"<p>({html.escape(unit)})</p>" if unit else ""),
        explanation=page.html(scoring.worded(view, key, key.explanation)),
        hints=[page.html(hint) for hint in view.hints],
        responses=page.responses(),
        shuffled=not next(q.last for q in quiz.questions if q.id == view.id),
        case_sensitive=key.case_sensitive,
        pictures=page.pictures,
    )


class _Page:
    def __init__(self, quiz: Quiz, view: View, key: Key, language: str) -> None:
        self.quiz, self.view, self.key, self.language = quiz, view, key, language
        self.pictures: dict[str, bytes] = {}

    def html(self, text: Text) -> str:
        return str(MARKDOWN.render(localize(text, self.language), {"page": self})).strip()

    def why(self, name: str) -> str:
        return self.html(scoring.worded(self.view, self.key, self.key.why.get(name, "")))

    def responses(self) -> list[Response]:
        view, key, right = self.view, self.key, scoring.accepted(self.key)
        if isinstance(key.answer, dict):
            return self.pairs(key.answer)
        if view.kind is Kind.TRUE_FALSE:
            truth = str(key.answer).lower()
            return [Response(name, name == truth, self.why(name)) for name in ("true", "false")]
        if view.kind in (Kind.NUMBER, Kind.TEXT):
            return [self.typed(text, text in right) for text in dict.fromkeys([*right, *key.why])]
        others = len(view.options) - len(right)
        wrong = -1 / others if view.kind is Kind.MULTIPLE and others else 0
        return [
            Response(self.html(text), 1 / len(right) if name in right else wrong, self.why(name))
            for name, text in view.options.items()
        ]

    def typed(self, text: str, is_right: bool) -> Response:
        if self.view.kind is Kind.TEXT:
            return Response(scoring.written_out(self.view, text), is_right, self.why(text))
        number = scoring.number_of(self.view, text)
        margin = scoring.margin(self.key, number)
        return Response(f"{number:.15g}", is_right, self.why(text), margin)

    def pairs(self, key: dict[str, str]) -> list[Response]:
        targets = {
            name: readable(localize(text, self.language)).replace("`", "")
            for name, text in self.view.targets.items()
        }
        pairs = [
            Response(self.html(text), 1, self.why(name), target=targets[key[name]])
            for name, text in self.view.options.items()
        ]
        spare = [text for name, text in targets.items() if name not in key.values()]
        return pairs + [Response("", 0, target=text) for text in spare]


def _formula(_: object, tokens: Any, at: int, *__: object) -> str:
    """Both Moodle and Canvas typeset these brackets with MathJax."""
    latex = html.escape(tokens[at].content.strip(), quote=False)
    return rf"\({latex}\)" if tokens[at].type == "math_inline" else rf"\[{latex}\]"


def _picture(_: object, tokens: Any, at: int, __: object, env: dict[str, _Page]) -> str:
    page = env["page"]
    name, content = picture(page.quiz, page.view.id, unquote(tokens[at].attrs["src"]))
    name = name.replace("/", "--")
    page.pictures[name] = content
    return f'<img src="{FILES}{quote(name)}" alt="{html.escape(tokens[at].content)}">'


MARKDOWN = dialect(_formula, _picture)
