"""Questions and answers over a pair of pipes. Either end may ask while it awaits an answer."""

import struct
from collections.abc import Callable
from typing import IO

from grader.sandbox.wire import MAX_BYTES, WireError

Serve = Callable[[bytes], bytes]

_HEADER = struct.Struct("<cI")
_QUESTION, _ANSWER = b"?", b"!"


class Channel:
    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader = reader
        self.writer = writer
        self.waiting_on: IO[bytes] | None = None

    def ask(self, question: bytes, serve: Serve) -> bytes:
        self._send(_QUESTION, question)
        return self.await_answer(serve)

    def answer(self, answer: bytes) -> None:
        self._send(_ANSWER, answer)

    def await_answer(self, serve: Serve) -> bytes:
        """Raises EOFError or BrokenPipeError once the other end has gone."""
        while True:
            kind, size = _HEADER.unpack(self._read(_HEADER.size))
            if kind not in (_QUESTION, _ANSWER) or size > MAX_BYTES + _HEADER.size:
                raise WireError("malformed message")
            payload = self._read(size)
            if kind == _ANSWER:
                return payload
            self.answer(serve(payload))

    def _read(self, size: int) -> bytes:
        self.waiting_on = self.reader
        data = self.reader.read(size)
        self.waiting_on = None
        if len(data) < size:
            raise EOFError
        return data

    def _send(self, kind: bytes, payload: bytes) -> None:
        self.waiting_on = self.writer
        try:
            self.writer.write(_HEADER.pack(kind, len(payload)) + payload)
            self.writer.flush()
        except OSError as error:  # Windows reports a closed pipe as EINVAL
            raise BrokenPipeError from error
        self.waiting_on = None
