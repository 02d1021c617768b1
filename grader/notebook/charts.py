"""What a lesson's figures draw with. Unlike `grader.testing`, this imports no numpy."""

from grader.report.charts import Bars, Line, Points, grid, plot

__all__ = ["Bars", "Line", "Points", "grid", "plot"]
