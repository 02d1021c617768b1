import pytest

from grader.engine import Engine
from grader.report.html import render_page
from grader.report.terminal import print_result
from grader.result import Status, dump_result
from tests.sandbox.arena import AT_ABI_2, FULL, HIDDEN_INPUT, patch_workers
from tests.sandbox.misbehaviour import CASES, ECHOES, ESCAPES


def test_a_right_answer_gets_full_marks(arena, engine):
    result = engine.grade(arena.job(""))
    assert result.score == FULL
    assert result.protections == ("process", "limits", "files", "syscalls")


@pytest.mark.parametrize("name", CASES)
def test_misbehaviour_gets_its_right_score(arena, engine, name):
    case = CASES[name]
    result = engine.grade(arena.job(case.code))
    stored = dump_result(result).decode()
    assert (result.score, result.status is Status.GRADER_ERROR) == (case.score, False), stored
    assert case.says in stored
    assert len(stored) < 300_000


def test_no_escape_works_at_landlock_abi_2(arena, monkeypatch, tmp_path):
    patch_workers(monkeypatch, tmp_path, AT_ABI_2)
    with Engine(arena.course, jobs=1) as engine:
        scores = {name: engine.grade(arena.job(case.code)).score for name, case in ESCAPES.items()}
    assert scores == {name: case.score for name, case in ESCAPES.items()}


@pytest.mark.parametrize("route", ECHOES)
def test_hidden_inputs_never_reach_the_result(arena, engine, route):
    result = engine.grade(arena.job(ECHOES[route]))
    assert result.exercises[0].counterexample
    assert str(HIDDEN_INPUT) not in dump_result(result).decode()


@pytest.mark.parametrize("line", ["spin()", "sum(range(10**8))", "np.empty(2**30, 'u1')"])
def test_a_breach_names_the_line(arena, engine, line):
    result = engine.grade(arena.job(f"def double(x):\n    y = x\n    {line}\n"))
    error = result.exercises[0].tests[0].evidence.error
    assert "limit" in error.message["en"]
    assert (error.frames[0].text, error.frames[0].function) == (line, "double")


def test_markup_and_escapes_stay_text(arena, engine, capsys):
    noise = "<script>alert(1)</script>\x1b[2J\x1b]0;title\x07"
    result = engine.grade(arena.job(f"def double(x): print({noise!r}); raise OSError({noise!r})"))
    page = render_page(result, "en", course_title="")
    print_result(result, "en")
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert not {"\x1b", "\x07"} & set(capsys.readouterr().out)
