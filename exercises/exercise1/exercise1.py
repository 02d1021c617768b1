def get_predict(x, theta0, theta1):
    """Return the height at x of the line with intercept theta0 and slope theta1.

    x is a number or a numpy array. get_predict(1000, 10, 0.3) is 310.0.

    返回截距为 theta0、斜率为 theta1 的直线在 x 处的值。x 是一个数或 numpy 数组。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
