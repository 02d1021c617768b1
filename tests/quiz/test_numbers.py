import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.quiz.numbers import read_number

SPELLINGS = {
    0.5: [
        "0.5",
        ".5",
        "1/2",
        "50%",
        "5e-1",
        "5E-01",
        "０．５",
        "0,5",
        "½",
        "５０％",
        "0。5",
        "= 0.5",
    ],
    -1.5: ["-1.5", "−1.5", "- 1,5", "-3/2", "3/-2", "-1 1/2", "-1½", "－１.５", "-150 %"],
    1234.5: ["1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5", "1234,500", "1.2345×10³"],
    1234567: ["1,234,567", "1.234.567", "1 234 567", "+1234567."],
    0.125: ["0,125", "1 / 8", "12,5%", "1.25 x 10^-1", "1.25*10**(-1)"],
    100: ["10²", "10^2", "1e2"],
    1.234: ["1.234"],
    0.25: ["0.25.", "0.25。", "25%.", "p = 0.25", "(1/4)", "~0.25"],
    -100: ["-10^2", "(-100)"],
}


@pytest.mark.parametrize("number", SPELLINGS)
def test_numbers_are_read_as_people_type_them(number):
    typed = SPELLINGS[number]
    assert {text: read_number(text) for text in typed} == dict.fromkeys(typed, number)


def test_an_ambiguous_comma_is_not_guessed():
    with pytest.raises(InputError, match=r"could mean 1234 or 1\.234"):
        read_number("1,234")


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".",
        "nan",
        "inf",
        "1e999",
        "1/0",
        "1 2",
        "1,2,3",
        "2*3",
        "1/2/3",
        "1_0",
        "3 or 4",
        "1 100/200",
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(InputError):
        read_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_reads_back(number):
    assert read_number(repr(number)) == number


@given(st.text("0123456789.,/%e-+ ½²x^()'") | st.text())
def test_any_text_gives_a_finite_number_or_a_message(text):
    with suppress(InputError):
        assert math.isfinite(read_number(text))
