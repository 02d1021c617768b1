"""Fairgrade beside nbgrader, otter-grader and pytest-prairielearn-grader."""
