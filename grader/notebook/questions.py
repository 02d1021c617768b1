"""Quiz questions in a notebook, answered in a form or in code."""

import msgspec

from grader.authoring.lessons import question_text
from grader.errors import InputError
from grader.extract.model import SAVED_ANSWER
from grader.language import Text, say
from grader.notebook.panel import Fields, Panel, Record, Reply, render
from grader.notebook.session import session
from grader.quiz import Kind
from grader.quiz.answers import describe, is_blank, read_answer
from grader.quiz.paper import Feedback, Paper
from grader.quiz.saving import Saved, saved_answer
from grader.quiz.variants import View
from grader.report.markup import markdown
from grader.report.terminal import readable

BLANKS = {
    Kind.MULTIPLE: '["...", "..."]',
    Kind.ORDERING: '["...", "..."]',
    Kind.MATCHING: '{"...": "..."}',
    Kind.TRUE_FALSE: "True / False",
}


def ask(quiz: str, question: str | None) -> None:
    paper = Paper(session().course, quiz, session().student)
    for view in _views(paper, question):
        Question(paper, view).show()


def answer(quiz: str, question: str, value: object) -> None:
    paper = Paper(session().course, quiz, session().student)
    if question not in paper.questions:
        raise _unknown(paper, question)
    if not is_blank(value):
        feedback = paper.check(question, value)
        for line in (_verdict(feedback), *feedback.remarks):
            print(readable(session().words(line)))


def _views(paper: Paper, name: str | None) -> list[View]:
    views = [view for view in paper.questions.values() if name in (None, view.id, view.pool)]
    if not views:
        raise _unknown(paper, name)
    return views


def _unknown(paper: Paper, name: str | None) -> InputError:
    return InputError(
        say(
            "You have no question `{name}` in this quiz. Choose one of: {names}.",
            name=name,
            names=", ".join(paper.questions),
        )
    )


def _verdict(feedback: Feedback) -> Text:
    if feedback.credit is None:
        return say("Your answer will be marked when you hand in.")
    if feedback.credit == 1:
        return say("Right.")
    return say("Partly right.") if feedback.credit else say("Not right yet.")


class Question(Panel):
    holds_work = True

    def __init__(self, paper: Paper, view: View) -> None:
        self.paper, self.view = paper, view
        self.hints_shown = 0
        self.feedback: Feedback | None = None
        self.revealed: Feedback | None = None
        self.problem: Text | None = None
        self.saved = session().answers.get(paper.quiz.id, view.id)
        if self.saved and self.saved.student != paper.student:
            # Under a corrected id, an answer still holds unless the numbers are drawn anew.
            carried, self.saved = self.saved.value, None
            if not view.values:
                self._save(carried)

    @property
    def value(self) -> object:
        return self.saved and self.saved.value

    def form(self) -> str:
        return render("question", self.paper, self.view, self.value, readable)

    def output(self) -> str:
        verdict = self.feedback and _verdict(self.feedback)
        right = self.revealed.answer if self.revealed else None
        shown = None if right is None else describe(self.view, right)
        return render("question_output", self, verdict, shown)

    def record(self) -> Record:
        words, quiz = session().words, self.paper.quiz
        blank = BLANKS.get(self.view.kind, '"..."')
        call = f'answer("{quiz.id}", "{self.view.id}", {blank})'
        advice = say("Run this cell for a form to fill in, or answer in code: `{call}`", call=call)
        text = f"{question_text(self.view, session().language)}\n\n{words(advice)}"
        receipt = "" if is_blank(self.value) else words(self._receipt())
        return Record(
            text=f"{readable(text)}\n{receipt}",
            html=markdown(text, quiz.public),
            receipt=receipt,
            data={SAVED_ANSWER: msgspec.structs.asdict(self.saved)} if self.saved else {},
        )

    def act(self, action: str, fields: Fields) -> Reply:
        if action == "hint":
            self.hints_shown += 1
        elif action == "insert":
            self.revealed = self.paper.reveal(self.view.id)
            if self.revealed and is_blank(self.value):
                self._save(self.revealed.answer)
                return Reply(redraw=True)
        else:
            self._save(self._read(fields))
            self._mark(tell=action == "check")
        return Reply()

    def _read(self, fields: Fields) -> object:
        values = fields.get("value", [])
        if self.view.kind is Kind.MATCHING:
            return {
                name: value for name, value in zip(self.view.options, values, strict=True) if value
            }
        if self.view.kind in (Kind.MULTIPLE, Kind.ORDERING):
            return values
        return values[0] if values else None

    def _save(self, value: object) -> None:
        payload = saved_answer(self.paper.quiz.id, self.view.id, value, self.paper.student)
        self.saved = msgspec.convert(payload, Saved)
        session().answers.keep(self.saved)

    def _mark(self, *, tell: bool) -> None:
        self.feedback = self.problem = None
        try:
            if not is_blank(self.value):
                feedback = self.paper.check(self.view.id, self.value)
                self.feedback = feedback if tell else None
            elif tell:
                self.problem = say("Give an answer first.")
        except InputError as error:
            self.problem = error.message

    def _receipt(self) -> Text:
        try:
            shown = describe(self.view, read_answer(self.view, self.value))
        except InputError:
            shown = str(self.value)
        words = session().words(shown)
        return say(
            "Your answer, kept when you save the notebook: {answer}",
            answer=readable(words) if self.view.options else words,
        )
