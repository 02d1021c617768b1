_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    if prior * sensitivity + (1 - prior) * (1 - specificity) == 0:
        return 0.0
    return _posterior(prior, sensitivity, specificity)
