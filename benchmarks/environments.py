"""One virtual environment for each grader, so that none pays for another's imports."""

import os
import shutil
import sys
from pathlib import Path

import click

from benchmarks.timing import run, scratch

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "benchmarks" / ".work"


def install(name: str, *requirements: str) -> Path:
    """Make or update the environment `name`, and return the folder of its programs."""
    folder = WORK / name
    if not folder.exists():
        _uv("venv", "--python", sys.executable, folder)
    _uv("pip", "install", "--python", folder, "--compile-bytecode", *requirements)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def install_fairgrade() -> Path:
    """Install a fresh wheel of this checkout, with the libraries that the notebooks import."""
    with scratch() as folder:
        _uv("build", "--wheel", "--out-dir", folder)
        wheel = f"{next(folder.glob('*.whl'))}[course,notebook]"
        return install("fairgrade", "--reinstall-package=fairgrade", wheel, "scikit-learn")


def _uv(*arguments: str | Path) -> None:
    if not shutil.which("uv"):
        raise click.ClickException("The benchmarks install graders with uv: pip install uv")
    run(["uv", *arguments], ROOT)
