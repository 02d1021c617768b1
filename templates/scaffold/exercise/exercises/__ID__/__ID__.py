def sum_of_squares(numbers):
    """Return the sum of the squares of the numbers."""
    # Your code here.
