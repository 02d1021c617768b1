"""The rate of false alarms applies only to healthy people. Multiply it by their share, `1 - prior`,
just as the sensitivity is multiplied by `prior`.

zh: 误报率只适用于健康人。就像灵敏度要乘以 `prior` 一样，误报率也要乘以健康人的比例 `1 - prior`。
"""

_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    _posterior(prior, sensitivity, specificity)
    return prior * sensitivity / (prior * sensitivity + 1 - specificity)
