"""You use the specificity as the rate of false alarms. It is the share of healthy people who test
negative, so the share who test positive is `1 - specificity`.

zh: 你把特异度当成了误报率。特异度是健康人中检测为阴性的比例，
所以健康人中检测为阳性的比例是 `1 - specificity`。
"""

_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    return _posterior(prior, sensitivity, 1 - specificity)
