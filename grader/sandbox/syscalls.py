"""Which system calls student code can make. Any other fails with ENOSYS.

This closes what Landlock leaves open, at every version from 1 on: new processes, sockets,
signals to others, truncation, and changes to a file's mode, owner or times.
"""

import errno
import fcntl
import os
import signal
import socket
import termios
from contextlib import suppress

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, LT, MASKED_EQ, NE, Arg

OWN_PID = 0x7A5B3C1D  # stands in the program until each child puts its own id there

_FREE = {
    "memory": "brk mmap munmap mremap mprotect madvise mbind get_mempolicy",
    "open files": "read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 "
    "ftruncate getdents64 sendfile pipe pipe2",
    "paths, which Landlock checks": "mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2",
    "looking around": "stat lstat fstat newfstatat statx access faccessat faccessat2 readlink "
    "readlinkat getcwd chdir fchdir umask",
    "threads": "futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity exit",
    "its own signals": "rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer "
    "getitimer pause restart_syscall",
    "waiting": "nanosleep clock_nanosleep poll ppoll select pselect6 epoll_create1 epoll_ctl "
    "epoll_wait epoll_pwait eventfd2",
    "asyncio's socket pair": "sendto recvfrom getsockname getpeername",
    "facts about itself": "getpid gettid getuid geteuid getgid getegid getrusage times uname "
    "sysinfo getcpu getrandom clock_gettime clock_getres gettimeofday time exit_group",
}
_CLONE_THREAD = 0x10000


def compile_filter() -> bytes:
    program = pyseccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    # The kernel tries a new filter on every call number, which a search tree makes quick.
    with suppress(OSError):  # before libseccomp 2.5
        program.set_attr(pyseccomp.Attr.CTL_OPTIMIZE, 2)

    def allow(names: str, *conditions: Arg, action: int = ALLOW) -> None:
        for name in names.split():
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) != -1:  # new to libseccomp
                program.add_rule(action, name, *conditions)

    for names in _FREE.values():
        allow(names)
    # Copying a file tries these, so they report success while doing nothing. Setting the time to
    # "now" must still fail, or `Path.touch` would not go on to create its file.
    allow("chmod fchmod fchmodat", action=ERRNO(0))
    allow("utimensat", Arg(2, NE, 0), action=ERRNO(0))
    # Waiting for the disk counts against no limit, so nothing may ask to wait for it.
    allow("fsync fdatasync msync fadvise64", action=ERRNO(0))
    allow("fcntl", Arg(1, EQ, fcntl.F_SETFL), Arg(2, MASKED_EQ, os.O_DIRECT, 0))
    allow("listxattr llistxattr flistxattr", action=ERRNO(errno.ENOTSUP))
    allow("clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    # Not SIGKILL or SIGSTOP, so that being killed always means that someone else did it.
    for name, position in (("kill", 1), ("tgkill", 2)):
        allow(name, Arg(0, EQ, OWN_PID), Arg(position, LT, signal.SIGKILL))
        for number in (signal.SIGUSR1, signal.SIGSEGV, signal.SIGALRM, signal.SIGTERM):
            allow(name, Arg(0, EQ, OWN_PID), Arg(position, EQ, number))
    allow("prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))  # to read its own limits
    # A datagram socket could send to any address.
    allow("socketpair", Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, socket.SOCK_STREAM))
    # Before version 3, Landlock lets an open that does not ask to write truncate the file.
    for mode in (os.O_RDONLY, os.O_WRONLY, os.O_RDWR):
        mask = os.O_ACCMODE | os.O_SYNC | os.O_DIRECT | (os.O_TRUNC if mode == os.O_RDONLY else 0)
        allow("open", Arg(1, MASKED_EQ, mask, mode))
        allow("openat", Arg(2, MASKED_EQ, mask, mode))
    # Not F_SETOWN, which aims signals at another process.
    for command in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "GETLK", "SETLK"):
        allow("fcntl", Arg(1, EQ, getattr(fcntl, f"F_{command}")))
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", Arg(1, EQ, request))

    with os.fdopen(os.memfd_create("filter"), "w+b") as file:
        program.export_bpf(file)
        file.seek(0)
        return file.read()
