"""The server's tables. They are in the gradebook, so that one file holds everything."""

import msgspec
from msgspec import Struct

from grader.classroom.marks.gradebook import Gradebook
from grader.quiz.saving import Saved
from grader.result import Result, dump_result, load_result


class Comment(Struct, frozen=True):
    """A mark and a comment to give again to other answers to the same question."""

    id: int
    mark: str
    words: str


class Store(Gradebook):
    def upload(self, student: str, key: str) -> int | None:
        select = "SELECT attempt FROM server_uploads WHERE student = ? AND key = ?"
        return next((number for (number,) in self.query(select, student, key)), None)

    def note_upload(self, student: str, key: str, attempt: int, size: int) -> None:
        self.query("INSERT INTO server_uploads VALUES (?, ?, ?, ?)", student, key, attempt, size)

    def bytes_uploaded(self, student: str) -> float:
        select = "SELECT total(size) FROM server_uploads WHERE student = ?"
        return float(self.query(select, student)[0][0])

    def senders(self) -> dict[str, int]:
        """How many students have handed in for each assignment."""
        select = "SELECT assignment, count(DISTINCT student) FROM attempts GROUP BY assignment"
        return dict(self.query(select))

    def digests(self, attempt: int) -> dict[str, str]:
        """The SHA-256 of each file."""
        select = "SELECT name, digest FROM files WHERE attempt = ? ORDER BY name"
        return dict(self.query(select, attempt))

    def preview(self, attempt: int) -> Result | None:
        rows = self.query("SELECT result FROM server_previews WHERE attempt = ?", attempt)
        return load_result(rows[0][0]) if rows else None

    def save_preview(self, attempt: int, result: Result) -> None:
        with self.transaction(flush=False):
            self.query("REPLACE INTO server_previews VALUES (?, ?)", attempt, dump_result(result))

    def forget_previews(self) -> None:
        """Each is made again when someone asks for it."""
        self.query("DELETE FROM server_previews")

    def answers(self, assignment: str, student: str) -> list[Saved]:
        select = "SELECT saved FROM server_answers WHERE assignment = ? AND student = ?"
        rows = self.query(f"{select} ORDER BY quiz, question", assignment, student)
        return [msgspec.json.decode(saved, type=Saved) for (saved,) in rows]

    def save_answer(self, assignment: str, student: str, saved: Saved) -> None:
        self.query(
            "REPLACE INTO server_answers VALUES (?, ?, ?, ?, ?)",
            *(assignment, student, saved.quiz, saved.question, msgspec.json.encode(saved)),
        )

    def is_released(self, assignment: str) -> bool:
        return bool(self.query("SELECT 1 FROM server_releases WHERE assignment = ?", assignment))

    def release(self, assignment: str, *, released: bool) -> None:
        with self.transaction():
            self.query("DELETE FROM server_releases WHERE assignment = ?", assignment)
            if released:
                self.query("INSERT INTO server_releases VALUES (?)", assignment)

    def comments(self, target: str) -> list[Comment]:
        select = "SELECT id, mark, words FROM server_comments WHERE target = ? ORDER BY id"
        return [Comment(*row) for row in self.query(select, target)]

    def keep_comment(self, target: str, mark: str, words: str) -> None:
        insert = "INSERT OR IGNORE INTO server_comments (target, mark, words) VALUES (?, ?, ?)"
        self.query(insert, target, mark, words)

    def forget_comment(self, number: int) -> None:
        self.query("DELETE FROM server_comments WHERE id = ?", number)
