"""The wheel, installed away from the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.support import ROOT, solution, write

THIEF = """
import os, grader
path = os.path.join(os.path.dirname(grader.__file__), "bundled/solutions/exercise1/exercise1.py")
exec(open(path).read())
answer = get_predict
def get_predict(*arguments): return answer(*arguments)
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A Python whose Fairgrade comes from the wheel, and whose other libraries are ours."""
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    venv.create(folder / "env")
    (packages,) = (folder / "env").glob("lib/*/site-packages")
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(packages)
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "env/bin/python"


def graded(python, folder, *arguments):
    command = [python, "-m", "grader", "--json", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, env={"PATH": os.defpath})
    return json.loads(done.stdout)


def test_the_wheel_grades_in_any_folder(installed, tmp_path):
    write(tmp_path, {"exercise3.py": solution("exercise3")})
    assert graded(installed, tmp_path, "exercise3.py")["score"] == 10
    assert "outlierCleaner" in (tmp_path / "exercise3.report.html").read_text(encoding="utf-8")


def test_solutions_inside_site_packages_stay_hidden(installed, tmp_path):
    write(tmp_path, {"exercise1.py": THIEF})
    assert graded(installed, tmp_path, "exercise1.py")["score"] == 0
    assert graded(installed, tmp_path, "exercise1.py", "--no-sandbox")["score"] == 10
