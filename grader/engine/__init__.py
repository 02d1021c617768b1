"""Grades submissions on warm workers.

coordinator -- worker: has pytest, the suites and the solutions
                 |-- judge: forked for one submission, then thrown away
                 '-- fork servers: split off before the worker reads any secret
                       '-- student child: forked for one exercise, and confined
"""

from grader.engine.job import Job
from grader.engine.pool import Engine
from grader.judge.depth import Depth

__all__ = ["Depth", "Engine", "Job"]
