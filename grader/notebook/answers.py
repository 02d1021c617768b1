"""The answers given in widgets, which outlive the kernel.

What is handed in is a cell's output. Running the cell clears that, so `ask` writes it again from
here. A hidden file beside the notebook covers a notebook that was saved with its outputs cleared.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from grader.extract.model import SAVED_ANSWER
from grader.notebook.draft import Draft
from grader.quiz.saving import Saved


class Answers:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._backup = draft.folder / f".{draft.name}.answers"
        # Read early, before a save can drop the outputs that Run All has cleared.
        self._newest = _newest([*self._in_notebook(), *self._in_backup()])

    def get(self, quiz: str, question: str) -> Saved | None:
        return self._newest.get((quiz, question))

    def all(self) -> list[Saved]:
        return list(self._newest.values())

    def unsaved(self, quiz: str) -> list[str]:
        """The questions whose answers the notebook's file does not hold."""
        saved = {key: one.value for key, one in _newest(self._in_notebook()).items()}
        differing = (key for key, one in self._newest.items() if one.value != saved.get(key))
        return [question for name, question in differing if name == quiz]

    def keep(self, saved: Saved) -> None:
        self._newest[saved.quiz, saved.question] = saved
        with suppress(OSError):  # the output in the notebook is what counts
            self._backup.write_bytes(msgspec.json.encode(self.all()))

    def _in_notebook(self) -> Iterator[Saved]:
        for output in (one for cell in self._draft.saved() for one in cell.get("outputs", ())):
            with suppress(KeyError, msgspec.ValidationError):
                yield msgspec.convert(output["data"][SAVED_ANSWER], Saved)

    def _in_backup(self) -> list[Saved]:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._backup.read_bytes(), type=list[Saved])
        return []


def _newest(answers: Iterable[Saved]) -> dict[tuple[str, str], Saved]:
    return {(one.quiz, one.question): one for one in sorted(answers, key=lambda one: one.time)}
