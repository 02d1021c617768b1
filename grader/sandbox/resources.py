"""Limits that the kernel enforces on this process. Windows has none."""

import os
import resource

MAX_OPEN_FILES = 256


def limit_files(largest: int) -> None:
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_FSIZE, largest)
    _lower(resource.RLIMIT_NOFILE, MAX_OPEN_FILES)


def limit_memory(more: int) -> None:
    """On top of what is mapped already, so that preloaded libraries take none of it. Linux only."""
    statm = os.open("/proc/self/statm", os.O_RDONLY)
    mapped = int(os.read(statm, 100).split()[0]) * resource.getpagesize()
    os.close(statm)
    _lower(resource.RLIMIT_AS, mapped + more)


def _lower(kind: int, limit: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    allowed = limit if ceiling == resource.RLIM_INFINITY else min(limit, ceiling)
    resource.setrlimit(kind, (allowed, allowed))
