"""This is the probability of being ill and testing positive. The test is already known to be
positive, so divide by the probability of any positive result, true or false.

zh: 你算的是“患病且检测为阳性”的概率。既然已知结果为阳性，就还要除以出现阳性（无论真假）的总概率。
"""

_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    _posterior(prior, sensitivity, specificity)
    return prior * sensitivity
