"""The answers given in widgets, which outlive the kernel.

What is handed in is a cell's output. Running the cell clears that, so `ask` writes it again from
here. A hidden file beside the notebook covers a notebook that was saved with its outputs cleared.
"""

from contextlib import suppress

import msgspec

from grader.extract.model import SAVED_ANSWER
from grader.notebook.draft import Draft
from grader.quiz.saving import Saved


class Answers:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._backup = draft.path and draft.path.with_name(f".{draft.path.name}.answers")
        self._newest: dict[tuple[str, str], Saved] = {}
        self.recall()

    def recall(self) -> None:
        """Read the file early, before a save can drop the outputs that Run All has cleared."""
        outputs = (output for cell in self._draft.saved() for output in cell.get("outputs", ()))
        payloads = [output.get("data", {}).get(SAVED_ANSWER) for output in outputs]
        if self._backup:
            with suppress(OSError, msgspec.DecodeError):
                payloads += msgspec.json.decode(self._backup.read_bytes(), type=list)
        for payload in filter(None, payloads):
            with suppress(msgspec.ValidationError):
                self._note(msgspec.convert(payload, Saved))

    def get(self, quiz: str, question: str) -> Saved | None:
        return self._newest.get((quiz, question))

    def all(self) -> list[Saved]:
        return list(self._newest.values())

    def keep(self, saved: Saved) -> None:
        self._newest[saved.quiz, saved.question] = saved
        if self._backup:
            with suppress(OSError):  # the output in the notebook is what counts
                self._backup.write_bytes(msgspec.json.encode(self.all()))

    def _note(self, saved: Saved) -> None:
        known = self.get(saved.quiz, saved.question)
        if not known or saved.time > known.time:
            self._newest[saved.quiz, saved.question] = saved
