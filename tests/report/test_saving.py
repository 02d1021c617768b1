import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from grader.errors import InputError
from grader.report.saving import report_path, save_report
from tests.support import write


def test_the_report_lies_beside_the_first_file(tmp_path):
    paths = [tmp_path / "a" / "work.v2.ipynb", tmp_path / "b.py"]
    assert report_path(paths, None) == tmp_path / "a" / "work.v2.report.html"


@pytest.mark.parametrize("chosen", ["work.html", "link.html", "other.py", "alias.html", "."])
def test_work_is_never_chosen_as_the_report(tmp_path, chosen):
    write(tmp_path, {"work.html": "x = 1", "other.py": "y = 2"})
    (tmp_path / "link.html").hardlink_to(tmp_path / "work.html")
    (tmp_path / "alias.html").symlink_to(tmp_path / "other.py")
    with pytest.raises(InputError, match="--html"):
        report_path([tmp_path / "work.html"], tmp_path / chosen)


def test_an_impossible_name_is_refused_or_avoided_but_never_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with suppress(InputError):  # whether pathlib raises here depends on the Python version
        path = report_path([tmp_path / "a.py"], tmp_path / ("x" * 300))
        assert save_report("page", path).read_bytes() == b"page"


def test_a_link_in_the_reports_place_is_not_followed(tmp_path):
    write(tmp_path, {"thesis.txt": "mine"})
    (tmp_path / "a.report.html").symlink_to(tmp_path / "thesis.txt")
    assert save_report("page", tmp_path / "a.report.html").read_bytes() == b"page"
    assert (tmp_path / "thesis.txt").read_bytes() == b"mine"
    assert len(list(tmp_path.iterdir())) == 2


def test_an_unwritable_place_gives_way_to_the_temporary_folder(tmp_path, monkeypatch):
    write(tmp_path, {"file": ""})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    saved = save_report("页", tmp_path / "file" / "a.html")
    assert (saved.parent, saved.read_text(encoding="utf-8")) == (tmp_path, "页")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := Path(tmp_path, "pipe"))
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    save_report("page", report_path([tmp_path / "a.py"], pipe))
    assert os.read(reader, 10) == b"page"
    os.close(reader)
