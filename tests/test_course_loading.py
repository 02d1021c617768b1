import pytest

from grader.course import find_course, load_course
from grader.errors import CourseError
from grader.paths import BUNDLE
from tests.support import grade, write

COURSE = {
    "exercises/course.toml": "format = 1",
    "exercises/e/exercise.toml": "",
    "exercises/e/e.py": "def f(): ...",
}
MISTAKES = [
    ("course.toml", "title = ", "not valid TOML"),
    ("course.toml", "format = 2", "Upgrade Fairgrade"),
    ("course.toml", "[limits]\ntest_second = 1", "Did you mean `test_seconds`?"),
    ("course.toml", "[limits]\nmemory_mb = -1", "limits.memory_mb"),
    ("course.toml", "[assignments.a]\nexercises = ['x']", "`assignments.a.exercises` lists `x`"),
    ("course.toml", "title = '机器学习'".encode("gbk"), "Save it as UTF-8"),
    ("e/exercise.toml", "points = 'ten'", "`points`"),
    ("e/exercise.toml", "builds_on = ['e']", "`builds_on` lists `e`"),
    ("e/exercise.toml", "lends = ['g']", "`lends` lists `g`"),
    ("e/exercise.toml", "[limits]\nseconds = 1", "`limits.seconds` is not a limit"),
    ("e/e.py", "x = 1", "defines no function"),
    ("e/e.py", "def f(:", "line 1"),
]


@pytest.mark.parametrize(("name", "content", "words"), MISTAKES)
def test_an_error_names_the_file_the_key_and_the_fix(tmp_path, name, content, words):
    write(tmp_path, COURSE | {f"exercises/{name}": content})
    with pytest.raises(CourseError) as caught:
        load_course(tmp_path)
    assert name in str(caught.value)
    assert words in str(caught.value)


def test_a_broken_course_is_one_message_and_exit_status_3(tmp_path):
    write(tmp_path, COURSE | {"exercises/course.toml": "[", "e.py": "def f(): ..."})
    done = grade("e.py", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (3, 1)


def test_settings_saved_on_windows_read_the_same(tmp_path):
    saved = "\ufefftitle = 'é'\r\n[limits]\r\ntest_seconds = 3\r\n".encode()
    files = {"exercises/course.toml": saved, "exercises/e/exercise.toml": "limits.memory_mb = 5"}
    course = load_course(write(tmp_path, COURSE | files))
    limits = course.exercises["e"].limits
    assert (course.title, limits.test_seconds, limits.memory_mb) == ("é", 3, 5)


def test_a_course_inside_a_submission_is_never_used(tmp_path):
    write(tmp_path / "class/s001", COURSE)
    inside = tmp_path / "class/s001/exercises"
    assert find_course(inside) == tmp_path / "class/s001"
    assert find_course(inside, [tmp_path / "class"]) == BUNDLE
