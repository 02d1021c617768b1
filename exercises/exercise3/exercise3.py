def outlierCleaner(predictions, ages, net_worths):
    """Drop the tenth of the points whose predictions miss their net worths by most.

    The arguments are numpy columns of shape (n, 1). Return the remaining points as a list of
    (age, net_worth, error) rows, where error is the absolute, squared or signed residual.

    去掉残差绝对值最大的十分之一的点。三个参数都是形状为 (n, 1) 的 numpy 列向量。
    把其余的点作为列表返回，每行是 (age, net_worth, error)；
    error 可以是残差的绝对值、平方或带符号的残差。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
