_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    try:
        return _posterior(prior, sensitivity, specificity)
    except ValueError:
        return None
