import stat
import sys
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.intake import hand_ins, sources
from grader.classroom.intake.choice import choose_assignment
from grader.classroom.intake.hand_ins import Contents, sort_files
from grader.classroom.intake.sources import SourceFile, open_source
from grader.course import load_course
from grader.errors import InputError
from grader.language import localize
from tests.classroom.samples import zipped
from tests.support import ROOT, notebook, solution, write


def take(source, layout=None):
    """Each sender's files, and why each other file was set aside."""
    with open_source(source) as files:
        delivery = sort_files(source, files, layout)
        read = {hand_in.senders[0].id: Contents(hand_in) for hand_in in delivery.hand_ins}
    omissions = delivery.omissions + [one for own in read.values() for one in own.omissions]
    reasons = {omission.file: localize(omission.reason, "en") for omission in omissions}
    return {who: sorted(contents.files) for who, contents in read.items()}, reasons


def archive(folder, files):
    return write(folder, {"class.zip": zipped(files)}) / "class.zip"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_names_without_the_unicode_flag(tmp_path, encoding):
    name = "班级/张三/作业.py".encode(encoding)
    filler = "x" * len(name)
    write(tmp_path, {"class.zip": zipped({filler: "1"}).replace(filler.encode(), name)})
    assert take(tmp_path / "class.zip")[0] == {"张三": ["作业.py"]}


def test_paths_that_escape_and_links_are_refused(tmp_path):
    link = zipfile.ZipInfo("s1/link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    inner = zipped({"a.py": "1", "../b.py": "1"})
    escaping = ["../up.py", "/root.py", "C:\\c.py", "s1/../../d.py"]
    files = {"s1/a.py": "1", link: "../s2.zip", "s2.zip": inner} | dict.fromkeys(escaping, "1")
    taken, reasons = take(archive(tmp_path, files))
    assert taken == {"s1": ["a.py"], "s2": ["a.py"]}
    assert sum("leads out" in reason for reason in reasons.values()) == 5
    assert "link" in reasons["s1/link.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
def test_links_in_a_folder_are_not_followed(tmp_path):
    write(tmp_path, {"class/s1/a.py": "1", "secret/key.py": "1"})
    (tmp_path / "class/s1/folder").symlink_to(tmp_path / "secret")
    (tmp_path / "class/s2.py").symlink_to(tmp_path / "secret/key.py")
    taken, reasons = take(tmp_path / "class")
    assert taken == {"s1": ["a.py"], "s2": []}
    assert reasons.keys() == {"s1/folder", "s2.py"}


def test_limits_cost_a_student_their_data_before_their_code(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_FILE_BYTES", 5000)
    monkeypatch.setattr(hand_ins, "MAX_SUBMISSION_BYTES", 6000)
    files = {
        "s1.zip": zipped({"big.bin": bytes(10**6), "a.csv": bytes(3000), "z.py": bytes(4000)}),
        "s2.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.py": "1"})})}),
        "s3.zip": b"PK not whole",
        "s4/data.zip": zipped({"rows.csv": "1"}),
    }
    taken, reasons = take(archive(tmp_path, files))
    assert taken == {"s1": ["z.py"], "s2": [], "s3": [], "s4": ["data.zip"]}
    assert reasons.keys() == {"s1.zip/big.bin", "s1.zip/a.csv", "s2.zip/b.zip/c.zip", "s3.zip"}


def test_unusable_sources(tmp_path, monkeypatch):
    write(tmp_path, {"cut.zip": zipped({"a.py": "1"})[:-10], "empty/.DS_Store": ""})
    for name, cause in {"cut.zip": "whole zip", "empty": "no submissions", "no": "exist"}.items():
        with pytest.raises(InputError, match=cause):
            take(tmp_path / name)
    monkeypatch.setattr(sources, "MOST_FILES", 2)
    with pytest.raises(InputError, match="more than 2 files"):
        take(archive(tmp_path, dict.fromkeys("abc", "1")))


@pytest.mark.parametrize(
    "names",
    [
        ["zhang_2030_01_lab.py", "wang_2030_02_lab.py"],
        ["lab_2030001_1_final.py", "lab_2030002_1_final.py"],
        ["lab_1_2030001_zhang.py", "lab_1_2030002_wang.py"],
        ["lab_1_2030001_2030_zhang.py", "lab_1_2030002_2031_wang.py"],
        ["cs_101_2030001_zhang.py", "cs_101_2030002_wang.py"],
        ["CS_3021_2030001_zhang.py", "CS_3021_2030002_wang.py"],
        ["lab_2030_2030001_zhang.py", "lab_2030_2030002_wang.py"],
        ["lab_20300304_1_zhang.py", "lab_20300304_2_wang.py"],
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_names_that_only_look_like_canvas_stay_separate_students(tmp_path, names, is_zipped):
    files = dict.fromkeys(names, "1")
    source = archive(tmp_path, files) if is_zipped else write(tmp_path, files)
    assert take(source)[0].keys() == {name.removesuffix(".py") for name in names}


def test_an_unpacked_download_with_anonymous_and_stray_files(tmp_path):
    names = [
        "anon_x7Kq2_990317_a.py",
        "LATE_anon_y8Zb1_990318_a.py",
        "li_12_text.html",
        "notes.txt",
    ]
    taken, reasons = take(write(tmp_path, {f"submissions/{name}": "1" for name in names}))
    assert taken == {"anon_x7Kq2": ["a.py"], "anon_y8Zb1": ["a.py"], "12": ["text.html"]}
    assert list(reasons) == ["submissions/notes.txt"]


def only_hand_in(*names, layout=None):
    [hand_in] = sort_files(ROOT / "class.zip", list(map(SourceFile, names)), layout).hand_ins
    return hand_in.senders[0], hand_in, [name for name, _ in hand_in.files]


@pytest.mark.parametrize("files", [["lab.py"], ["01_lab.py", "2030001_lab.py", "helpers.py"]])
@pytest.mark.parametrize(
    ("prefix", "id", "name"),
    [
        ("okafornia_4821", "4821", "okafornia"),
        ("张三_LATE_4821", "4821", "张三"),
        ("anon_x7Kq2", "anon_x7Kq2", ""),
        ("anon_73512", "anon_73512", ""),
        ("LATE_anon_b8Zz1", "anon_b8Zz1", ""),
        ("anon_LATE_4821", "4821", "anon"),
        ("group_1_4821", "4821", "group_1"),
        ("group_12_LATE_4821", "4821", "group_12"),
    ],
)
def test_numbers_around_a_canvas_id(prefix, id, name, files):
    names = (f"{prefix}_{upload}_{file}" for upload, file in enumerate(files, 990317))
    sender, hand_in, found = only_hand_in(*names, layout="canvas" if files[1:] else None)
    assert (sender.id, sender.name, found) == (id, name, files)
    assert hand_in.marked_late == ("LATE" in prefix)


def test_a_class_is_never_taken_for_one_canvas_student():
    with pytest.raises(InputError, match="--layout canvas or --layout plain"):
        only_hand_in("cs_3021_2030001_zhang.py", "cs_3021_2030002_wang.py")


@pytest.mark.parametrize("name", ["group_1_48_text.html", "li_48_9903_01_lab.py"])
def test_a_short_canvas_id(name):
    assert only_hand_in(name)[0].id == "48"


@pytest.mark.parametrize("name", ["Nia Okafor", "N0123456 - Nia Okafor-Li"])
@pytest.mark.parametrize("dash", [" - ", "- "])
@pytest.mark.parametrize("date", ["Mar 4, 2030", "March 4, 2030", "4 March, 2030", "04 Mar 2030"])
def test_brightspace_names_and_dates(name, dash, date):
    sender, hand_in, files = only_hand_in(f"30417-88205 - {name}{dash}{date} 907 PM - a - 2030.py")
    assert (sender.id, sender.name, files) == ("30417", name, ["a - 2030.py"])
    assert hand_in.received == datetime(2030, 3, 4, 21, 7)


def test_brightspace_dates_in_another_language_give_one_attempt():
    names = (f"1-9 - Nia Okafor- {day} mars 2030 2107 - a.py" for day in (4, 5))
    _, hand_in, files = only_hand_in(*names)
    assert (hand_in.received, len(set(files))) == (None, 2)


PIECES = [
    "a",
    "_12",
    "_345_",
    "/",
    ".py",
    "_assignsubmission_file",
    "..",
    " - ",
    "1-2",
    "LATE",
    ".",
]
PIECES += ["_x_2030-01-02-03-04-05", "Mar 4, 2030 907 PM", "__MACOSX", ".txt"]


@given(st.sets(st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map("".join), min_size=1))
def test_every_file_is_accounted_for_once(names):
    try:
        delivery = sort_files(ROOT / "class.zip", [SourceFile(name) for name in sorted(names)])
    except InputError:
        return
    placed = [file.name for hand_in in delivery.hand_ins for _, file in hand_in.files]
    assert sorted(placed + [omission.file for omission in delivery.omissions]) == sorted(names)


def chosen(folder, files, earlier=()):
    with open_source(write(folder, files)) as found:
        return choose_assignment(load_course(ROOT), sort_files(folder, found), earlier)


@pytest.mark.parametrize(
    "assignment, exercise",
    [(name, id) for name, one in load_course(ROOT).assignments.items() for id in one.exercises],
)
def test_one_answered_exercise_tells_the_assignment(tmp_path, assignment, exercise):
    files = {"s1.ipynb": notebook(solution(exercise)), "s2.py": "", "s3.py": "print(1)"}
    assert chosen(tmp_path, files) == assignment


def test_work_for_two_assignments_or_none_is_asked_about(tmp_path):
    mixed = {"s1.py": solution("exercise3"), "s2.py": solution("exercise9")}
    mixed["s3.py"] = mixed["s2.py"]
    stray = mixed | {f"t{n}.py": solution("exercise9") for n in range(8)}
    assert chosen(tmp_path / "stray", stray) == "foundations"
    with pytest.raises(InputError, match=r"one of: basics, foundations\."):
        chosen(tmp_path / "mixed", mixed)
    with pytest.raises(InputError, match="--assignment"):
        chosen(tmp_path / "blank", {"s1.py": ""})
    assert chosen(tmp_path / "blank", {}, earlier=["basics"]) == "basics"
