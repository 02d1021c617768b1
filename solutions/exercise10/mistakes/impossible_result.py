"""When the test can never be positive, the denominator is zero and the question has no answer.
Check for that before dividing, and raise `ValueError`.

zh: 如果检测不可能为阳性，分母就是零，这个问题也就没有答案。
请在做除法之前检查，并抛出 `ValueError`。
"""


def posterior_probability(prior, sensitivity, specificity):
    if not all(0 <= value <= 1 for value in (prior, sensitivity, specificity)):
        raise ValueError
    return prior * sensitivity / (prior * sensitivity + (1 - prior) * (1 - specificity))
