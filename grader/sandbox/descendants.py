"""Ending whatever a process has started."""

from contextlib import suppress


def kill_descendants(pid: int) -> None:
    import psutil  # the coordinator seldom needs it

    with suppress(psutil.NoSuchProcess):
        for process in reversed(psutil.Process(pid).children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                process.kill()
