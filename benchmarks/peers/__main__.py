"""Grade the same notebooks on the same checks with each grader, and print the ratios."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from benchmarks.classes import Student, generate
from benchmarks.environments import install, install_fairgrade
from benchmarks.peers.checks import record_checks
from benchmarks.peers.graders import Fairgrade, Grader, Nbgrader, Otter, PrairieLearn
from benchmarks.timing import CORES, Timing, median, print_machine, run, scratch, table, timed

PEERS: dict[str, type[Nbgrader | Otter | PrairieLearn]] = {
    "nbgrader": Nbgrader,
    "otter-grader": Otter,
    "pytest-prairielearn-grader": PrairieLearn,
}
COLUMNS = ("Wall", "CPU", "Wall ratio", "CPU ratio")


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--size", type=click.IntRange(1), default=200, help="Students for Fairgrade.")
@click.option(
    "--peer-size", type=click.IntRange(CORES + 1), default=CORES + 12, help="Students for a peer."
)
@click.option("--repeats", type=click.IntRange(1), default=3, help="Rounds for a class.")
@click.option("--peer", "names", multiple=True, type=click.Choice(PEERS), default=list(PEERS))
@click.option("--no-peers", is_flag=True, help="Time Fairgrade alone.")
def main(size: int, peer_size: int, repeats: int, names: list[str], no_peers: bool) -> None:
    print_machine()
    ours, checks = Fairgrade(install_fairgrade()), record_checks()
    kinds = {} if no_peers else {name: PEERS[name] for name in names}
    peers = {name: kind(install(name, *kind.REQUIREMENTS), checks) for name, kind in kinds.items()}
    print(f"{len(checks)} tests that make {sum(map(len, checks.values()))} calls.")

    row = table("One right notebook, from cold", *COLUMNS)
    local = {name: peer for name, peer in peers.items() if not isinstance(peer, PrairieLearn)}
    with ExitStack() as stack:
        checks_of_one = {
            name: one_file(grader, stack.enter_context(scratch()))
            for name, grader in {"`grade FILE`": ours, **local}.items()
        }
        timings = in_turns(checks_of_one, 3 * repeats)
    for name, timing in timings.items():
        row(name, *compared(timing, timings["`grade FILE`"]))

    row = table("A class, per submission", "Students", *COLUMNS)
    unconfined = Fairgrade(ours.programs, ("--no-sandbox",))
    batches: dict[str, Callable[[], Timing]] = {
        "`grade batch`": lambda: time_class(ours, size) / size,
        "`grade batch --no-sandbox`": lambda: time_class(unconfined, size) / size,
    }
    batches |= {name: partial(time_peer, peer, peer_size) for name, peer in peers.items()}
    timings = in_turns(batches, repeats)
    base, bare, *_ = timings.values()
    for name, timing in timings.items():
        row(name, peer_size if name in peers else size, *compared(timing, base))
    print(f"\nConfinement adds {base.wall / bare.wall - 1:.0%}. All verdicts were as intended.")


def in_turns(contenders: Mapping[str, Callable[[], Timing]], rounds: int) -> dict[str, Timing]:
    """A shared machine's speed drifts, and would favour whoever ran in its good minutes."""
    results = [{name: time() for name, time in contenders.items()} for _ in range(rounds)]
    return {name: median(result[name] for result in results) for name in contenders}


def compared(timing: Timing, base: Timing) -> list[str]:
    return [*timing.cells(), f"{timing.wall / base.wall:.1f}", f"{timing.cpu / base.cpu:.1f}"]


def one_file(grader: Fairgrade | Nbgrader | Otter, folder: Path) -> Callable[[], Timing]:
    command, success = grader.self_check(next(generate(1, right_share=1)), folder)
    if success not in (output := run(command, folder)):
        raise click.ClickException(f"{command[0]} rejects a right notebook:\n{output}")
    return partial(timed, command, cwd=folder)


def time_peer(peer: Grader, size: int) -> Timing:
    start_up = min(time_class(peer, CORES) for _ in range(2))  # the first run fills caches
    return (time_class(peer, size) - start_up) / (size - CORES)


def time_class(grader: Grader, size: int) -> Timing:
    students = list(generate(size))
    with scratch() as folder:
        timing, failures = grader.grade(students, folder)
    intended = {(each.id, name) for each in students for name in each.right if not each.right[name]}
    excused = set() if isinstance(grader, Fairgrade) else knock_on_failures(students)
    if disputed := (failures - excused) ^ (intended - excused):
        raise click.ClickException(f"{type(grader).__name__} misjudges {sorted(disputed)}")
    return timing


def knock_on_failures(students: list[Student]) -> set[tuple[str, str]]:
    """A right `cal_cost` that calls a wrong `get_predict`, which Fairgrade alone makes up for."""
    return {
        (each.id, "exercise2")
        for each in students
        if each.right["exercise2"]
        and not each.right["exercise1"]
        and "get_predict" in each.answers["exercise2"]
    }


if __name__ == "__main__":
    main()
