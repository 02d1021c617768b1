"""Sensitivity and specificity have changed places. Sensitivity describes the test on the ill, and
specificity describes it on the healthy.

zh: 灵敏度和特异度弄反了。灵敏度描述检测在患者身上的表现，特异度描述它在健康人身上的表现。
"""

_posterior = posterior_probability


def posterior_probability(prior, sensitivity, specificity):
    return _posterior(prior, specificity, sensitivity)
