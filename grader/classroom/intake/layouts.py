"""How each system names the files of its bulk download, and so whose each file is."""

import os.path
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.intake.sources import DAMAGED, SourceFile
from grader.classroom.records import Sender
from grader.errors import InputError
from grader.extract.files import NOTEBOOK, SCRIPT
from grader.extract.text import decode
from grader.language import say

CANVAS = re.compile(
    r"(?:(?P<tardy>LATE_|late_)?(?P<anon>anon_[^\W_]{5})"
    r"|(?P<name>[\w\u0300-\u1fff]*?"  # \w lacks vowel signs
    r"(?:_\d\d?(?=_\d+_(?:[1-9]\d{3,}_|text\.html|link\.html)))?)"  # group_1, if both ids follow
    r"_(?P<late>LATE_|late_)?(?P<id>\d+))_"
    r"(?:(?P<upload>\d+)_(?P<file>[^/]+)|(?P<typed>text\.html|link\.html))"
)
COURSE_OR_DATE = re.compile(r"\d{1,3}|20\d\d(\d{4})?")
MOODLE = re.compile(
    r"(?P<name>[^/]+?)_(?P<id>\d*)_?assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)", re.DOTALL
)
BLACKBOARD = re.compile(
    r"(?P<prefix>[^/]+_[^/]+?)_[^_/]+_(?P<stamp>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<stamp>(?:(?!- )[^/])*\d{4}[^/]*?)(?:/| - )"
    r"(?P<file>.+)"
)
GRADESCOPE = "submission_metadata.yml"
NOBODYS = re.compile(r"readme(\.\w+)?|.*\.report\.html", re.IGNORECASE)


class Attribution(Struct, frozen=True):
    """Whose a file is. Files that agree in all but `file` make up one attempt."""

    senders: tuple[Sender, ...]
    file: str | None  # its name within the attempt; None for the system's own receipt
    received: datetime | None = None
    marked_late: bool = False


Files: TypeAlias = Mapping[str, SourceFile]
Attributions: TypeAlias = dict[str, Attribution]


def plain(files: Files) -> Attributions:
    found = {}
    for name in files:
        top, _, rest = name.partition("/")
        ending = NOTEBOOK.search(top) or SCRIPT.search(top)
        student = top if rest else top[: ending.start()] if ending else PurePosixPath(top).stem
        if rest or not NOBODYS.fullmatch(top):
            found[name] = Attribution((Sender(id=student.strip() or top),), rest or top)
    return found


def canvas(files: Files) -> Attributions:
    matches = _matches(CANVAS, files)
    late = {m["id"] or m["anon"] for m in matches if m["late"] or m["tardy"]}
    found = {}
    for match in matches:
        sender = Sender(lms="canvas", id=match["id"] or match["anon"], name=match["name"] or "")
        file = match["file"] or match["typed"]
        found[match.string] = Attribution((sender,), file, marked_late=sender.id in late)
    return found


def moodle(files: Files) -> Attributions:
    matches = _matches(MOODLE, files)
    names = defaultdict(set)
    for match in matches:
        names[match["id"]].add(match["name"])
    found = {}
    for match in matches:
        number, name = match["id"], match["name"]
        # Groups are numbered apart from people, and the default group has no number.
        id = number if number and len(names[number]) == 1 else f"{name} {number}".strip()
        found[match.string] = Attribution((Sender(lms="moodle", id=id, name=name),), match["file"])
    return found


def blackboard(files: Files) -> Attributions:
    matches = _matches(BLACKBOARD, files)
    receipts = {m["prefix"]: _receipt(files[m.string]) for m in matches if not m["file"]}
    # Both the title and usernames may hold underscores, so receipts decide where the title ends.
    titles = [
        prefix.removesuffix(user)
        for prefix, (_, user) in receipts.items()
        if user and prefix.endswith(f"_{user}")
    ]
    shared = os.path.commonprefix(titles or [match["prefix"] for match in matches])  # noqa: RUF071
    title = shared[: shared.rfind("_") + 1]
    found = {}
    for match in matches:
        name, _ = receipts.get(match["prefix"], ("", ""))
        sender = Sender(lms="blackboard", id=match["prefix"].removeprefix(title), name=name)
        with suppress(ValueError):
            received = datetime.strptime(match["stamp"], "%Y-%m-%d-%H-%M-%S")
            found[match.string] = Attribution((sender,), match["file"], received)
    return found


def _receipt(file: SourceFile) -> tuple[str, str]:
    """The full name and the username from a Blackboard receipt."""
    if not file.refusal and file.size < 2**20:
        with suppress(*DAMAGED):
            text = decode(file.read())[:500]
            if match := re.match(r".*?[:：]\s*(.*?)\s*\(([^()]+)\)\s*$", text, re.MULTILINE):
                return match[1], match[2]
    return "", ""


def brightspace(files: Files) -> Attributions:
    found = {}
    for match in _matches(BRIGHTSPACE, files):
        senders = (Sender(lms="brightspace", id=match["id"], name=match["name"]),)
        stamp = re.sub(r"(\d\d?)[:_]?(\d\d)\s([AP]M)$", r"\1:\2 \3", match["stamp"])
        # In another language the order is unknown, so the best of all counts.
        found[match.string] = Attribution(senders, f"{match['stamp']}/{match['file']}")
        for day in ("%b %d", "%B %d", "%d %b", "%d %B"):
            with suppress(ValueError):
                received = datetime.strptime(stamp.replace(",", ""), f"{day} %Y %I:%M %p")
                found[match.string] = Attribution(senders, match["file"], received)
                break
    return found


def gradescope(files: Files) -> Attributions:
    if GRADESCOPE not in files:
        return {}
    import yaml

    try:
        text = re.sub(r"(?m)^(\.\.\.|---)\s*$", "", decode(files[GRADESCOPE].read()))
        # The base loader builds only strings: ids keep their zeros, and Ruby's tags do nothing.
        metadata = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        owners = {key: _gradescope_owner(key, details) for key, details in metadata.items()}
    except (yaml.YAMLError, AttributeError, TypeError, *DAMAGED) as error:
        raise InputError(
            say("Cannot read {file}: {reason}. Export it again.", file=GRADESCOPE, reason=error)
        ) from None
    places = ((name, *name.partition("/")[::2]) for name in files)
    return {
        name: replace(owners[top], file=rest or top) for name, top, rest in places if top in owners
    }


def _gradescope_owner(folder: str, details: dict[str, Any]) -> Attribution:
    senders = tuple(
        Sender(
            lms="gradescope",
            id=str(person.get(":sid") or person.get(":email") or folder),
            name=str(person.get(":name", "")),
            email=str(person.get(":email", "")),
        )
        for person in details.get(":submitters") or [{}]
    )
    stamp = re.sub(r" (?=Z|[+-]\d)", "", details.get(":created_at", "").replace("UTC", "Z"))
    return Attribution(senders, None, datetime.fromisoformat(stamp) if stamp else None)


LAYOUTS: dict[str, Callable[[Files], Attributions]] = {
    "gradescope": gradescope,
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
    "plain": plain,
}


def recognise(files: Files, is_archive: bool, layout: str | None) -> tuple[str, Attributions]:
    """The layout, which is guessed unless it is given, and the files that fit it."""
    tops = {name.partition("/")[0] for name in files}
    wrapped = len(tops) == 1 and all("/" in name for name in files)
    inner = {name.partition("/")[2]: file for name, file in files.items()} if wrapped else {}
    for name in [layout] if layout else LAYOUTS:
        # A lone subfolder is one student, but a zip's lone folder is the class that was zipped.
        unwrap = name == "plain" and is_archive and wrapped
        for view in [inner] if unwrap else [files, inner]:
            found = LAYOUTS[name](view)
            if found and (layout or _is_convincing(name, view, found)):
                return name, {view[key].name: owner for key, owner in found.items()}
    return "plain", {}


def _is_convincing(layout: str, files: Files, found: Attributions) -> bool:
    if layout in ("plain", "gradescope"):
        return True
    others = {name.partition("/")[0] for name in files.keys() - found.keys() - {"index.html"}}
    if len(others) > len(found):
        return False
    if layout != "canvas":
        return True
    # People also name files like `zhang_2030_01_lab.py`, where the first number is nobody's id.
    senders = {owner.senders[0] for owner in found.values()}
    uploads = {match["upload"] for match in _matches(CANVAS, files)}
    names = {sender.name or sender.id for sender in senders}
    one, *rest = senders  # Canvas writes names in lower case
    is_one = not (rest or COURSE_OR_DATE.fullmatch(one.id)) and one.name == one.name.lower()
    if is_one and len(uploads) > 1:
        raise InputError(
            say(
                "These files may be one student's from Canvas, or each a student's own. "
                "Add --layout canvas or --layout plain."
            )
        )
    varied = len(files) == 1 or (len(names) > 1 and len(uploads) > 1)
    return varied and len({sender.id for sender in senders}) == len(senders)


def _matches(pattern: re.Pattern[str], files: Files) -> list[re.Match[str]]:
    return [match for name in files if len(name) < 1000 and (match := pattern.fullmatch(name))]
