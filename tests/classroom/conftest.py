import msgspec
import pytest

from grader.classroom.batch import Batch, run_batch
from grader.classroom.marks.gradebook import Gradebook
from grader.classroom.marks.register import Register
from grader.course import Assignment, load_course
from grader.engine import Engine
from grader.language import localize
from tests.classroom.samples import COURSE, rows, totals, zipped
from tests.support import write


@pytest.fixture(scope="session")
def small_course(tmp_path_factory):
    return load_course(write(tmp_path_factory.mktemp("course"), COURSE))


@pytest.fixture(scope="session")
def small_engine(small_course):
    with Engine(small_course, jobs=1, sandbox=None) as engine:
        yield engine


class Classroom:
    """Runs batches in this process, on the shared engine."""

    def __init__(self, course, engine, folder):
        self.course, self.engine, self.folder = course, engine, folder
        self.source, self.out = folder / "class", folder / "out"
        self.book = None

    def set_rules(self, **rules):
        lab = msgspec.convert({"exercises": ["double", "negate"], **rules}, Assignment)
        self.course = msgspec.structs.replace(self.course, assignments={"lab": lab})

    def grade(self, files=None, *, archive=None, roster=None, **choices):
        source = write(self.source, files or {})
        if archive:
            source = write(self.folder, {"download.zip": zipped(archive)}) / "download.zip"
        batch = Batch(
            self.course, source, self.out, roster=self.file("roster.csv", roster), **choices
        )
        self.outcome = run_batch(batch, self.engine)
        return totals(self.out)

    def file(self, name, content):
        return content and write(self.folder, {name: content}) / name

    def register(self, assignment="lab"):
        self.book = self.book or Gradebook(self.out)
        return Register(self.book, self.course, assignment)

    def table(self, name="grades.csv"):
        return {next(iter(row.values())): row for row in rows((self.out / name).read_bytes())}

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")

    @property
    def attention(self):
        return {
            concern.id: {subject: localize(detail, "en") for subject, detail in concern.cases}
            for concern in self.outcome.concerns
        }


@pytest.fixture
def room(small_course, small_engine, tmp_path):
    room = Classroom(small_course, small_engine, tmp_path)
    yield room
    if room.book:
        room.book.close()
