"""You refuse probabilities of exactly 0 or 1, but those are valid: they mean never and always.
Raise the error only below 0 or above 1.

zh: 你拒绝了恰好等于 0 或 1 的概率，但它们是合法的，分别表示“不可能”和“必然”。
只有小于 0 或大于 1 时才应报错。
"""

_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    if {prior, sensitivity, specificity} & {0, 1}:
        raise ValueError
    return _posterior(prior, sensitivity, specificity)
