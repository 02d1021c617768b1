"""An assignment: one `[assignments.NAME]` table of course.toml."""

from grader.course.settings import Settings
from grader.language import Text


class Assignment(Settings, kw_only=True):
    title: Text = ""
    exercises: tuple[str, ...] = ()
    quizzes: tuple[str, ...] = ()

    @property
    def items(self) -> tuple[str, ...]:
        return self.exercises + self.quizzes
