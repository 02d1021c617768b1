import pytest

from grader.course.loading import load_course
from grader.engine import Engine
from tests.support import ROOT


@pytest.fixture(scope="package")
def engine():
    with Engine(load_course(ROOT), jobs=1, sandbox=None) as running:
        yield running
