"""Brings the translations up to date with the source: `python -m tests.catalogue`."""

import ast
import io

from babel.messages import Catalog, extract, mofile, pofile

from grader.cli import grade
from grader.cli.translating import described
from grader.language import DOMAIN, LANGUAGES, LOCALE
from grader.paths import PACKAGE, TEMPLATES

FILES = [LOCALE / code / "LC_MESSAGES" / f"{DOMAIN}.po" for code in LANGUAGES[1:]]
CLICK = (  # those of click's own messages that a user is likely to meet
    "Usage:",
    "Options",
    "Commands",
    "Show this message and exit.",
    "required",
    "default: {default}",
    "env var: {var}",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing argument",
    "Missing option",
    "No such option {name!r}.",
    "Invalid value for {param_hint}: {message}",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    "Aborted!",
)


def said(file, keywords, comment_tags, options):
    """Babel's own reader of Python overlooks some calls that are inside another."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(ast.Name("say"), [template]):
                yield node.lineno, "say", ast.literal_eval(template), []


def extracted():
    options = {"**.html": {"trimmed": "true", "silent": "false"}}
    methods = [("**.py", said), ("**.html", "jinja2.ext:babel_extract")]
    template = Catalog()
    for folder in (PACKAGE, TEMPLATES):
        found = extract.extract_from_dir(folder, methods, options, {"say": None, "_": None})
        for _, _, message, _, _ in sorted(found, key=lambda entry: entry[:2]):
            template.add(message)
    for message in (*(words for _, words in described(grade)), *CLICK):
        template.add(message)
    return template


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalog):
    file = io.BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def update(path):
    catalog = read(path)
    catalog.update(extracted(), update_creation_date=False)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=None, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))
    for message in catalog:
        if message.id and (message.fuzzy or not message.string):
            print(f"To translate in {path}: {message.id}")


if __name__ == "__main__":
    for path in FILES:
        update(path)
