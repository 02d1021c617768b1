import numpy as np

from exercises.checks import plain


def cost_over(student, houses, theta0, theta1):
    """What the student's `cal_cost` returns when `data` holds `houses`."""
    student.data = np.array(houses, dtype=float)
    try:
        return plain(student.cal_cost(theta0, theta1))
    except ValueError:
        pass
    # A student who keeps `data` as a list may write `if not data`, which an array refuses.
    student.data = [tuple(row) for row in plain(houses)]
    return plain(student.cal_cost(theta0, theta1))
