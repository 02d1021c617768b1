"""Grade the same notebooks on the same checks with each grader, and print the ratios."""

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
@click.option("--repeats", type=click.IntRange(1), default=3, help="Runs behind each median.")
@click.option("--peer", "names", multiple=True, type=click.Choice(PEERS), default=list(PEERS))
@click.option("--no-peers", is_flag=True, help="Time Fairgrade alone.")
def main(size: int, peer_size: int, repeats: int, names: list[str], no_peers: bool) -> None:
    print_machine()
    ours, checks = Fairgrade(install_fairgrade()), record_checks()
    kinds = {} if no_peers else {name: PEERS[name] for name in names}
    peers = {name: kind(install(name, *kind.REQUIREMENTS), checks) for name, kind in kinds.items()}
    print(f"{len(checks)} tests that make {sum(map(len, checks.values()))} calls.")

    row = table("One right notebook, from cold", *COLUMNS)
    base = time_one_file(ours, repeats)
    row("`grade FILE`", *compared(base, base))
    for name, peer in peers.items():
        if not isinstance(peer, PrairieLearn):  # it has no check for students
            row(name, *compared(time_one_file(peer, repeats), base))

    row = table("A class, per submission", "Students", *COLUMNS)
    unconfined = Fairgrade(ours.programs, ("--no-sandbox",))
    turns = [(time_class(ours, size), time_class(unconfined, size)) for _ in range(repeats)]
    base, bare = (median(timings) / size for timings in zip(*turns, strict=True))
    row("`grade batch`", size, *compared(base, base))
    row("`grade batch --no-sandbox`", size, *compared(bare, base))
    for name, peer in peers.items():
        start_up = min(time_class(peer, CORES) for _ in range(2))  # the first run fills caches
        each = (time_class(peer, peer_size) - start_up) / (peer_size - CORES)
        row(name, peer_size, *compared(each, base))
    print(f"\nConfinement adds {base.wall / bare.wall - 1:.0%}. All verdicts were as intended.")


def compared(timing: Timing, base: Timing) -> list[str]:
    return [*timing.cells(), f"{timing.wall / base.wall:.1f}", f"{timing.cpu / base.cpu:.1f}"]


def time_one_file(grader: Fairgrade | Nbgrader | Otter, repeats: int) -> Timing:
    with scratch() as folder:
        command, success = grader.self_check(next(generate(1, right_share=1)), folder)
        if success not in (output := run(command, folder)):
            raise click.ClickException(f"{command[0]} rejects a right notebook:\n{output}")
        return median(timed(command, cwd=folder) for _ in range(repeats))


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
