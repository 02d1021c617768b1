"""Benchmark figures mean nothing unless the generated class is what it claims to be."""

import nbformat
import pytest

from benchmarks.classes import ANSWERS, EXERCISES, generate
from grader.course import load_course
from grader.engine import Engine, Job
from grader.result import Status
from tests.support import ROOT


def test_students_have_distinct_code():
    assert len({student.script for student in generate(300)}) == 300


def test_the_seed_decides_the_class():
    assert list(generate(5, seed=1)) == list(generate(5, seed=1)) != list(generate(5, seed=2))


@pytest.mark.parametrize(("share", "flawless"), [(0, 0), (0.1, 5), (0.4, 20), (1, 50)])
def test_the_share_of_right_students_is_exact(share, flawless):
    students = generate(50, right_share=share)
    assert sum(all(student.right.values()) for student in students) == flawless


def test_every_mistake_changes_one_place():
    styles = [style for exercise in EXERCISES for style in ANSWERS[exercise]]
    assert {style["code"].count(old) for style in styles for old, _ in style["mistakes"]} == {1}


def test_a_heavy_notebook_is_valid_and_of_the_size_asked():
    content = next(generate(1, libraries=["pandas", "sklearn"], output_kb=1200)).notebook
    nbformat.validate(nbformat.reads(content.decode(), nbformat.NO_CONVERT))
    assert len(content) == pytest.approx(1_200_000, rel=0.01)


def test_the_engine_gives_the_intended_verdicts():
    students = list(generate(20))
    with Engine(load_course(ROOT), sandbox=None) as engine:
        futures = [engine.submit(Job({"a.ipynb": each.notebook}, EXERCISES)) for each in students]
        results = [future.result() for future in futures]
    for student, result in zip(students, results, strict=True):
        assert {exercise.id: exercise.status for exercise in result.exercises} == {
            name: Status.PASSED if right else Status.FAILED for name, right in student.right.items()
        }, student.script
