import re

import pytest

from grader.course import load_course
from grader.errors import CourseError
from grader.quiz.paper import Paper
from grader.quiz.release import released_files
from grader.quiz.verify import verify_quiz
from tests.quiz.sample import KEY, QUIZ, make_course, mark, right_answers, script
from tests.support import ROOT, write


def release(course, folder):
    files = {f"exercises/sample/{k}": v for k, v in released_files(course, "sample").items()}
    return load_course(write(folder, {"exercises/course.toml": "", **files}))


def test_a_sound_quiz_has_no_faults(tmp_path):
    assert verify_quiz(make_course(tmp_path), "sample") == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('type = "essay"', 'type = "esay"', "questions[8].type"),
        ("hints =", "hint =", "Did you mean `hints`"),
        ("hints =", 'answer = "jupiter"\nhints =', "unknown field `answer`"),
        ('id = "opinion"', 'id = "round"', "has this name"),
        ("earth =", "a =", "name `a` by a word"),
        ("jupiter", "correct", "hints at the key"),
        ("santiago", "of_chile", "hints at the key"),
        ("mouse", "first", "hints at the key"),
        ('cat = "Cat", horse = "Horse"', 'horse = "Horse", cat = "Cat"', "cat, horse, mouse"),
        ('"Venus"', '"Mars"', "read the same"),
        ("{{b}}", "{{c}}", "`c` stands in double braces"),
        ("max = 999", "max = 1", "has no values"),
        ("(planets.svg)", "(../../solutions/sample/key.toml)", "put the picture"),
        ("![Planets](planets.svg)", "planets.svg", "no question uses it"),
        ('mode = "MODE"', "pools.extra = 2", "pool `extra`"),
        ('answer = "jupiter"', 'answer = "pluto"', "the name of one option"),
        ("answer = true", 'answer = "true"', "true or false"),
        ('{ id = "round", answer = true },', "", "true or false"),
        ("why.mars", "why.pluto", "`why.pluto`"),
        ('"a * b"', '"a / (b - 1.5)"', "has no value"),
        ('"a * b", tolerance = 0.1', '"a / 7"', "Set a `tolerance`"),
        ('"a + b"', '"a * 1.5"', "earns marks"),
        ("(x + a)^2", "sqrt(x - 9)", "Set its `domain`"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    course = make_course(tmp_path, quiz=QUIZ.replace(old, new), key=KEY.replace(old, new))
    assert message in " ".join(fault["en"] for fault in verify_quiz(course, "sample"))


def test_a_graded_release_is_the_same_whatever_the_key_and_the_authored_order(tmp_path):
    key = KEY.replace('"jupiter"', '"venus"').replace("true", "false").replace("a * b", "a - b")
    quiz = QUIZ.replace('cat = "Cat", horse = "Horse"', 'horse = "Horse", cat = "Cat"')
    one = released_files(make_course(tmp_path / "one"), "sample")
    other = released_files(make_course(tmp_path / "other", quiz=quiz, key=key), "sample")
    assert one == other
    assert set(one) == {"quiz.toml", "planets.svg"}
    assert b"COMMENT" not in one["quiz.toml"]


def test_a_telling_name_stops_a_graded_release(tmp_path):
    quiz, key = (text.replace("jupiter", "right_one") for text in (QUIZ, KEY))
    with pytest.raises(CourseError, match="right_one"):
        released_files(make_course(tmp_path, quiz=quiz, key=key), "sample")


@pytest.mark.parametrize(("mode", "score"), [("graded", 0), ("practice", 9)])
def test_a_release_asks_the_same_questions(tmp_path, mode, score):
    source = make_course(tmp_path / "source", mode)
    released = release(source, tmp_path / "release")
    ours, theirs = (Paper(course, "sample", "s001").questions for course in (source, released))
    assert repr(ours) == repr(theirs)
    result = mark(released, script(right_answers(released, "s001"), "s001"))
    assert (result.score, result.unchecked) == (score, 9 - score)


def test_a_quiz_is_graded_unless_it_says_otherwise(tmp_path):
    course = make_course(tmp_path, quiz=QUIZ.replace('mode = "MODE"', ""))
    assert "key.toml" not in released_files(course, "sample")


def test_the_example_in_the_manual_is_sound(tmp_path):
    manual = (ROOT / "docs" / "quizzes.md").read_text(encoding="utf-8")
    quiz, key = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert verify_quiz(make_course(tmp_path, quiz=quiz, key=key), "sample") == []
