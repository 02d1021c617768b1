def posterior_probability(prior, sensitivity, specificity):
    if not all(0 <= value <= 1 for value in (prior, sensitivity, specificity)):
        raise ValueError("A probability lies between 0 and 1.")
    true_alarms = prior * sensitivity
    false_alarms = (1 - prior) * (1 - specificity)
    if true_alarms + false_alarms == 0:
        raise ValueError("This test can never be positive.")
    return true_alarms / (true_alarms + false_alarms)
