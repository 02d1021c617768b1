import pytest

from grader.course import load_course
from grader.engine import Engine
from tests.support import ROOT


@pytest.fixture(scope="module")
def bundled():
    with Engine(load_course(ROOT), jobs=1) as engine:
        yield engine
