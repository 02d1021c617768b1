"""Turn a student's files into cells."""

import json
from collections.abc import Mapping

from grader.errors import InputError
from grader.extract.model import Cell, Document, Submission
from grader.language import say


def read_submission(files: Mapping[str, bytes], neighbours: Mapping[str, bytes] = {}) -> Submission:
    documents = []
    for name, data in files.items():
        try:
            if name.endswith(".py"):
                documents.append(Document(name, (Cell(name, None, data.decode("utf-8-sig")),)))
            elif name.endswith(".ipynb"):
                cells = tuple(
                    Cell(
                        name,
                        n,
                        "".join(c["source"]),
                        "code" if c["cell_type"] == "code" else "text",
                    )
                    for n, c in enumerate(json.loads(data)["cells"], 1)
                )
                documents.append(Document(name, cells))
        except ValueError as error:
            raise InputError(say("`{file}` cannot be read.", file=name)) from error
    others = {name: data for name, data in files.items() if not name.endswith(".ipynb")}
    return Submission(tuple(documents), {**neighbours, **others})
