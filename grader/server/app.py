"""Every route, with who may use it, and the server that runs them."""

import signal
import socket
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route

from grader.client.protocol import API, SIGN_IN
from grader.server.accounts import Role
from grader.server.gate import Door, Gate
from grader.server.pages import (
    api,
    attempts,
    entrance,
    exports,
    instructor,
    marking,
    quizzes,
    student,
)
from grader.server.site import Site

STUDENT, INSTRUCTOR, BOTH = (Role.STUDENT,), (Role.INSTRUCTOR,), tuple(Role)
NAME = "{assignment:path}"

DOORS = (
    Door("GET", SIGN_IN, None, entrance.sign_in_page),
    Door("POST", SIGN_IN, None, entrance.sign_in),
    Door("POST", "/signout", BOTH, entrance.sign_out),
    Door("GET", "/", BOTH, entrance.home),
    Door("GET", f"/assignments/{NAME}", STUDENT, student.assignment),
    Door("POST", f"/assignments/{NAME}", STUDENT, student.upload, takes_files=True),
    Door("GET", f"/starters/{NAME}", BOTH, student.starter),
    Door("GET", f"/quizzes/{{quiz}}/{NAME}", STUDENT, quizzes.show),
    Door("POST", f"/quizzes/{{quiz}}/{NAME}", STUDENT, quizzes.answer),
    Door("GET", "/attempts/{attempt}", BOTH, attempts.report),
    Door("GET", "/attempts/{attempt}/file", BOTH, attempts.file),
    Door("GET", "/attempts/{attempt}/view", INSTRUCTOR, attempts.view),
    Door("POST", f"{API}/attempts", STUDENT, api.upload, takes_files=True),
    Door("GET", f"{API}/attempts/{{attempt}}", STUDENT, api.result),
    Door("GET", f"/class/{NAME}", INSTRUCTOR, instructor.class_report),
    Door("GET", f"/students/{NAME}", INSTRUCTOR, instructor.student),
    Door("POST", f"/students/{NAME}", INSTRUCTOR, instructor.decide),
    Door("GET", f"/marking/{NAME}", INSTRUCTOR, marking.show),
    Door("POST", f"/marking/{NAME}", INSTRUCTOR, marking.mark),
    Door("GET", f"/exports/{NAME}", INSTRUCTOR, exports.show),
    Door("POST", f"/exports/{NAME}", INSTRUCTOR, exports.export, takes_files=True),
    Door("POST", f"/releases/{NAME}", INSTRUCTOR, instructor.release),
    Door("POST", "/regrade", INSTRUCTOR, instructor.regrade),
    Door("GET", "/{elsewhere:path}", None, entrance.nowhere),
)


def serve(site: Site, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM."""
    gate = Gate(site)
    routes = [Route(d.path, partial(gate.answer, d), methods=[d.method]) for d in DOORS]
    config = uvicorn.Config(
        Starlette(routes=routes),
        log_level="warning",
        access_log=False,
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=12,
    )
    server = uvicorn.Server(config)
    # The signal may come before uvicorn listens for it, and uvicorn raises it again once it has
    # stopped, when the workers must still be ended.
    signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
    server.run([listener])
