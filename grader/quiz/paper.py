"""One student's quiz, for whatever presents it: a terminal, a notebook or a browser.

Nothing that a `Paper` returns for a graded quiz depends on the key, which it never reads.
"""

from fractions import Fraction

from msgspec import Struct

from grader.course import Course
from grader.language import Text
from grader.quiz import scoring
from grader.quiz.answers import read_answer
from grader.quiz.loading import load_keys, load_quiz
from grader.quiz.model import Answer, Key, Kind
from grader.quiz.variants import View, drawn, plain_id, view_of


class Feedback(Struct, frozen=True):
    answer: Answer | None  # in plain form, ready to save; None if an essay is revealed
    credit: Fraction | None = None  # from 0 to 1; None if it is marked later
    remarks: tuple[Text, ...] = ()  # the author's Markdown


class Paper:
    def __init__(self, course: Course, quiz_id: str, student: str = "") -> None:
        self.quiz = quiz = load_quiz(course, quiz_id)
        self.student = plain_id(student)
        self.questions: dict[str, View] = {
            question.id: view_of(quiz, question, self.student)
            for group, count in quiz.groups
            for question in drawn(quiz, self.student, group, count)
        }
        self._keys = None if quiz.graded else load_keys(course, quiz)

    @property
    def gives_feedback(self) -> bool:
        return self._keys is not None

    def check(self, question: str, value: object) -> Feedback:
        """Mark one answer. In either mode, InputError says why it cannot be read."""
        view = self.questions[question]
        answer = read_answer(view, value)
        return feedback(view, self._keys[question], answer) if self._keys else Feedback(answer)

    def reveal(self, question: str) -> Feedback | None:
        """The right answer with its explanation, in practice mode."""
        if not self._keys:
            return None
        view, key = self.questions[question], self._keys[question]
        return Feedback(scoring.right_answer(view, key), Fraction(1), _explanation(view, key))


def feedback(view: View, key: Key, answer: Answer) -> Feedback:
    """A wrong answer is told why it is wrong, but not what is right, so that it can try again."""
    if view.kind is Kind.ESSAY:
        return Feedback(answer)
    credit = scoring.credit(view, key, answer)
    closing = _explanation(view, key) if credit == 1 else ()
    return Feedback(answer, credit, (*scoring.reasons(view, key, answer), *closing))


def _explanation(view: View, key: Key) -> tuple[Text, ...]:
    return (scoring.worded(view, key, key.explanation),) if key.explanation else ()
