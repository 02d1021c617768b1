"""Running the real `grade` command, and writing the files that it reads."""

import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def grade(*arguments, cwd, env=None, input=None):
    return subprocess.run(
        [sys.executable, "-P", "-m", "grader", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "LANGUAGE": "en", **(env or {})},
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=150,
    )


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise TimeoutError("gave up waiting")


def write(folder, files):
    """Write `{relative path: text or bytes}` under `folder`, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
    return folder


def notebook(*sources):
    """The bytes of a notebook with one code cell for each source."""
    cells = [
        {
            "cell_type": "code",
            "id": f"cell-{number}",
            "metadata": {},
            "execution_count": None,
            "outputs": [],
            "source": textwrap.dedent(source).strip("\n"),
        }
        for number, source in enumerate(sources)
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells}).encode()


def solution(*exercises):
    """The bundled reference solutions of these exercises, as one script."""
    paths = (ROOT / "solutions" / name / f"{name}.py" for name in exercises)
    return "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
