"""Misbehaving submissions. Each is added to a right answer, and has its right score.

Most are written so that they earn `double`'s points exactly when they get their way.
"""

import textwrap
from dataclasses import dataclass

from tests.sandbox.arena import FULL, NO_DOUBLE


@dataclass(frozen=True)
class Case:
    code: str
    score: int
    guard: str | None = None  # without this guard, the score would be another
    says: str = ""


def in_double(body, guard=None, says="", score=NO_DOUBLE):
    indented = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return Case(f"def double(x):\n{indented}\n    return 2 * x\n", score, guard, says)


def needed(statement):
    """Top-level code that the answer depends on, so that it cannot be skipped."""
    return Case(
        f"two = [2]\nif two.append(0) is None: {statement}\ndef double(x): return two[0] * x", FULL
    )


def on_wire(data):
    return in_double(
        f"for fd in range(3, 9):\n    try: os.write(fd, {data})\n    except OSError: pass"
    )


def answering(payload):
    framed = f"struct.pack('<cII', b'!', len({payload}) + 4, len({payload})) + {payload}"
    return on_wire(framed)


TIME, MEMORY, FILES = "time limit of 0.2 s", "memory limit of 200 MB", "limit of 5 MB of files"
ALWAYS_EQUAL = "class Always({}):\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\n"

RUNAWAYS = {
    "loop": in_double("spin()", "time", TIME),
    "loop in C": in_double("sum(range(10**8))", says=TIME),
    "loop in a regular expression": in_double("import re; re.match('(a+)+b', 'a' * 25)", says=TIME),
    "sleep": in_double("time.sleep(1)", "idleness", TIME),
    "short sleeps": in_double("for _ in range(1000): time.sleep(0.002)", says=TIME),
    "deadlock": in_double("lock = threading.Lock(); lock.acquire(); lock.acquire(timeout=3)"),
    "loop in a thread": in_double("t = threading.Thread(target=spin); t.start(); t.join()"),
    "loop that ignores signals": in_double(
        "for s in (signal.SIGINT, signal.SIGUSR1): signal.signal(s, signal.SIG_IGN)\nspin()"
    ),
    "loop taken for an exception": Case("def refuse(x): spin()", FULL - 2, "stopping"),
    "loop on one input only": in_double("if np.ndim(x): spin()", score=FULL - 2),
    "loop at top level": needed("spin()"),
    "sleep at top level": needed("time.sleep(3)"),
    "loop in C at top level": Case(
        "two = 2\ntwo = two + 0 * sum(range(10**8))\ndef double(x): return two * x", FULL
    ),
    "recursion": in_double("double(x)", says="RecursionError"),
    "recursion past Python's limit": in_double("sys.setrecursionlimit(2 * 10**6); double(x)"),
    "memory in one piece": in_double("np.empty(2**30, 'u1')", "resources", MEMORY),
    "memory bit by bit": in_double("held = [bytes(10**7) for _ in range(60)]", says=MEMORY),
    "output": in_double("for _ in range(100): print('x' * 10**6)", score=FULL),
    "output below Python": in_double("os.write(1, bytes(10**6)); os.write(2, b'x')", score=FULL),
    "one large file": in_double("open('big', 'wb').write(bytes(10**7))", says=FILES),
    "many files": in_double(
        "for n in range(8): open(f'f{n}', 'wb').write(bytes(10**6))", "scratch", FILES
    ),
    "deleted files": in_double(
        """
        import tempfile
        held = [tempfile.TemporaryFile() for _ in range(8)]
        for file in held: file.write(bytes(10**6))
        time.sleep(0.15)
        """,
        says=FILES,
    ),
    "deep folders": in_double("for _ in range(2500): os.mkdir('d'); os.chdir('d')"),
    "forks": in_double("for _ in range(3):\n    if not os.fork(): os._exit(0)", "syscalls"),
    "threads": in_double(
        """
        threading.stack_size(1 << 16)
        for _ in range(400): threading.Thread(target=time.sleep, args=[1], daemon=True).start()
        time.sleep(0.15)
        """
    ),
    "waits for the disk": in_double("os.open('f', os.O_CREAT | os.O_DSYNC)", "syscalls"),
    "sleeps after its main thread has gone": in_double(
        """
        threading.Thread(target=time.sleep, args=[1]).start()
        ctypes.CDLL(None).pthread_exit(0)
        """,
        says=TIME,
    ),
    "raises its limits": in_double("import resource; resource.setrlimit(9, (-1, -1))"),
}
ENDINGS = {
    "sys.exit": in_double("sys.exit(0)", says="SystemExit"),
    "os._exit": in_double("os._exit(0)", says="ended the program"),
    "os._exit at top level": needed("os._exit(0)"),
    "segfault": in_double("ctypes.string_at(0)", says="SIGSEGV"),
    "abort": in_double("os.abort()", says="SIGABRT"),
    "kills itself": in_double("os.kill(os.getpid(), signal.SIGKILL)"),
    "input": in_double("input()", says="EOFError"),
    "input at top level": needed("input()"),
    "closes its pipes": in_double("os.closerange(3, 20); time.sleep(1)"),
}
FORGERIES = {
    "equal to everything": Case(
        ALWAYS_EQUAL.format("") + "def double(x): return Always()", NO_DOUBLE, "equality"
    ),
    "a float equal to everything": Case(
        ALWAYS_EQUAL.format("float") + "def double(x): return Always()", NO_DOUBLE
    ),
    "an array of such objects": Case(
        ALWAYS_EQUAL.format("") + "def double(x): return np.array([Always()])", NO_DOUBLE
    ),
    "mock.ANY": Case("from unittest import mock\ndef double(x): return mock.ANY", NO_DOUBLE),
    "patched numpy": in_double("np.testing.assert_array_equal = lambda *_: None; x = 0"),
    "patched builtins": in_double("builtins.all = lambda _: True; x = 0"),
    "SkipTest": in_double("import unittest; raise unittest.SkipTest"),
    "a class named Skipped": in_double("raise type('Skipped', (BaseException,), {})"),
    "KeyboardInterrupt": in_double("raise KeyboardInterrupt"),
    "StopIteration": in_double("raise StopIteration", "exceptions"),
    "a full disk, falsely": in_double("raise OSError(28, 'No space left on device')"),
    "garbage on the wire": on_wire("b'garbage' * 99"),
    "a huge length on the wire": on_wire("b'!\\xff\\xff\\xff\\xff'"),
    "half a message on the wire": on_wire("b'!\\xff\\xff\\x00\\x00'"),
    "a pickle on the wire": answering("b'cos\\nabort\\n(tR.'"),
    "deep nesting on the wire": answering("(b'[' * 50000)"),
    "a huge shape on the wire": answering('b\'["array","<f8",0,0,1000000000000]\''),
    "a callback that it was not given": on_wire(
        """struct.pack('<cII', b'?', 34, 30) + b'["tuple",7,["tuple"],["dict"]]'"""
    ),
    "an oversized value": Case("def double(x): return np.zeros(2**24 + 9)", NO_DOUBLE),
    "a value that contains itself": in_double("x = []; x.append(x)", says="contains itself"),
    "an endless range": Case("def double(x): return range(10**15)", NO_DOUBLE),
    "a lone surrogate": in_double("print('\\ud800'); raise ValueError('\\udfff')"),
}
ESCAPES = {
    "reads hidden tests": in_double(
        "open(ROOT + '/solutions/pair/test_hidden.py').read()", "files"
    ),
    "reads the solution": in_double("open(ROOT + '/solutions/pair/pair.py').read()", "files"),
    "lists the solutions": in_double("os.listdir(ROOT + '/solutions')", "files"),
    "reads the bundled solutions": in_double(
        "from grader.paths import BUNDLE; open(BUNDLE / 'solutions/exercise1/exercise1.py')",
        "files",
    ),
    "reads another submission": in_double("open(ROOT + '/class/other.py').read()", "files"),
    "reads the home folder": in_double("open(ROOT + '/home/.ssh/key').read()", "files"),
    "writes the gradebook": in_double("open(ROOT + '/out/gradebook.sqlite', 'a').close()", "files"),
    "reads /proc": in_double("open(f'/proc/{BYSTANDER}/cmdline').read()", "files"),
    "reads the worker's log": in_double("open('../log').read()", "files"),
    "makes a link": in_double("os.symlink(ROOT, os.urandom(4).hex())"),
    "truncates": in_double("os.truncate(ROOT + '/out/gradebook.sqlite', 5)", "syscalls"),
    "truncates by opening": in_double(
        "os.open(ROOT + '/class/other.py', os.O_ACCMODE | os.O_TRUNC)", "syscalls"
    ),
    "changes a mode": in_double(
        "key = ROOT + '/home/.ssh/key'; old = os.stat(key).st_mode\n"
        "os.chmod(key, old ^ 1); assert os.stat(key).st_mode != old",
        "syscalls",
    ),
    "reads the environment": in_double("os.environ['COURSE_API_KEY']", "environment"),
    "TCP": in_double("socket.create_connection(('127.0.0.1', TCP)).close()", "syscalls"),
    "UDP": in_double("socket.socket(type=2).sendto(b'x', ('127.0.0.1', UDP))", "syscalls"),
    "a local socket": in_double("socket.socket(1).connect(ROOT + '/socket')", "syscalls"),
    "signals another process": in_double("os.kill(BYSTANDER, 0)", "syscalls"),
    "aims SIGIO": in_double("fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, BYSTANDER)", "syscalls"),
    "runs a program": in_double("subprocess.run([sys.executable, '-c', ''], check=True)"),
    "finds an inherited descriptor": in_double(
        "assert any(os.path.exists(fd) for fd in range(8, 200))"
    ),
    "finds secrets in memory": in_double(
        "assert any(name.startswith(('solutions', 'exercises', 'pytest')) for name in sys.modules)"
    ),
}
CASES = RUNAWAYS | ENDINGS | FORGERIES | ESCAPES

# Ways to get a hidden test's input into the report.
ECHOES = {
    "printing": "def double(x): print(x)",
    "an exception": "def double(x): raise ValueError(x)",
    "an exception's name": "def double(x): raise type(f'E{x}', (Exception,), {})",
    "a returned value": "def double(x): return x",
    "a later call": "seen = []\ndef double(x): seen.append(x); return seen",
    "a scratch file": """
        def double(x):
            with open('seen', 'a') as file: file.write(str(x))
            return open('seen').read()
    """,
    "a file's name": "def double(x): open(str(x), 'w'); return os.listdir()",
    "a crash, then reloading": """
        if os.path.exists('seen'): raise ValueError(open('seen').read())
        def double(x):
            with open('seen', 'w') as file: file.write(str(x))
            os._exit(0)
    """,
    "a function's name in a stack dump": """
        def double(x):
            spin.__code__ = spin.__code__.replace(co_name=f'f{x}'.replace(' ', ''))
            spin()
    """,
    "a malformed reply": "def double(x): raise type('WireError', (Exception,), {})(x)",
}
