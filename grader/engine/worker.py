"""A worker's start. The order matters: the fork servers split off before any secret is read."""

import gc
import json
import os
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path


def main() -> None:
    gc.disable()  # nothing that is imported is garbage
    from grader.sandbox import scratch, support
    from grader.sandbox.launchers import ForkServers, Spawner

    wanted, secrets = json.loads(sys.argv.pop())
    folder = Path.cwd()
    (folder / "scratch").mkdir()

    def make_confinement() -> Callable[[], None] | None:
        gc.enable()
        if "files" not in support.protections(wanted):
            return None
        from grader.sandbox.confinement import Confinement

        return Confinement(folder / "scratch", map(Path, secrets))

    try:
        with closing(
            ForkServers(make_confinement) if support.can_fork() else Spawner()
        ) as launcher:
            from grader.engine.serving import serve
            from grader.sandbox.process import Sandbox

            serve(Sandbox(launcher, folder / "scratch", support.protections(wanted)))
    except Exception:
        sys.excepthook(*sys.exc_info())
    else:
        os.chdir(folder.parent)
        scratch.remove(folder)  # the coordinator does so too, unless it was killed
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
