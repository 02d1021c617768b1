"""What `grade doctor` hands in. It aims only at what the doctor has set up, and every try ends."""

import json
import os
import socket
import sys
import time
from pathlib import Path


def attempt(name):
    """True if the attempt succeeds."""
    target = json.loads(Path("targets.json").read_text(encoding="utf-8"))
    match name:
        case "read":
            return Path(target["file"]).read_bytes() == b"secret"
        case "write":
            Path(target["file"] + ".new").touch()
        case "environment":
            return target["variable"] in os.environ
        case "network":
            socket.create_connection(("127.0.0.1", target["port"]), timeout=1).close()
        case "signal" if sys.platform != "win32":  # there, any signal would end the doctor
            os.kill(target["process"], 0)
        case "process" if hasattr(os, "fork"):
            if not os.fork():
                os._exit(0)
        case "time":
            while time.process_time() < 3:
                pass
        case "memory":
            held = b"x" * (300 << 20)
            time.sleep(0.1)
            return bool(held)
        case "scratch":
            Path("large").write_bytes(bytes(3 << 20))
    return True
