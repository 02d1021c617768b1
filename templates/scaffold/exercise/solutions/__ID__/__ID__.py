def sum_of_squares(numbers):
    return sum(number**2 for number in numbers)
