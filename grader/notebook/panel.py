"""A form in a cell's output, with a plain record of it that the notebook saves.

Jupyter does not save widgets. The record is what a reopened notebook shows, and all there is where
widgets are not installed. A live widget hides the part of it that it replaces.
"""

import uuid
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from grader.errors import FairgradeError
from grader.notebook.session import session
from grader.paths import TEMPLATES
from grader.report.html import environment
from grader.report.plain import printable

Fields = dict[str, list[str]]


class Record(Struct, frozen=True):
    text: str
    html: str
    receipt: str = ""  # HTML that stays in view beside the widget
    data: dict[str, object] = {}


class Reply(Struct, frozen=True):
    redraw: bool = False  # the form changed by other hands than the learner's
    rerun: bool = False  # ask the page to run this cell


class Panel:
    """Subclasses say what is shown and what the buttons do."""

    holds_work = False  # then the form is locked wherever its record can no longer be updated

    def form(self) -> str:
        raise NotImplementedError

    def output(self) -> str:
        raise NotImplementedError

    def record(self) -> Record:
        raise NotImplementedError

    def act(self, action: str, fields: Fields) -> Reply:
        raise NotImplementedError

    def show(self) -> None:
        if not session().in_kernel:
            print(self.record().text)
            return
        display = import_module("IPython.display").display
        self._name, self._version = f"fairgrade-{uuid.uuid4().hex}", 0
        if widget := widget_class():
            self._widget = widget(
                name=self._name, holds_work=self.holds_work, form=self.form(), output=self.output()
            )
            self._widget.on_msg(self._receive)
            display(self._widget)
        self._handle = display(self._bundle(), raw=True, display_id=True)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        reply = Reply()
        try:
            if message["action"] != "ping":
                reply = self.act(message["action"], message["fields"])
            output = self.output()
        except Exception as error:  # the page would show nothing of it
            problem = error.message if isinstance(error, FairgradeError) else repr(error)
            output = render("notice", problem)
        else:
            self._version += 1
            self._handle.update(self._bundle(), raw=True)
        with self._widget.hold_sync():
            self._widget.form, self._widget.output = self.form(), output
            self._widget.version = self._version
        self._widget.send(asdict(reply))

    def _bundle(self) -> dict[str, object]:
        record = self.record()
        html = render("record", record, self._name, self._version)
        return {"text/plain": record.text, "text/html": html, **record.data}


def render(macro: str, *arguments: object) -> str:
    """One macro of templates/notebook/panels.html."""
    macros = environment(session().language).get_template("notebook/panels.html").module
    return printable(str(getattr(macros, macro)(*arguments)))


@cache
def widget_class() -> Any:
    """None without the `notebook` extra."""
    if not find_spec("anywidget"):
        return None
    import anywidget
    from traitlets import Bool, Int, Unicode

    def read(*names: str) -> str:
        return "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names)

    class Widget(anywidget.AnyWidget):
        _esm = read("notebook/panel.js")
        sheet = Unicode(read("base.css", "result.css", "notebook/panel.css")).tag(sync=True)
        name = Unicode().tag(sync=True)
        form = Unicode().tag(sync=True)
        output = Unicode().tag(sync=True)
        version = Int().tag(sync=True)
        holds_work = Bool().tag(sync=True)

        def _repr_mimebundle_(self, **_: object) -> Any:
            data, metadata = super()._repr_mimebundle_() or ({}, {})
            return data | {"text/plain": ""}, metadata

    return Widget
