"""The file in which `grade quiz` keeps answers. It only ever grows, so no answer can be lost."""

import os
from itertools import count
from pathlib import Path

from grader.errors import InputError
from grader.extract.reading import read_submission
from grader.extract.work import Work
from grader.language import say
from grader.quiz.model import Answer
from grader.quiz.saving import answer_code, find_answers, opening_code


class Sheet:
    """One student's answers to one quiz. A sheet that they began earlier is carried on."""

    def __init__(self, quiz: str, student: str, path: Path | None = None) -> None:
        self._quiz = quiz
        self._opening = f"# Answers to {quiz}\n{opening_code(student)}"
        usual = (Path(f"{quiz}.py" if n == 1 else f"{quiz}-{n}.py") for n in count(1))
        self.path = path or next(filter(self._is_usable, usual))
        if self.path.suffix != ".py" or not self.path.parent.is_dir():
            raise InputError(say("{path} must be a .py file in a folder that exists.", path=path))
        if not self._is_usable(self.path):
            raise InputError(say("{path} holds other work. Choose another name.", path=path))
        self.answers = self._read() if self.path.exists() else {}

    def save(self, question: str, answer: Answer) -> None:
        if self.answers.get(question) == answer:
            return
        if not self._is_usable(self.path):
            raise InputError(say("{path} holds other work. Choose another name.", path=self.path))
        earlier = self.path.read_bytes() if self.path.exists() else b""
        opening = "" if earlier.endswith(b"\n") else "\n" if earlier else self._opening
        with self.path.open("a", encoding="utf-8") as file:
            file.write(opening + answer_code(self._quiz, question, answer))
            file.flush()
            os.fsync(file.fileno())
        self.answers[question] = answer

    def _is_usable(self, path: Path) -> bool:
        if not path.is_file():
            return not os.path.lexists(path)
        try:
            return path.read_text(encoding="utf-8-sig").startswith(self._opening)
        except UnicodeDecodeError:
            return False

    def _read(self) -> dict[str, object]:
        submission = read_submission({self.path.name: self.path.read_bytes()})
        answers, _ = find_answers(self._quiz, submission, Work(submission))
        return {question: given.value for question, given in answers.items()}
