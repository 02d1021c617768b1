from fractions import Fraction

import pytest

from grader.report.html import render_page
from grader.result import Evidence, Note, Result
from tests.report import samples

MARKUP = '</pre></title></style>"><script>x=1</script><img src=x id=bad>\x1b[2J\u202e\ud800{{7*7}}'


@pytest.fixture
def show(page):
    def show(result, language="en", **more):
        html = render_page(result, language, course_title="Statistics", **more)
        page.set_content(html.encode().decode())
        return page.inner_text("body")

    return show


def test_diagnosis_then_example_then_tests(show, page):
    text = show(samples.result(samples.RIGHT, samples.WRONG))
    order = ["Likely cause", "predict(2, 1, 3)", "2 too low.", "A greeting", "mode · Passed"]
    assert sorted(order, key=text.index) == order
    assert "0.67 / 2" in text
    assert page.locator(".diagnosis math").count() == 2
    assert page.locator("figure svg").is_visible()


def test_hints_open_one_at_a_time(show, page):
    assert "First step" not in show(samples.result(samples.WRONG))
    page.get_by_text("Hint 1 of 3").click()
    assert page.get_by_text("First step").is_visible()
    assert not page.get_by_text("Second step").is_visible()
    assert not page.get_by_text("Hint 3 of 3").is_visible()


def test_one_cause_gives_one_message_at_a_marked_line(show, page):
    text = show(samples.result(samples.CRASHED))
    assert text.count("NameError") == text.count("FileNotFoundError") == 1
    assert "cell 4, line 5" in text and "Stopped after 2 s." in text
    assert page.inner_text("mark").strip() == "return sum(values) / count"


def test_spaces_show_where_values_look_alike(show, page):
    show(samples.result(samples.WRONG))
    page.get_by_text("What happened").click()
    assert page.locator(".under dd").all_inner_texts() == ["a·b↵\n", "a··b"]


def test_a_value_keeps_its_leading_line_break(show, page):
    test = samples.check("Prints", evidence=Evidence(actual="\nx"))
    show(samples.result(samples.exercise("one", test)))
    assert page.locator("dd pre").text_content() == "\nx"


def test_a_grader_error_is_not_a_zero(show):
    text = show(samples.result(samples.BROKEN), final_score=Fraction(0))
    assert "? / 10" in text and "not a zero" in text and "Disk full." in text
    assert "0 / 10" not in text


def test_open_points_remarks_and_protections(show, page):
    text = show(samples.EVERYTHING, student="s001", remarks=["Late."], final_score=Fraction(11, 2))
    assert page.inner_text(".score") == "5.5 / 50"
    for words in ("s001", "Late.", "6.67 / 50", "unchecked: 8", "marking: 2", "landlock"):
        assert words in text


def test_an_unreadable_submission(show):
    result = Result(files=("a.py",), unreadable="It is empty.", notes=(Note(message="Save it."),))
    text = show(result)
    assert "It is empty." in text and "Save it." in text and "/ 0" not in text


def test_student_text_stays_text(show, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    text = show(samples.saying(MARKUP), student=MARKUP, remarks=[MARKUP])
    assert page.locator("script, img, #bad").count() == 0
    assert "<script>x=1</script><img src=x id=bad>\\x1b[2J\\u202e\\ud800{{7*7}}" in text
    assert requests == []


def test_the_page_forbids_scripts(page):
    html = render_page(samples.EVERYTHING, "en", course_title="")
    page.set_content(html.replace("<main>", "<main><script>document.title = 'ran'</script>"))
    assert page.title() != "ran"


@pytest.mark.parametrize("text", ["<" * 10**6, "x\n" * 10**6, "` " * 10**6], ids=range(3))
def test_floods_are_cut_short(text):
    assert len(render_page(samples.saying(text), "en", course_title="")) < 1_000_000


@pytest.mark.parametrize("result", [samples.EVERYTHING, samples.saying("W" * 500)])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_fits_a_phone(show, page, result, language):
    page.set_viewport_size({"width": 320, "height": 600})
    show(result, language)
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_dark_on_screen_but_light_and_unfolded_in_print(show, page):
    show(samples.result(samples.WRONG))
    ink = "getComputedStyle(document.body).color"
    light = page.evaluate(ink)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(ink) != light
    page.emulate_media(media="print")
    assert page.evaluate(ink) == light
    text = page.inner_text("body")
    assert "greet()" in text and "First step" not in text
