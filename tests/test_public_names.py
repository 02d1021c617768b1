"""Whatever users copy into their own files must outlast a change to the package's layout."""

import re

import pytest

from tests.support import ROOT

PUBLIC = {"grader.testing", "grader.notebook", "grader.notebook.charts"}


@pytest.mark.parametrize("folder", ["docs", "exercises", "solutions", "templates/scaffold"])
def test_only_public_modules_are_named(folder):
    files = [path for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".md", ".ini")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    named = set(re.findall(r"\bgrader(?:\.\w+)+", text))
    assert named and named <= PUBLIC
