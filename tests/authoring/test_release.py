import json
import textwrap

import nbformat
import pytest

from grader.authoring.folders import read_tree
from grader.authoring.notebooks import assignment_notebook
from grader.authoring.release import public_files, release
from grader.authoring.scaffold import init_course, new_exercise
from grader.course import load_course
from grader.errors import CourseError, InputError
from tests.quiz.sample import make_course
from tests.support import ROOT, notebook, write

ANSWER = """\
def spread(values):
    middle = sum(values) / len(values)
    gaps = [abs(value - middle) for value in values]
    return sum(gaps) / len(gaps)
"""
HIDDEN = '''\
def test_secret(student):
    """A title."""
    assert student.spread([17, 4, 99, 3]) == pytest.approx(34.125)
'''
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>'


@pytest.fixture
def root(tmp_path):
    init_course(tmp_path / "course")
    files = {
        "exercises/spread/exercise.toml": "",
        "exercises/spread/prompt.en.md": "Find $\\frac{1}{n}$ of <b>it</b>. ![A plot](plot.svg)",
        "exercises/spread/plot.svg": SVG,
        "exercises/spread/spread.py": "def spread(values):\n    return None  # <i>\n",
        "exercises/spread/data/values.csv": "1,2",
        "solutions/spread/spread.py": ANSWER,
        "solutions/spread/test_hidden.py": HIDDEN,
    }
    return write(tmp_path / "course", files)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("spread/spread.py", ANSWER),
        ("spread/spread.py", "def spread(values): ...\n" + textwrap.indent(ANSWER, "# ")),
        ("spread/spread.py", ANSWER + "    raise NotImplementedError\n"),
        ("spread/prompt.en.md", "\ufeff" + textwrap.indent(ANSWER, "\t").replace("\n", "\r\n")),
        ("spread/exercise.toml", f"hints = [{json.dumps(ANSWER)}]"),
        ("spread/draft.ipynb", notebook(ANSWER.replace("spread", "other"))),
        ("spread/test_public.py", HIDDEN.replace("secret", "open").replace("title", "name")),
        ("spread/test_public.py", "from solutions.spread.helpers import cases"),
        ("lessons/all.en.md", f"```python\n{ANSWER}```"),
    ],
)
def test_a_secret_stops_the_release(root, tmp_path, path, content):
    write(root / "exercises", {path: content})
    with pytest.raises(CourseError, match=f"exercises/{path}"):
        release(load_course(root), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_copy_of_a_graded_key_stops_the_release(tmp_path):
    course = make_course(tmp_path)
    assert b"SECRET" not in b"".join(public_files(course).values())
    write(tmp_path, {"exercises/notes.txt": (course.secret / "sample/key.toml").read_bytes()})
    with pytest.raises(CourseError, match=r"notes\.txt holds solutions/sample/key\.toml"):
        public_files(course)


def test_shared_boilerplate_is_no_leak(root):
    given = (
        "import math\nTABLE = [(2104, 460), (1416, 232)]\ndef show(v):\n    print('spread:', v)\n"
    )
    files = {
        "solutions/spread/spread.py": given + ANSWER,
        "solutions/spread/data/values.csv": "2104,460\n1416,232\n1534,315\n",
        "exercises/spread/data/values.csv": "2104,460\n1416,232\n1534,315\n",
        "exercises/spread/spread.py": given + ANSWER.replace("abs(value - middle)", "..."),
        "exercises/spread/test_public.py": HIDDEN.replace("17, 4, 99, 3", "1, 2"),
    }
    assert "spread.py" in public_files(load_course(write(root, files)))


def test_the_bundled_release_holds_no_answer_and_the_same_notebooks(tmp_path):
    course = load_course(ROOT)
    files = public_files(course)
    released = load_course(write(tmp_path, files))
    assert not released.has_solutions
    for exercise in course.exercises.values():
        assert not any(exercise.reference.read_bytes() in content for content in files.values())
    for name in course.assignments:
        for language in ("en", "zh"):
            book = assignment_notebook(released, name, language)
            assert book == assignment_notebook(course, name, language)
            nbformat.validate(json.loads(book))


def test_answers_go_out_only_on_request_and_can_be_taken_back(root, tmp_path):
    out = tmp_path / "out"
    release(load_course(root), out, practice=["all"])
    assert (out / "exercises/answers/spread.py").read_text() == ANSWER
    release(load_course(root), out)
    assert b"middle" not in b"".join(read_tree(out).values())


def test_a_practice_answer_does_not_give_away_the_one_it_builds_on(tmp_path):
    with pytest.raises(InputError, match="--practice exercise1"):
        release(load_course(ROOT), tmp_path, practice=["exercise2"])


def test_languages_and_litter(root, tmp_path):
    write(root / "exercises/spread", {"spread.py~": ANSWER, ".ipynb_checkpoints/a.py": ANSWER})
    top = [name for name in release(load_course(root), tmp_path / "a") if "/" not in name]
    assert top == ["all.html", "all.ipynb", "spread.py", "values.csv"]
    both = release(load_course(root), tmp_path / "b", ["en", "zh"])
    assert {"all.en.ipynb", "all.zh.html"} < set(both)


def test_only_its_own_untouched_files_are_replaced(root, tmp_path):
    out = write(tmp_path / "out", {"notes.txt": "mine"})
    new_exercise(load_course(root), "extra")
    release(load_course(root), out)
    write(out, {"extra.py": "my work"})
    write(root, {"exercises/spread/prompt.en.md": "Changed."})
    before = read_tree(out)
    with pytest.raises(InputError, match=r"extra\.py"):
        release(load_course(root), out)
    assert read_tree(out) == before

    (root / "exercises/extra").rename(tmp_path / "withdrawn")
    release(load_course(root), out)
    after = read_tree(out)
    assert (after["notes.txt"], after["extra.py"]) == (b"mine", b"my work")
    assert b"Changed." in after["all.ipynb"]
    assert not any(name.startswith("exercises/extra") for name in after)


@pytest.mark.parametrize("place", [".", "..", "exercises/out", "solutions"])
def test_a_release_never_mingles_with_the_course(root, place):
    with pytest.raises(InputError, match="folder of its own"):
        release(load_course(root), root / place)


def test_a_handout_shows_formulas_and_pictures_offline(root, tmp_path, page):
    release(load_course(root), tmp_path / "out")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "out/all.html").as_uri())
    assert page.locator("math mfrac").bounding_box()["height"] > 10
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 30
    assert "<b>it</b>" in page.inner_text("main")
    assert "# <i>" in page.inner_text("pre")
    assert not [url for url in requests if url.startswith("http")]


def sources(root, lesson):
    write(root, {"exercises/lessons/all.en.md": lesson, "exercises/lessons/demo.py": "demo()"})
    cells = json.loads(assignment_notebook(load_course(root), "all", "zh"))["cells"]
    return ["".join(cell["source"]) for cell in cells]


def test_a_lesson_places_cells_and_what_it_forgets_follows(root):
    lesson = "\ufeff# Top\r\n\r\n::: code demo.py  \r\n```\r\n::: kept\r\n```\r\n"
    top, _, setup, demo, fenced, prompt, stub, check = sources(root, lesson)
    assert (top, demo, fenced, check) == (
        "# Top",
        "demo()",
        "```\n::: kept\n```",
        'check("spread")',
    )
    assert 'setup(language="zh")' in setup
    assert "(data:image/svg+xml;base64," in prompt
    assert stub.startswith("def spread")


@pytest.mark.parametrize(
    "marker",
    ["solution", "", "exercise typo", "exercise spread", "code ../../solutions/spread/spread.py"],
)
def test_a_bad_marker_is_refused_with_its_line(root, marker):
    with pytest.raises(CourseError, match=r"all\.en\.md, line 3"):
        sources(root, f"::: exercise spread\nText.\n::: {marker}\n")


def test_a_misnamed_lesson_is_refused(root):
    write(root, {"exercises/lessons/all.md": "# Top"})
    with pytest.raises(CourseError, match=r"all\.en\.md"):
        public_files(load_course(root))
