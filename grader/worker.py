"""A worker's start. The order matters: the fork servers split off before any secret is read."""

import gc
import os
import sys
from contextlib import closing
from pathlib import Path


def main() -> None:
    gc.disable()  # nothing that is imported is garbage
    from grader.sandbox import scratch, support
    from grader.sandbox.launchers import ForkServers, Spawner

    folder = Path.cwd()
    try:
        with closing(ForkServers() if support.can_fork() else Spawner()) as launcher:
            from grader.engine.serving import serve

            (folder / "scratch").mkdir()
            serve(launcher, folder / "scratch")
    except Exception:
        sys.excepthook(*sys.exc_info())
    else:
        os.chdir(folder.parent)
        scratch.remove(folder)  # the coordinator does so too, unless it was killed
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
