import pytest

from grader.course import load_course
from grader.engine import Depth, Engine, Job
from tests.support import ROOT


@pytest.fixture(scope="session")
def bundled():
    return load_course(ROOT)


@pytest.fixture(scope="module")
def mark(bundled):
    """Grades one exercise from the text of a script."""
    with Engine(bundled, jobs=1, sandbox=None) as engine:

        def mark(exercise, source, depth=Depth.REPORT):
            job = Job({f"{exercise}.py": source.encode()}, (exercise,), depth=depth)
            [result] = engine.grade(job).exercises
            return result

        yield mark
