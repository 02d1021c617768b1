import json

from grader.report.summary import summary
from grader.report.terminal import print_result
from grader.result import Error, Evidence, Note, Result
from tests.report import samples


def printed(capsys, result):
    print_result(result, "en")
    return capsys.readouterr().out


def test_diagnosis_first_and_only_the_first_hint(capsys):
    text = printed(capsys, samples.result(samples.WRONG))
    assert text.split("\n")[1] == "  Likely cause: You swap θ₀ and θ₁."
    assert "predict(2, 1, 3)\n      Expected: 7\n      Yours:    5\n" in text
    assert "First step" in text and "Second step" not in text


def test_one_cause_gives_one_message(capsys):
    text = printed(capsys, samples.result(samples.CRASHED, samples.CRASHED))
    assert text.count("NameError") == text.count("FileNotFoundError") == 1


def test_points_that_nobody_judged_are_not_lost(capsys):
    text = printed(capsys, samples.EVERYTHING)
    assert "? / 10  Not graded" in text and "(unchecked: 8)" in text
    assert "Explain." not in text and "await marking: 2" in text


def test_an_untouched_stub_takes_two_lines(capsys):
    stub = Evidence(error=Error(kind="NotImplementedError", message="", frames=(samples.AT,)))
    tests = samples.check("Public", evidence=stub), samples.check("Hidden", hidden=True)
    heading, place, *rest = printed(capsys, samples.result(samples.exercise("a", *tests))).split(
        "\n"
    )
    assert "Not written yet" in heading and "cell 4, line 5" in place
    assert rest == ["Score: 0 / 4", ""]


def test_student_text_stays_text(capsys):
    text = printed(capsys, samples.saying("[red]\x1b]0;title\x07\r\x9b\u202e\ud800{x}"))
    assert "[red]\\x1b]0;title\\x07\\r\\x9b\\u202e\\ud800{x}" in text
    assert text.replace("\n", "").isprintable()


def test_floods_are_cut_short(capsys):
    assert len(printed(capsys, samples.saying("x\n" * 10**5)).split("\n")) < 250
    assert len(printed(capsys, samples.saying("x" * 10**6))) < 40_000


def test_an_unreadable_submission_has_no_score(capsys):
    print_result(Result(files=(), unreadable="Empty.", notes=(Note(message="Save."),)), "en")
    assert capsys.readouterr() == ("", "Empty.\n  Save.\n")


def test_json_follows_the_contract():
    data = json.loads(json.dumps(summary(samples.EVERYTHING, "zh")))
    assert (data["score"], data["max_score"], data["unchecked"]) == (6.67, 50, 8)
    assert [(one["status"], one["mistake"]) for one in data["exercises"][:5]] == [
        ("failed", "swapped"),
        ("failed", None),
        ("passed", None),
        ("missing", None),
        ("grader_error", None),
    ]
    slope = data["exercises"][0]
    assert (slope["title"], slope["counterexample"]["expected"]) == ("斜率", "7")
    assert [test["score"] for test in slope["tests"]] == [2, 0, 0.67]
