"""Locks a Linux child in, with no root, namespace or container.

The rules are prepared once, in the fork server, and each child applies them to itself before it
is given any student code. Importing this module fails where the libraries are missing.
"""

import ctypes
import os
import re
import signal
import struct
from collections.abc import Iterable
from pathlib import Path

import py_landlock

from grader.sandbox import landlock, syscalls

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _capget, _capset = _libc.prctl, _libc.capget, _libc.capset
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_void_p] * 4]  # each takes a number or bytes


class Confinement:
    def __init__(self, scratch: Path, secrets: Iterable[Path]) -> None:
        self.ruleset = landlock.build_ruleset(scratch, secrets)
        code = syscalls.compile_filter()
        self.filter = ctypes.create_string_buffer(code)
        self.program = struct.pack("HP", len(code) // 8, ctypes.addressof(self.filter))
        own_pid = re.escape(struct.pack("I", syscalls.OWN_PID))
        self.pid_offsets = [found.start() for found in re.finditer(own_pid, code)]
        self.header = struct.pack("Ii", _CAPABILITY_VERSION, 0)
        held = ctypes.create_string_buffer(24)
        _check(_capget(self.header, held))
        # Root may need this one to reach a Python in another user's folder. Landlock still rules.
        kept = struct.unpack_from("I", held)[0] & _CAP_DAC_READ_SEARCH
        self.capabilities = struct.pack("6I", kept, kept, 0, 0, 0, 0)

    def __call__(self) -> None:
        _check(_capset(self.header, self.capabilities))
        _check(_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        _check(_prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        self.restrict_files()
        os.close(self.ruleset)
        self.restrict_syscalls()

    def restrict_files(self) -> None:
        py_landlock.restrict_self(self.ruleset, None)

    def restrict_syscalls(self) -> None:
        for offset in self.pid_offsets:
            struct.pack_into("I", self.filter, offset, os.getpid())
        _check(_prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, self.program, 0, 0))


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
