"""Turn a student's files into documents. This runs in the coordinator, so it parses no Python."""

import re
from collections.abc import Mapping

from grader.errors import InputError
from grader.extract.files import NOTEBOOK, SCRIPT, check_sizes, is_clutter
from grader.extract.model import Cell, Document, Submission
from grader.extract.notebooks import read_notebook
from grader.extract.text import decode
from grader.language import Text, say
from grader.result import Note

MAX_CODE_CHARACTERS = 4_000_000


def read_submission(
    files: Mapping[str, bytes], neighbours: Mapping[str, bytes] | None = None
) -> Submission:
    """A file that cannot be used is an error only if there is no other to grade."""
    files = {name: data for name, data in files.items() if len(files) == 1 or not is_clutter(name)}
    check_sizes({name: len(data) for name, data in files.items()})
    named = [name for name in files if NOTEBOOK.search(name) or SCRIPT.search(name)]
    documents: list[Document] = []
    faults: dict[str, Text] = {}
    for name in named or files:
        try:
            documents.append(_read(name, files[name]))
        except InputError as error:
            faults[name] = error.message
    if not documents:
        if not faults:
            raise InputError(say("There are no files to grade. Hand in a `.py` or `.ipynb` file."))
        raise InputError(faults[max(faults, key=lambda name: len(files[name]))])
    if sum(len(c.source) for d in documents for c in d.cells if c.kind == "code") > (
        MAX_CODE_CHARACTERS
    ):
        raise InputError(
            say(
                "There are more than {limit} characters of code. Keep data in a data file, "
                "and hand in only your own code.",
                limit=f"{MAX_CODE_CHARACTERS:,}",
            )
        )
    attachments = {name: data for name, data in files.items() if not NOTEBOOK.search(name)}
    notes = (  # a blank script, such as __init__.py, loses nothing
        Note(message=message)
        for name, message in faults.items()
        if NOTEBOOK.search(name) or (named and files[name].strip())
    )
    return Submission(tuple(documents), {**(neighbours or {}), **attachments}, tuple(notes))


def _read(name: str, data: bytes) -> Document:
    """Content decides what a file is, since browsers and students rename files."""
    if NOTEBOOK.search(name) and re.match(rb"\s*\{", data):
        document = read_notebook(name, data)
    else:
        document = _read_text(name, data)
    if not document.saved_answers and not any(cell.source.strip() for cell in document.cells):
        raise InputError(
            say("`{file}` is empty. Save your work, then hand in the file again.", file=name)
        )
    return document


def _read_text(name: str, data: bytes) -> Document:
    text = decode(data).rstrip("\0\x1a")
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise InputError(
            say(
                "`{file}` is not plain text: it may be a PDF, a Word file or an archive. "
                "Hand in the `.py` or `.ipynb` file itself.",
                file=name,
            )
        )
    if re.match(r"\s*<(!doctype|!--|html|head|meta|body|\?xml)", text, re.IGNORECASE):
        raise InputError(
            say(
                "`{file}` is a web page, not a notebook or a script. In Jupyter or Colab choose "
                "File > Download; on GitHub, download the raw file.",
                file=name,
            )
        )
    opens_as_json = re.match(r"\s*\{", text)
    if opens_as_json and (NOTEBOOK.search(name) or re.search(r'"(cells|worksheets)"\s*:', text)):
        return read_notebook(name, data)
    if SCRIPT.search(name) or not text.strip() or re.search(r"(?m)^(def|class|import) \w", text):
        return Document(name, (Cell(name, None, text),))
    raise InputError(
        say(
            "`{file}` is neither a notebook nor a Python script. Hand in the `.py` or `.ipynb` "
            "file that holds your answers.",
            file=name,
        )
    )
