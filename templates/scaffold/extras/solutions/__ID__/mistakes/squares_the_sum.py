"""The numbers are added up and then squared. Square each number first."""


def sum_of_squares(numbers):
    return sum(numbers) ** 2
