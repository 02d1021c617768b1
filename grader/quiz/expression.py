"""Mathematical expressions: a parser of their own, and equivalence by sampling.

The text is untrusted, and never reaches Python's parser. All arithmetic is in floats, so each
step takes constant time, and the length of the text bounds the work.
"""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from grader.errors import InputError
from grader.language import Text, say
from grader.quiz.numbers import plain_symbols
from grader.quiz.variants import lot

Point: TypeAlias = Mapping[str, float]
Formula: TypeAlias = Callable[[Point], float]

MAX_LENGTH = 500
MAX_DEPTH = 40
SAMPLES = 40
CONSTANTS = {"pi": math.pi, "e": math.e}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    **{name: getattr(math, name) for name in ("sqrt", "exp", "log", "log2", "log10")},
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{a + name: getattr(math, "a" + name) for name in ("sin", "cos", "tan") for a in ("a", "arc")},
    **{"ln": math.log, "lg": math.log10, "abs": math.fabs},
}
OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|"}
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?"


@lru_cache(maxsize=256)
def parse(text: str, names: tuple[str, ...]) -> Formula:
    """A function of the named variables. InputError says what cannot be read."""
    if len(text) > MAX_LENGTH:
        raise InputError(say("Keep this answer within {limit} characters.", limit=MAX_LENGTH))
    tokens = list(_tokens(text, names))
    if re.search(r"\be \^ ([+-] )?[\d.]+ [^\W\d]", " ".join(tokens)):  # e^2x
        raise InputError(_ambiguous())
    parser = _Parser(tokens, names)
    formula = parser.sum()
    parser.expect("")
    return formula


def value_at(formula: Formula, point: Point) -> float:
    """NaN where the formula is undefined."""
    try:
        value = formula(point)
    except (ArithmeticError, ValueError):
        return math.nan
    return value if math.isfinite(value) else math.nan


def samples(
    formula: Formula, domain: Mapping[str, tuple[float, float]], fixed: Point
) -> list[tuple[Point, float]]:
    """Fixed points of the domain at which a key is defined, with its values there."""
    found: list[tuple[Point, float]] = []
    for attempt in range(SAMPLES * 25):
        point = dict(fixed)
        for name, (low, high) in domain.items():
            point[name] = low + (high - low) * lot(name, str(attempt)) / 2**128
        if not math.isnan(value := value_at(formula, point)):
            found.append((point, value))
        if len(found) == SAMPLES:
            return found
    raise InputError(say("The formula is undefined nearly everywhere. Set its `domain`."))


def agrees(formula: Formula, expected: list[tuple[Point, float]]) -> bool:
    # Terms that cancel leave an error in proportion to the usual size, even where the sum is 0.
    usual = sorted(abs(value) for _, value in expected)[len(expected) // 2] or 1
    return all(
        math.isclose(value_at(formula, point), value, rel_tol=1e-9, abs_tol=1e-9 * usual)
        for point, value in expected
    )


def substitute(text: str, variables: Collection[str], values: Point) -> str:
    """The expression with numbers in place of its parameters."""
    tokens = list(_tokens(text, [*variables, *values]))
    if not values.keys() & tokens:
        return text
    words = [f"({values[token]:.15g})" if token in values else token for token in tokens]
    # A number needs brackets only if it has a sign or follows another factor.
    return re.sub(r"(^|[-+*/^] )\(([\d.]+)\)", r"\1\2", " ".join(words))


@lru_cache(maxsize=256)
def _spelling(text: str) -> str:
    """One spelling for θ₀, theta_0 and theta0, and for the other symbols of typeset formulas."""
    text = re.sub(r"([0-9]+) ?([¼-¾⅐-⅞])", r"(\1+\2)", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = re.sub(r"_[{(](\w+)[)}]", r"\1", text)
    text = plain_symbols(text).replace("**", "^").replace("√", " sqrt")
    text = re.sub("[α-ω]", lambda m: unicodedata.name(m[0]).split()[-1].lower(), text)
    text = re.sub(r"\b(?:np|numpy|math)\.|_", "", text.replace("lamda", "lambda"))
    return re.sub(r"(?<=\d),(?=\d)(?!\d{3}(?!\d))", ".", text)


def _tokens(text: str, names: Collection[str]) -> Iterator[str]:
    known = [*FUNCTIONS, *CONSTANTS, *names]
    spelt = {_spelling(name).strip(): name for name in known}
    any_case = {word.lower(): name for word, name in spelt.items()}
    words = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    body = re.sub(r"^[^\W\d][\w']* ?(\([\w, ]*\))? ?=", "", _spelling(text))  # "h(x) = ..."
    for token in re.finditer(rf"({words})|({NUMBER}|[-+*/^()\[\]{{}}|])|(\w+|\S)", body, re.I):
        word, symbol, _ = token.groups()
        if name := symbol or (word and (spelt.get(word) or any_case.get(word.lower()))):
            yield name
        else:
            raise InputError(
                say(
                    "`{text}` means nothing here. Use numbers, + - * / ^, and: {names}.",
                    text=token[0],
                    names=", ".join([*names, "sqrt", "exp", "ln", "log2", "abs"]),
                )
            )


def _join(first: Formula, rest: list[tuple[str, Formula]]) -> Formula:
    def formula(point: Point) -> float:
        value = first(point)
        for symbol, operand in rest:
            value = OPERATORS[symbol](value, operand(point))
        return value

    return formula if rest else first


class _Parser:
    def __init__(self, tokens: list[str], names: Collection[str]) -> None:
        self.tokens = ["", *reversed(tokens)]
        self.names = names
        self.closers = [""]
        self.depth = 0

    def sum(self) -> Formula:
        first, rest = self.product(), []
        while self.tokens[-1] in ("+", "-"):
            rest.append((self.tokens.pop(), self.product()))
        return _join(first, rest)

    def product(self) -> Formula:
        first = self.power()
        rest: list[tuple[str, Formula]] = []
        while self.tokens[-1] in ("*", "/") or self.factor_follows():
            if self.factor_follows() and rest and rest[-1][0] == "/":
                raise InputError(_ambiguous())
            rest.append(("*" if self.factor_follows() else self.tokens.pop(), self.power()))
        return _join(first, rest)

    def power(self) -> Formula:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError(say("This expression is nested too deeply. Simplify it."))
        if self.tokens[-1] in ("+", "-"):
            formula = _join(lambda _: 0.0, [(self.tokens.pop(), self.power())])
        else:
            formula = self.atom()
            if self.tokens[-1] == "^":
                formula = _join(formula, [(self.tokens.pop(), self.power())])
        self.depth -= 1
        return formula

    def atom(self) -> Formula:
        token = self.tokens.pop()
        if token in self.names:
            return lambda point: point[token]
        if token in FUNCTIONS:
            return self.call(FUNCTIONS[token])
        if token in BRACKETS:
            self.closers.append(BRACKETS[token])
            inner = self.sum()
            self.expect(self.closers.pop())
            return (lambda point: abs(inner(point))) if token == "|" else inner
        if token not in CONSTANTS and not re.fullmatch(NUMBER, token):
            raise InputError(_misplaced(token))
        number = CONSTANTS.get(token) or float(token)
        return lambda _: number

    def call(self, function: Callable[[float], float]) -> Formula:
        bracketed = self.tokens[-1] in BRACKETS
        argument = self.atom() if bracketed else self.power()
        if not bracketed and self.factor_follows() and self.tokens[-1] not in FUNCTIONS:
            raise InputError(_ambiguous())
        return lambda point: function(argument(point))

    def factor_follows(self) -> bool:
        """Whether a product goes on without its sign, as in 2x or (a + b)(a - b)."""
        token = self.tokens[-1]
        return token[:1].isalpha() or (token in BRACKETS and token != self.closers[-1])

    def expect(self, token: str) -> None:
        if (found := self.tokens.pop()) != token:
            raise InputError(_misplaced(found))


def _misplaced(token: str) -> Text:
    if not token:
        return say("The expression ends too early. Check its brackets and its last sign.")
    return say("`{text}` is out of place. Check the brackets and signs before it.", text=token)


def _ambiguous() -> Text:
    return say("This can be read in two ways. Add brackets, as in `1/(2x)`, `(1/2)x` or `e^(2x)`.")
