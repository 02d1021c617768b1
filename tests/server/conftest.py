import pytest

from grader.server.accounts import Role
from tests.server.campus import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server")).start()
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills the server or changes its course."""
    server = Server(tmp_path).start()
    yield server
    server.stop()


@pytest.fixture
def student(server):
    user = server.user()
    yield user
    user.http.close()


@pytest.fixture
def instructor(server):
    user = server.user(Role.INSTRUCTOR)
    yield user
    user.http.close()
