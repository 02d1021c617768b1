"""Which files student code can reach: the Python installation to read, and scratch to write.

Landlock only grants, so a folder that holds a secret is granted piece by piece, around it.
"""

import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

import py_landlock
from py_landlock import AccessFs, PathBeneathAttr, RulesetAttr, RulesetFd, abi

from grader.paths import PACKAGE

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE_FILE = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
# No links, pipes or devices: the judge cleans up here, and must meet only files and folders.
WRITE = READ | WRITE_FILE | AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REFER
WRITE |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR

SYSTEM = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime", "/etc/mime.types"),
    *("/dev/urandom", "/dev/zero"),
)


def build_ruleset(scratch: Path, secrets: Iterable[Path]) -> RulesetFd:
    version = py_landlock.get_abi_version()
    handled = abi.get_supported_fs(version)
    attributes = RulesetAttr(
        handled, abi.get_supported_net(version), abi.get_supported_scope(version)
    )
    ruleset = py_landlock.create_ruleset(attributes)
    hidden = [path.resolve() for path in (*secrets, PACKAGE / "bundled", scratch.parent)]
    grants = [(scratch, WRITE), (Path(os.devnull), WRITE_FILE)]
    grants += [grant for root in _installation() for grant in _around(root, hidden)]
    for path, access in grants:
        descriptor = os.open(path, os.O_PATH)
        rights = access if path.is_dir() else access & WRITE_FILE
        py_landlock.add_rule(ruleset, PathBeneathAttr(rights & handled, descriptor))
        os.close(descriptor)
    return ruleset


def _installation() -> set[Path]:
    """Not all of `sys.path`: an editable install puts a whole checkout there."""
    folders: list[str | Path] = [
        *SYSTEM,
        PACKAGE,
        sysconfig.get_path("stdlib"),
        *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        *site.getsitepackages(),
        *(entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))),
    ]
    roots = {Path(folder).resolve() for folder in folders if Path(folder).exists()}
    return {root for root in roots if roots.isdisjoint(root.parents)}


def _around(path: Path, hidden: list[Path]) -> Iterator[tuple[Path, AccessFs]]:
    prefix = f"{path}{os.sep}"
    if path in hidden or path.name == ".git":
        return
    if not (inside := [secret for secret in hidden if str(secret).startswith(prefix)]):
        yield path, READ
    elif path.is_dir():
        yield path, AccessFs.READ_DIR  # imports list the folder
        for entry in path.iterdir():
            if not entry.is_symlink():
                yield from _around(entry, inside)
