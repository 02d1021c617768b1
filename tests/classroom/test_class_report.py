import statistics

import pytest

from grader.classroom.reports.analysis import Analysis
from tests.classroom.samples import NEGATE, PLUS_TWO, RIGHT, SQUARES

LONG = """
def double(x):
    parts = [x / 4 for _ in range(8)]
    while len(parts) > 1 and parts[0] is not None:
        parts = [parts[0] + parts[1], *parts[2:]]
    return int(round(parts[0])) if isinstance(x, int) else parts[0] if x else "<img src=x>"
"""
CLASS = {
    "s1.py": RIGHT,
    "s2.py": SQUARES,
    "s3.py": SQUARES,
    "s4.py": PLUS_TWO,
    "s5.py": PLUS_TWO.replace("x + 2", "2 + x"),
    "s6.py": NEGATE + LONG,
    "s10.py": NEGATE + LONG.replace("parts", "pieces"),
    "s11 #%.py": "",
}


def test_analysis(room):
    room.grade(CLASS)
    register = room.register()
    double, negate = Analysis(register, register.standings()).items()
    assert (double.whole.answered, negate.whole.answered) == (7, 5)
    easy, hard = double.tests
    assert (easy.pass_rate, easy.discrimination, hard.pass_rate) == (1, None, 3 / 7)
    expected = statistics.correlation([1, 0, 0, 0, 0, 1, 1], [14, 14, 14, 4, 4, 14, 14])
    assert hard.discrimination == pytest.approx(expected)
    assert [group.students for group in double.mistakes] == [["s2", "s3"]]
    assert [group.students for group in double.unknown] == [["s4", "s5"]]


def test_the_page_sorts_filters_and_links(room, page):
    room.grade(CLASS, roster="student,name\ns1,<script>alert(1)</script>\ns99,Student A\n")
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.goto((room.out / "index.html").as_uri())

    def column(number):
        return page.locator(f"#students tbody tr:visible td:nth-child({number})").all_inner_texts()

    page.get_by_role("button", name="Total").click()
    assert column(4) == ["0", "4", "4", "14", "14", "20", "20", "20", ""]
    page.get_by_role("button", name="Total").click()
    assert column(4) == ["20", "20", "20", "14", "14", "4", "4", "0", ""]
    assert column(1)[0] == "<script>alert(1)</script> (s1)"
    assert page.locator("#similar summary").all_inner_texts() == ["100%Doubling: s6, s10"]
    assert page.locator("img").count() == 0
    page.fill("#find", "s11")
    assert column(1) == ["s11 #%"]
    page.locator("#students tbody tr:visible a").click()
    assert "is empty" in page.inner_text("main")
    assert problems == []


def test_a_groups_members_are_no_lead(room):
    roster = "student,group\ns1,heron\ns2,heron\n"
    assert room.grade({"heron.py": LONG}, roster=roster) == {"s1": "10", "s2": "10"}
    register = room.register()
    assert Analysis(register, register.standings()).leads() == ([], [])
