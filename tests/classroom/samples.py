"""A small course, answers with known marks, and archives to hold them."""

import csv
import io
import zipfile

COURSE = {
    "exercises/course.toml": """
        title = "Arithmetic"
        [assignments.lab]
        title = "Lab 2"
        exercises = ["double", "negate"]
        [assignments.reflection]
        quizzes = ["thoughts"]
    """,
    "exercises/double/exercise.toml": 'title = "Doubling"',
    "exercises/double/double.py": "def double(x):\n    ...",
    "exercises/double/test_public.py": '''
        import pytest

        @pytest.mark.points(4)
        def test_two(student):
            """Two becomes four."""
            assert student.double(2) == 4
    ''',
    "solutions/double/double.py": "def double(x):\n    return 2 * x",
    "solutions/double/test_hidden.py": '''
        def test_others(student):
            """Other numbers."""
            assert student.double(1234) == 2468
    ''',
    "solutions/double/examples.py": """
        from grader.testing import Example

        def examples(rng):
            yield from (Example("double", n) for n in (3, 5, 7))
    """,
    "solutions/double/mistakes/squares.py": '"""You square."""\ndef double(x):\n    return x * x',
    "exercises/negate/exercise.toml": 'title = "Negation"',
    "exercises/negate/negate.py": "def negate(x):\n    ...",
    "exercises/negate/test_public.py": '''
        import pytest

        @pytest.mark.points(10)
        def test_one(student):
            """One becomes minus one."""
            assert student.negate(1) == -1
    ''',
    "solutions/negate/negate.py": "def negate(x):\n    return -x",
    "exercises/thoughts/quiz.toml": """
        title = "Thoughts"
        [[questions]]
        id = "sum"
        type = "number"
        prompt = "What is 1 + 1?"
        [[questions]]
        id = "why"
        type = "essay"
        points = 4
        prompt = "Why?"
    """,
    "solutions/thoughts/key.toml": """
        [[questions]]
        id = "sum"
        answer = 2
        [[questions]]
        id = "why"
        explanation = "Any reason."
    """,
}

NEGATE = "def negate(x):\n    return -x\n"  # 10
RIGHT = NEGATE + "def double(x):\n    return x + x\n"  # 20
SQUARES = NEGATE + "def double(x):\n    return x ** 2\n"  # 14
PLUS_TWO = "def double(x):\n    return x + 2\n"  # 4


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8"), newline="")))


def totals(out):
    return {row["student"]: row["total"] for row in rows((out / "grades.csv").read_bytes())}
