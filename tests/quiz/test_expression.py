import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.quiz.expression import agrees, parse, samples, substitute, value_at

NAMES = ("x", "y", "theta0", "TP")


def same(key, typed):
    expected = samples(parse(key, NAMES), dict.fromkeys(NAMES, (-5, 5)), {})
    return agrees(parse(typed, NAMES), expected)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("(x+1)^2", "x² + 2x + 1"),
        ("x^2 - y^2", "（x＋y）（x−y）"),
        ("x*y/2", "0,5 xy"),
        ("x/2", "½x"),
        ("theta0 + x", "h(x) = θ₀ + x"),
        ("theta0*x", "theta_0 x"),
        ("TP/(TP+x)", "tp/[tp+X]"),
        ("-(x^2)", "-x**2"),
        ("2^(x^2)", "2^x^2"),
        ("1/(1+exp(-x))", "e^x/(1+e^x)"),
        ("exp(-x)", "np.exp(-x)"),
        ("abs(x)*abs(y)", "|x||y|"),
        ("abs(abs(x)-y)", "||x|-y|"),
        ("sqrt(x)", "√x"),
        ("x*log2(x)", "x ln x / ln 2"),
        ("log2(x)", "log₂(x)"),
        ("1", "sin(x)^2 + cos(x)^2"),
        ("0", "(x+1)^2 - x^2 - 2x - 1"),
        ("pi*x", "πx"),
        ("log2(x)", "log_{2}(x)"),
        ("theta0", "θ_{0}"),
        ("exp(-x)", "e⁻ˣ"),
        ("1.5*x", "1½x"),
        ("exp(2)*x", "e²x"),
    ],
)
def test_equivalent_forms_agree(key, typed):
    assert same(key, typed)


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("abs(x)", "x"),
        ("x", "sqrt(x)^2"),
        ("x/3", "0.333333x"),
        ("x - y", "y - x"),
        ("x", "x + 1e-6"),
        ("1e-20*x", "0"),
        ("x", "0/0"),
        ("x", "9^9^9^9^9"),
        ("x", "1e999"),
    ],
)
def test_other_functions_do_not(key, typed):
    assert not same(key, typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1/2x", "two ways"),
        ("sin 2x", "two ways"),
        ("e^-2x", "two ways"),
        ("(x + 1", "ends too early"),
        ("", "ends too early"),
        ("x 2", "out of place"),
        ("x + z", "`z` means nothing"),
        ("x.real", "means nothing"),
        ("print('x')", "means nothing"),
        ("(" * 200 + "x" + ")" * 200, "too deeply"),
        ("-" * 400 + "x", "too deeply"),
        ("x+" * 300 + "x", "within 500"),
    ],
)
def test_what_cannot_be_read_says_why(typed, message):
    with pytest.raises(InputError, match=message):
        parse(typed, NAMES)


def test_parameters_are_written_out_without_changing_the_meaning():
    text = substitute("x a + a^2 - b^2 / b", ["x"], {"a": 2.5, "b": -3})
    assert value_at(parse(text, ("x",)), {"x": 2}) == 5 + 6.25 + 3


def trees(children):
    def join(left, symbol, right):
        value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[symbol]
        return f"({left[0]} {symbol} {right[0]})", value

    return st.builds(join, children, st.sampled_from("+-*"), children)


@given(st.recursive(st.sampled_from([("x", 3), ("-x", -3), ("2x^2", 18), ("7", 7)]), trees))
def test_arithmetic_is_that_of_whole_numbers(tree):
    text, value = tree
    if len(text) <= 500:
        assert value_at(parse(text, NAMES), {"x": 3}) == pytest.approx(value)


@given(st.text("xy12.+-*/^()| e√", max_size=12) | st.text())
def test_any_text_gives_a_value_or_a_message(text):
    with suppress(InputError):
        assert not math.isinf(value_at(parse(text, NAMES), dict.fromkeys(NAMES, -1.5)))
