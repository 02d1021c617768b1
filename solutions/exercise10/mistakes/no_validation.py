"""The formula is right, but impossible arguments do not raise `ValueError`. A probability of 90 is
probably a percentage, and an error helps the caller more than a meaningless number.

zh: 公式是对的，但不合法的参数没有引发 `ValueError`。值为 90 的“概率”多半是百分数；
对调用者来说，报错比得到一个毫无意义的数更有帮助。
"""


def posterior_probability(prior, sensitivity, specificity):
    return prior * sensitivity / (prior * sensitivity + (1 - prior) * (1 - specificity))
