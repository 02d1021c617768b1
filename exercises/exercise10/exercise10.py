def posterior_probability(prior, sensitivity, specificity):
    """Return the probability of being ill after a positive test.

    prior is P(ill), sensitivity is P(positive | ill) and specificity is P(negative | healthy).
    Raise ValueError if an argument is outside 0 to 1, or if a positive result is impossible.

    返回检测为阳性后患病的概率。
    prior 是 P(患病)，sensitivity 是 P(阳性 | 患病)，specificity 是 P(阴性 | 健康)。
    如果某个参数不在 0 到 1 之间，或者阳性结果不可能出现，请抛出 ValueError。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
