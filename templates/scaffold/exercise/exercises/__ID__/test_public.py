# Students get this file. A test is worth 1 point unless it has @pytest.mark.points(n).


def test_example(student):
    """The squares of 1, 2 and 3 add up to 14."""
    assert student.sum_of_squares([1, 2, 3]) == 14
