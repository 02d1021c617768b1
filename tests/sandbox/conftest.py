import pytest

from grader.engine import Engine
from tests.sandbox.arena import arena_in


@pytest.fixture(scope="session")
def arena(tmp_path_factory):
    with arena_in(tmp_path_factory.mktemp("arena")) as arena, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURSE_API_KEY", "private")
        yield arena


@pytest.fixture(scope="module")
def engine(arena):
    with Engine(arena.course, jobs=1) as engine:
        yield engine
