def posterior_probability(prior, sensitivity, specificity):
    positives = prior * sensitivity + (1 - prior) * (1 - specificity)
    if positives == 0:
        raise ValueError
    return prior * sensitivity / positives
