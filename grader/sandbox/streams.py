"""Standard streams for student code, with the parts of real ones that scripts rely on."""

import io
import sys
from contextlib import suppress
from typing import Any


class Keyboard(io.TextIOWrapper):
    """Standard input that holds what a test typed, and never blocks."""

    def __init__(self, typed: str = "") -> None:
        super().__init__(io.BytesIO(typed.encode()), encoding="utf-8")


class Output(io.TextIOBase):
    """Keeps the start of what is printed, so that a flood costs no memory."""

    encoding = "utf-8"

    def __init__(self, limit: int) -> None:
        self.limit = self.room = limit
        self.parts: list[str] = []
        self.buffer = _Bytes(self)

    def write(self, text: str) -> int:
        if self.room > 0:
            self.parts.append(text[: self.room])
            self.room -= len(text)
        return len(text)

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Later tests still print."""

    def reconfigure(self, **_: object) -> None:
        """Scripts written on Windows often ask for UTF-8."""

    def take(self) -> str:
        if sys.stdout is not self:  # the program has put its own wrapper around `buffer`
            with suppress(Exception):
                sys.stdout.flush()
        text, self.parts, self.room = "".join(self.parts), [], self.limit
        return text


class _Bytes(io.BufferedIOBase):
    def __init__(self, output: Output) -> None:
        self.output = output

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.output.write(str(data, "utf-8", "replace"))
        return len(data)

    def close(self) -> None:
        """A wrapper closes its buffer as it is dropped."""
