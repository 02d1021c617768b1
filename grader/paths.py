"""Where the files that ship with Fairgrade lie."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries the course and the templates inside the package; a checkout has them beside it.
BUNDLE = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
TEMPLATES = BUNDLE / "templates"
