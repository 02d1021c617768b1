import random

from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.similarity import find_leads, sketch
from grader.result import Listing

ORIGINAL = """
def clean(predictions, ages, worths):
    rows = []
    for at in range(len(ages)):
        gap = abs(predictions[at][0] - worths[at][0])
        place = 0
        while place < len(rows) and rows[place][2] < gap:
            place += 1
        rows.insert(place, (ages[at][0], worths[at][0], gap))
    return rows[: len(rows) - len(rows) // 10]
"""
DISGUISED = (
    ORIGINAL.replace("rows", "kept")
    .replace("gap", "max")
    .replace("place", "j")
    .replace("= []", '= [ ]  # all mine\n    """Honestly."""')
)


def sketched(source):
    return sketch([Listing(file="a.py", first_line=1, source=source)])


def others(count):
    rng, words = random.Random(0), [*"+-*/%<>[](),:", "x", "if", "for", "in", "len(", "1", "2"]
    return {f"s{n}": sketched(" ".join(rng.choices(words, k=120))) for n in range(count)}


def pairs(sketches, stub=""):
    return [(lead.first, lead.second) for lead in find_leads(sketches, stub)]


def test_renaming_comments_and_an_added_line_do_not_hide_a_copy():
    assert sketched(DISGUISED) == sketched(ORIGINAL)
    padded = sketched(DISGUISED.replace("    return", "    print(kept)\n    return"))
    assert pairs({"a": sketched(ORIGINAL), "b": padded} | others(200)) == [("a", "b")]


def test_the_stub_and_short_or_common_answers_are_no_leads():
    short, long = sketched("def f(x, a, b):\n    return a + b * x"), sketched(ORIGINAL)
    assert pairs({"a": short, "b": short} | others(20)) == []
    assert pairs({"a": long, "b": long}, stub=ORIGINAL) == []
    assert pairs({f"c{n}": long for n in range(15)} | others(20)) == []


@given(st.text())
def test_any_text_has_a_sketch_that_ignores_a_leading_comment(source):
    assert sketched("# note\n" + source) == sketched(source)
