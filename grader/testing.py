"""What an author's tests and examples import."""

from grader.judge.examples import Example
from grader.judge.watching import watch
from grader.report.charts import Bars, Line, Points, grid, plot

__all__ = ["Bars", "Example", "Line", "Points", "grid", "plot", "watch"]

pytest_plugins = ["grader.judge.plugin"]  # so that a course's pytest.ini names only this module
