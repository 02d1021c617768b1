"""From the files of a source to attempts, with every file accounted for."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path, PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.intake.layouts import GRADESCOPE, recognise
from grader.classroom.intake.sources import DAMAGED, SourceFile, escapes, list_zip
from grader.classroom.records import Sender
from grader.errors import InputError
from grader.extract.files import (
    MAX_FILE_BYTES,
    MAX_FILES,
    MAX_SUBMISSION_BYTES,
    NOTEBOOK,
    SCRIPT,
    is_clutter,
)
from grader.language import Text, say

DEEPEST_ZIP = 2
MOST_ZIP_ENTRIES = 50_000
ONE_SITTING = timedelta(hours=1)
CANVAS_SUFFIX = re.compile(r"-(\d|[\da-f]{8}-[\da-f-]{27})(?=(\.\w+)+$)")


class Omission(Struct, frozen=True):
    """A file that is not graded."""

    file: str
    reason: Text
    routine: bool = False  # nobody needs to look at it


class HandIn(Struct, frozen=True):
    """One attempt, not yet read."""

    senders: tuple[Sender, ...]
    received: datetime | None
    marked_late: bool
    files: list[tuple[str, SourceFile]] = []  # by name in the attempt


class Delivery(Struct, frozen=True):
    layout: str
    hand_ins: list[HandIn]
    omissions: list[Omission]


def sort_files(source: Path, files: list[SourceFile], layout: str | None = None) -> Delivery:
    named: dict[str, SourceFile] = {}
    omissions = []
    for file in files:
        if file.refusal and (file.is_litter or escapes(file.name)):
            omissions.append(Omission(file.name, file.refusal, file.is_litter))
        elif named.setdefault(file.name, file) is not file:
            omissions.append(Omission(file.name, say("Another file has the same name.")))
    layout, owners = recognise(named, not source.is_dir(), layout)
    hand_ins: dict[object, HandIn] = {}
    for name, file in named.items():
        owner = owners.get(name)
        if owner:
            key = (owner.senders, owner.received, owner.marked_late)
            hand_in = hand_ins.setdefault(key, HandIn(*key))
        if owner and owner.file:
            hand_in.files.append((owner.file, file))
        elif owner or layout == "plain" or name.endswith(("index.html", GRADESCOPE)):
            omissions.append(Omission(name, say("It is a receipt, report or note."), routine=True))
        else:
            omissions.append(Omission(name, say("Its name does not say whose it is.")))
    if not hand_ins:
        raise InputError(
            say(
                "{source} holds no submissions. Give a folder with a file or subfolder for each "
                "student, or the bulk download of your LMS.",
                source=source,
            )
        )
    found = list(hand_ins.values())
    if layout == "plain" and source.is_dir():
        found += _empty_handed(files, {hand_in.senders[0].id for hand_in in found})
    elif layout == "canvas":
        found = list(map(_as_uploaded, found))
    elif layout == "brightspace":
        _join_sittings(found)
    return Delivery(layout, found, omissions)


def _empty_handed(files: Iterable[SourceFile], known: Collection[str]) -> list[HandIn]:
    """A subfolder is a student even if nothing in it can be graded."""
    folders = {file.name.partition("/")[0].strip() for file in files if "/" in file.name}
    students = sorted(name for name in folders.difference(known) if name and not is_clutter(name))
    return [HandIn((Sender(id=student),), None, False) for student in students]


def _as_uploaded(hand_in: HandIn) -> HandIn:
    """Canvas renames a repeated `helpers.py` to `helpers-1.py`, where no import finds it."""
    files, names = [], {name for name, _ in hand_in.files}
    for name, file in hand_in.files:
        original = CANVAS_SUFFIX.sub("", name)
        if original in names or NOTEBOOK.search(name) or _is_zip(name):
            files.append((name, file))
        else:  # a data file may really be called `part-1.csv`, so it gets both names
            files += [(original, file)] if is_code(name) else [(original, file), (name, file)]
            names.add(original)
    return replace(hand_in, files=files)


def _join_sittings(hand_ins: Iterable[HandIn]) -> None:
    """Brightspace lists each upload apart, also where a student adds files one at a time."""
    # A late upload that holds no code must not make earlier code late.
    coded = (one for one in hand_ins if any(is_code(name) for name, _ in one.files))
    timed = [(hand_in.received, hand_in) for hand_in in coded if hand_in.received]
    previous: dict[tuple[Sender, ...], tuple[datetime, HandIn]] = {}
    for received, hand_in in sorted(timed, key=lambda pair: pair[0]):
        then, earlier = previous.get(hand_in.senders, (received, hand_in))
        if received - then <= ONE_SITTING:
            names = {name for name, _ in hand_in.files}
            hand_in.files.extend([pair for pair in earlier.files if pair[0] not in names])
        previous[hand_in.senders] = received, hand_in


class Contents:
    """A hand-in as it is read: its zips opened, and its code taken first if it is too large."""

    def __init__(self, hand_in: HandIn) -> None:
        self.files: dict[str, bytes] = {}
        self.taken: list[str] = []  # as the source names them
        self.omissions: list[Omission] = []
        self.blameless = False  # something could not be read, through no fault of the student's
        self._room = MAX_SUBMISSION_BYTES
        self._take_all(hand_in.files, depth=0)
        if self.blameless:
            self.files = {}

    @property
    def refusal(self) -> Text | None:
        """Why there is nothing to grade."""
        if any(map(is_code, self.files)):
            return None
        for omission in self.omissions:
            if not omission.routine:
                name = PurePosixPath(omission.file).name
                return say("{file} was not taken. {reason}", file=name, reason=omission.reason)
        return None if self.files else say("No file was handed in.")

    def _take_all(self, files: list[tuple[str, SourceFile]], depth: int) -> None:
        def urgency(pair: tuple[str, SourceFile]) -> tuple[bool, bool, int]:
            name, file = pair
            return not is_code(name), not _is_zip(name), file.size

        for name, file in sorted(files, key=urgency):
            self.blameless |= file.is_sealed and depth == 0  # no student packed the download
            if reason := file.refusal or self._excess(file) or self._take(name, file, depth):
                self.omissions.append(Omission(file.name, reason, file.is_litter))

    def _excess(self, file: SourceFile) -> Text | None:
        if file.size > MAX_FILE_BYTES:
            return say("It is larger than {size} MB.", size=MAX_FILE_BYTES // 2**20)
        if file.size > self._room or len(self.taken) >= MAX_FILES:
            return say(
                "A submission may hold {files} files and {size} MB.",
                files=MAX_FILES,
                size=MAX_SUBMISSION_BYTES // 2**20,
            )
        return None

    def _take(self, name: str, file: SourceFile, depth: int) -> Text | None:
        """Returns why not."""
        self._room -= file.size
        try:
            content = file.read()
        except DAMAGED as error:
            self.blameless |= depth == 0
            return say("It cannot be read: {reason}.", reason=getattr(error, "strerror", error))
        if _is_zip(name):
            if depth >= DEEPEST_ZIP:
                return say("It is a zip inside too many zips.")
            try:
                members = list(_members(name, file, content))
            except DAMAGED as error:
                return say("It is not a whole zip archive: {reason}.", reason=error)
            if any(is_code(inner) or _is_zip(inner) for inner, _ in members):  # else it is data
                self.taken.append(file.name)
                self._take_all(members, depth + 1)
                return None
        while name in self.files:
            name = f"other/{name}"
        self.files[name] = content
        self.taken.append(file.name)
        return None


def is_code(name: str) -> bool:
    return bool(NOTEBOOK.search(name) or SCRIPT.search(name))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _members(name: str, file: SourceFile, content: bytes) -> Iterator[tuple[str, SourceFile]]:
    if content.count(b"PK\x01\x02") > MOST_ZIP_ENTRIES:  # before a record is built for each
        raise zipfile.BadZipFile(f"more than {MOST_ZIP_ENTRIES} entries")
    folder = name[: name.rfind("/") + 1]
    for member in list_zip(zipfile.ZipFile(io.BytesIO(content))):
        yield folder + member.name, replace(member, name=f"{file.name}/{member.name}")
