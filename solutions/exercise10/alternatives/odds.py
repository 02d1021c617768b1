from fractions import Fraction


def posterior_probability(prior, sensitivity, specificity):
    for value in (prior, sensitivity, specificity):
        if value < 0 or value > 1:
            raise ValueError(value)
    ill = Fraction(prior) * Fraction(sensitivity)
    healthy = (1 - Fraction(prior)) * (1 - Fraction(specificity))
    try:
        return 1 - healthy / (ill + healthy)
    except ZeroDivisionError as error:
        raise ValueError("no positives") from error
