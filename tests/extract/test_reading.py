"""Files to cells: formats, encodings, bad input, limits, and what lies beside a file."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.extract import files
from grader.extract.files import gather
from grader.extract.model import SAVED_ANSWER
from grader.extract.reading import read_submission
from grader.extract.text import decode
from tests.support import notebook, write

F = "def f(x):\n    return x"


def code(name, data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    (document,) = read_submission({name: data}).documents
    return [cell.source for cell in document.cells if cell.kind == "code" and cell.source]


@pytest.mark.parametrize(
    "content",
    [
        {"cells": [{"cell_type": "code", "source": F}]},
        {"cells": [None, {"source": F.splitlines(True), "metadata": None, "outputs": None}]},
        {"cells": [{"source": None}, {"source": F, "outputs": [{"data": 3}, float("nan")]}]},
        {"cells": [{"source": F.replace("\n", "\r\n"), "id": 7}], "nbformat": "9", "metadata": 1},
        {"cells": [{"cell_type": "markdown", "source": "\ud83d"}, {"source": F}]},
        {"worksheets": [{"cells": [{"cell_type": "code", "input": F.splitlines(True)}]}]},
        {"worksheets": [{"cells": [{"cell_type": "code", "input": F.split("\n")}]}]},
        {
            "nbformat": 3,
            "worksheets": [
                {"cells": [{"cell_type": "heading", "level": 1, "source": ["Title"]}]},
                {"cells": [{"cell_type": "code", "input": F, "prompt_number": 4, "outputs": 1}]},
            ],
        },
    ],
)
def test_code_survives_damaged_metadata_and_old_formats(content):
    assert code("a.ipynb", content) == [F]


@pytest.mark.parametrize("name", ["A.IPYNB", "a.ipynb.json", "a.py.txt", "a.py", "a.ipynb", "a"])
def test_content_decides_what_a_file_is(name):
    assert code(name, notebook(F)) == code(name, F.encode()) == [F]


def test_only_saved_answers_are_kept_of_outputs():
    outputs = [{"data": {"image/png": "AAAA"}}, {"text": "x"}, {"data": {SAVED_ANSWER: {"a": 1}}}]
    data = json.dumps({"cells": [{"source": "quiz()", "outputs": outputs}]}).encode()
    assert read_submission({"a.ipynb": data}).documents[0].saved_answers == ({"a": 1},)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff\0"), min_size=1))
def test_unicode_is_never_misread(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((text, "gbk") for text in ["熵", "是", "联通", "好瓜", "王喆", "计算信息熵（比特）"]),
        *((text, "cp1252") for text in ["é", "Größe", "Núñez", "José Müller", "“naïve” – 5 €"]),
        *(("año 熵", encoding) for encoding in ["utf-8-sig", "utf-16", "utf-32"]),
    ],
)
def test_literals_survive_as_editors_save_them(text, encoding):
    source = f"label = '{text}'\n{F}"
    assert code("a.py", source.replace("\n", "\r\n").encode(encoding)) == [source]
    saved = json.dumps({"cells": [{"source": source}]}, ensure_ascii=False)
    assert code("a.ipynb", saved.encode(encoding)) == [source]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", b"", "is empty"),
        ("a.py", b"\xef\xbb\xbf\r\n", "is empty"),
        ("a.ipynb", b"", "is empty"),
        ("a.ipynb", notebook("", " "), "is empty"),
        ("a.ipynb", b"\n<!DOCTYPE html><html>", "web page"),
        ("a.ipynb", b"PK\x03\x04\0\0\xff\xfe\x01", "not plain text"),
        ("a.py", b"{\\rtf1\\ansi def f}", "not plain text"),
        ("a.pdf", b"%PDF-1.7", "not plain text"),
        ("a.ipynb", b'{"cells": [\n<<<<<<< HEAD\n]}', "line 2"),
        ("a.ipynb", b'{"message": "Not Found"}', "no readable notebook cells"),
        ("a.ipynb", b'{"cells": [3]}', "no readable notebook cells"),
        ("a.ipynb", b"404: Not Found", "neither a notebook"),
        pytest.param("a.ipynb", b'{"a":' * 99_999, "nested too deeply", id="deep"),
        pytest.param("a.ipynb", notebook(*"1" * 20_001), "20000 cells", id="cells"),
        pytest.param("a.py", b"#" * 4_000_001, "characters of code", id="code"),
    ],
)
def test_bad_input_gets_its_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_submission({name: data})


def test_a_notebook_cut_anywhere_is_called_cut_off():
    data = notebook(F, "s = '熵'")
    for end in range(1, len(data)):
        with pytest.raises(InputError, match="cut off"):
            read_submission({"a.ipynb": data[:end]})


def test_a_bad_file_beside_a_good_one_is_a_note():
    given = {"a.ipynb": b"{", "b.py": b"k = 1", "__init__.py": b"", "._b.py": b"\0", "d.csv": b"1"}
    submission = read_submission(given)
    assert [document.name for document in submission.documents] == ["b.py"]
    assert set(submission.attachments) == {"b.py", "__init__.py", "d.csv"}
    assert ["cut off" in note.message["en"] for note in submission.notes] == [True]


def test_a_missing_or_oversized_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="does not exist"):
        gather([tmp_path / "absent.py"])
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 5)
    with pytest.raises(InputError, match="larger than"):
        gather([write(tmp_path, {"a.py": F}) / "a.py"])
    monkeypatch.setattr(files, "MAX_FILES", 1)
    with pytest.raises(InputError, match="at most 1 files"):
        gather([write(tmp_path / "many", {"a.py": "", "b.py": ""})])


def test_neighbours_are_what_the_code_names(tmp_path):
    wanted = {
        "helpers.py": "from pkg import deep\nopen('data/b.csv')",
        "pkg/__init__.py": "",
        "pkg/deep.py": "from . import deeper",
        "pkg/deeper.py": "",
        "data/b.csv": "1",
        "data/c.csv": "1",
    }
    private = [".env", "b.ipynb", "gradebook.sqlite", "solutions/key.py", "../outside.txt"]
    named = [*private, str(tmp_path / "own" / "absolute.txt"), "data", "c.csv"]
    answer = notebook(f"import os, helpers as h\nfrom solutions import key\nnames = {named}")
    others = dict.fromkeys([*private, "unnamed.py", "absolute.txt"], "k = 1")
    folder = write(tmp_path / "own", {"a.ipynb": answer, **wanted, **others})
    graded, neighbours = gather([folder / "a.ipynb"], secrets=[folder / "solutions"])
    assert set(graded) == {"a.ipynb"}
    assert set(neighbours) == set(wanted)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_links_that_lead_out_are_not_followed(tmp_path):
    write(tmp_path, {"own/a.py": "open('link.txt')", "own/.git/x": "", "other/key.txt": "1"})
    (tmp_path / "own/link.txt").symlink_to(tmp_path / "other/key.txt")
    (tmp_path / "own/folder").symlink_to(tmp_path / "other")
    assert set(gather([tmp_path / "own"])[0]) == {"a.py"}
    assert gather([tmp_path / "own/a.py"])[1] == {}


def test_files_of_one_name_in_two_folders_are_both_kept(tmp_path):
    write(tmp_path, {"one/a.py": F, "two/a.py": F})
    assert set(gather([tmp_path / "one/a.py", tmp_path / "two"])[0]) == {"one/a.py", "two/a.py"}
