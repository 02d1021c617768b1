import json
import os
import shutil
import subprocess
import sys

import pytest

from grader.engine.doctor import examine
from tests.support import grade


def test_every_protection_holds_here(tmp_path):
    done = grade("doctor", "--json", cwd=tmp_path)
    assert done.returncode == 0
    assert list(json.loads(done.stdout)["protections"].values()) == [True] * 9


def test_the_doctor_sees_what_is_missing_without_confinement():
    missing = {protection.id for protection in examine(sandbox=False) if not protection.holds}
    assert missing == {"read", "write", "network", "signal", "process"}


@pytest.mark.skipif(
    os.geteuid() != 0 or not shutil.which("setpriv"), reason="only root can become another user"
)
def test_every_protection_holds_for_an_ordinary_user():
    # It keeps the right to read, because this Python may lie in root's home folder.
    reading = "+dac_read_search"
    user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]
    user += [f"--inh-caps={reading}", f"--ambient-caps={reading}"]
    command = [*user, sys.executable, "-m", "grader", "doctor"]
    done = subprocess.run(command, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
