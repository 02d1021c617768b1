"""Making inputs for `outlierCleaner`, and reading its result in every form that is allowed."""

from contextlib import suppress

import numpy as np

from exercises.checks import plain


def columns(ages, residuals):
    """The three arguments, for people whose net worths lie `residuals` above a line."""
    ages = np.reshape(ages, (-1, 1))
    predictions = 6.0 * ages + 50
    return predictions, ages, predictions + np.reshape(residuals, (-1, 1))


def rows_of(result):
    """The result as sorted rows of three floats."""
    with suppress(TypeError, ValueError):  # the quick way, for rows whose fields are all alike
        table = np.array(result)
        if table.dtype == float and table.shape[1:] in ((3,), (3, 1)):
            return sorted(table.reshape(-1, 3).tolist())
    result = plain(result)
    assert hasattr(result, "__iter__"), "Return a list of rows. 请返回由各行组成的列表。"
    rows = [[_number(field) for field in row] for row in map(plain, result)]
    assert all(len(row) == 3 for row in rows), "A row needs three values. 每行应有三个值。"
    return sorted(rows)


def points_of(rows):
    return [(round(age, 3), round(net_worth, 3)) for age, net_worth, _ in rows]


def errors_are_residuals(rows, arguments):
    """Whether the rows are given points, each with its own residual, all of one kind."""
    predictions, ages, net_worths = arguments
    given = np.hstack([ages, net_worths, net_worths - predictions]).tolist()
    residual_at = dict(zip(points_of(given), (row[2] for row in given), strict=True))
    signed = np.array([residual_at.get(point, np.nan) for point in points_of(rows)])
    errors = [row[2] for row in rows]
    kinds = (abs(signed), signed**2, signed, -signed)
    return bool(rows) and any(np.allclose(errors, kind, rtol=1e-6, atol=1e-6) for kind in kinds)


def _number(field):
    while isinstance(field, list) and len(field) == 1:
        field = field[0]
    assert isinstance(field, int | float), "A row holds only numbers. 每行只能包含数。"
    return float(field)
