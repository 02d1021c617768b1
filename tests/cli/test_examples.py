from grader.course import load_course
from grader.engine import Engine, Job
from grader.extract.files import gather
from tests.support import ROOT


def test_the_example_class_has_the_mistakes_that_it_shows_off():
    course = load_course(ROOT)
    lost = {}
    with Engine(course, jobs=1, sandbox=None) as engine:
        for path in (ROOT / "examples" / "class").glob("s00?*"):
            if path.suffix != ".html":
                result = engine.grade(Job(gather([path])[0], course.assignment("basics").exercises))
                lost[path.stem] = [
                    one.diagnosis.mistake if one.diagnosis else one.status
                    for one in result.exercises
                    if one.score < one.max_score
                ]
    assert lost == {
        "s001": [],
        "s002": ["divides_by_m", "signed_residual"],
        "s003": ["signed_residual", "division_by_zero", "natural_log"],
        "s004": [],
        "s005": ["prints_result", "missing", "missing"],
    }
