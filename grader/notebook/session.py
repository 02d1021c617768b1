"""What one kernel remembers between calls."""

import atexit
import os
import sys
from collections import Counter
from contextlib import ExitStack
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course import Course, find_course, load_course
from grader.errors import InputError
from grader.language import LANGUAGES, Text, locale_language, localize, say
from grader.notebook.answers import Answers
from grader.notebook.draft import Draft

if TYPE_CHECKING:
    from grader.engine import Engine


class Session:
    def __init__(self) -> None:
        self.shell: Any = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        self.draft = Draft(self._notebook_path(), self.shell)
        self.answers = Answers(self.draft)
        self.language = locale_language()
        self.student = ""
        self.practice = False
        self.hints_shown = Counter[str]()
        self.to_insert: set[str] = set()  # a button cannot add a cell; the next run of `check` can
        self._root = find_course(self.draft.folder)
        self._engines = ExitStack()
        atexit.register(self._engines.close)

    def configure(self, language: str | None, course: str | None, practice: bool) -> None:
        if language not in (None, *LANGUAGES):
            raise InputError(say("Choose a language from: {names}.", names=", ".join(LANGUAGES)))
        self.language, self.practice = language or self.language, practice
        self._root = (
            Path(course).expanduser().resolve() if course else find_course(self.draft.folder)
        )
        self._engines.close()
        for name in ("course", "engine"):  # the course may have been updated
            vars(self).pop(name, None)

    @property
    def in_kernel(self) -> bool:
        return hasattr(self.shell, "kernel")

    @cached_property
    def course(self) -> Course:
        return load_course(self._root)

    @cached_property
    def engine(self) -> "Engine":
        from grader.engine import Engine

        return self._engines.enter_context(Engine(self.course, jobs=1, sandbox=None))

    def words(self, text: Text) -> str:
        return localize(text, self.language)

    def _notebook_path(self) -> Path | None:
        """Where VS Code or the Jupyter server says that the notebook is."""
        if not self.in_kernel:
            return None
        name = self.shell.user_ns.get("__vsc_ipynb_file__") or os.environ.get(
            "JPY_SESSION_NAME", ""
        )
        return Path(name).resolve() if name.endswith(".ipynb") else None


@cache
def session() -> Session:
    return Session()
