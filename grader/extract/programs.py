"""The ways to run one document for an exercise: its slice, its baseline, and Jupyter's way."""

import ast
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec.structs import replace

from grader.extract import remarks
from grader.extract.accidents import Judgement
from grader.extract.linking import Linked, joined
from grader.extract.model import Needs, Program, Statement
from grader.extract.steps import Module, Step
from grader.language import say
from grader.result import Listing, Note

_SHOWN_SKIPS = 20


def programs_of(judgement: Judgement, needs: Needs) -> Iterator[Program]:
    """The slice first, then only what could earn other marks."""
    main = judgement.main
    if needs.run_everything or not needs.names:
        whole = Linked(judgement, needs.names, mend=False)
        yield _running(_describe(whole, judgement, needs), main, None)
        yield from _as_in_jupyter(judgement, needs)
        return
    linked = Linked(judgement, needs.names, mend=True)
    described = _describe(linked, judgement, needs)
    files = {path: text.encode() for path, text in main.written.items()} | linked.trimmed()
    yield replace(_running(described, main, linked.main.ordered()), files=files)
    is_exact = linked.is_exact()
    if linked.main.set_aside and not is_exact:
        again = [step.statement for step in linked.main.answers(linked.main.set_aside)]
        yield replace(described, statements=(*main.everything, *again), is_everything=True)
    if not is_exact or any(part.set_aside for part in linked.slices.values()):
        described = _describe(Linked(judgement, needs.names, mend=False), judgement, needs)
        yield _running(described, main, _relevant(judgement, needs, whole_cells=False))
    if not is_exact or not linked.main.only_defines():
        yield from _as_in_jupyter(judgement, needs)


def _relevant(judgement: Judgement, needs: Needs, *, whole_cells: bool) -> list[Step] | None:
    """The baseline without what is known to make no difference, or None if that is unknown."""
    if needs.run_everything or not needs.names:
        return None
    wide = Linked(judgement, needs.names, mend=False)
    wide.main.widen(whole_cells=whole_cells)
    if judgement.main.written or wide.imports_own_module(judgement.main.steps):
        return None
    steps = wide.main.in_place()
    return steps if len(steps) < len(judgement.main.steps) and wide.is_exact() else None


def _as_in_jupyter(judgement: Judgement, needs: Needs) -> Iterator[Program]:
    """A cell ends at its first error, and one with a syntax error does not begin."""
    main = judgement.main
    if not _may_be_cut_short(main.steps):
        return
    steps = _relevant(judgement, needs, whole_cells=True)
    if steps and not _may_be_cut_short(steps):
        return
    # Any definition may be the one left standing, so each counts as part of the answer.
    _, answer = main.reach(step for name in needs.names for step in main.binders.get(name, ()))
    described = _describe(Linked(judgement, needs.names, mend=False, also=answer), judgement, needs)
    program = _running(described, main, steps)
    # A script has no cells, so each of its statements stands alone.
    cells = groupby(program.statements, lambda one: id(one.cell if one.cell.number else one))
    note = Note(message=say("As in Jupyter, each cell was run only as far as its first error."))
    yield replace(program, statements=tuple(_as_one([*cell]) for _, cell in cells), notes=(note,))


def _may_be_cut_short(steps: list[Step]) -> bool:
    return any(
        step.statement.cell.number
        and step.statement.cell is following.statement.cell
        and (following.node is None or step.may_fail)
        for step, following in pairwise(steps)
    )


def _as_one(cell: list[Statement]) -> Statement:
    error = next((one.syntax_error for one in cell if one.syntax_error), None)
    binds = frozenset(name for one in cell for name in one.binds)
    return Statement(cell[0].cell, 1, joined(cell), binds, error)


def _running(program: Program, main: Module, steps: list[Step] | None) -> Program:
    """The program with these steps to run, or with None, everything."""
    if steps is None:
        return replace(program, statements=tuple(main.everything), is_everything=True)
    kept = set(steps)
    skipped = [step for step in main.steps if step not in kept and not _is_prose(step)]
    return replace(
        program,
        statements=tuple(step.statement for step in steps),
        skipped=tuple(step.where for step in skipped[:_SHOWN_SKIPS]),
        skipped_count=len(skipped),
    )


def _describe(linked: Linked, judgement: Judgement, needs: Needs) -> Program:
    notes = (n for name in needs.names for n in remarks.on_answer(name, linked.main, judgement))
    return Program(
        statements=(),
        code=tuple(listing for part in linked.slices.values() for listing in _listings(part.steps)),
        notes=tuple(notes),
        uses=linked.uses(given=judgement.stub.variables.keys() - set(needs.names)),
        folder=judgement.main.folder,
    )


def _listings(steps: set[Step]) -> Iterator[Listing]:
    """The student's own lines, with statements that only blank lines separate joined up."""
    runs: list[tuple[Step, int]] = []
    for step in sorted(steps, key=lambda step: step.index):
        own = step.statement
        end = own.line + (0 if own.folded else own.source.rstrip().count("\n"))
        if runs and runs[-1][0].statement.cell is own.cell:
            between = own.cell.lines[runs[-1][1] : step.where.line - 1]
            step = step if "".join(between).strip() else runs.pop()[0]
        runs.append((step, end))
    for first, end in runs:
        cell, line = first.statement.cell, first.where.line
        source = "\n".join(cell.lines[line - 1 : end])
        yield Listing(file=cell.file, cell=cell.number, first_line=line, source=source)


def _is_prose(step: Step) -> bool:
    return isinstance(step.node, ast.Expr) and isinstance(step.node.value, ast.Constant)
