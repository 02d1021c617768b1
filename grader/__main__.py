"""Where the `grade` command starts."""

import gc
import sys
from contextlib import suppress


def main() -> None:
    gc.set_threshold(50_000)  # importing makes many objects, and hardly any garbage
    arguments = sys.argv[1:]
    if any(word.endswith((".py", ".ipynb")) for word in arguments) and "submit" not in arguments:
        from grader import ignition

        with suppress(OSError):  # the engine will meet it again, and report it
            ignition.start_early()
    try:
        from grader.cli import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # spares Python a last search for garbage


if __name__ == "__main__":
    main()
