import numpy as np

data = np.array([(2104, 460), (1416, 232), (1534, 315), (852, 178)], dtype=float)


def cal_cost(theta0, theta1):
    """Return the sum of squared errors over the m rows of data, over 2m, to two decimal places.

    Each row is (area, price). Read data on every call: the tests replace it. You may call
    get_predict from exercise 1. cal_cost(10, 0.3) is 13215.26.

    对 data 的 m 行 (面积, 价格) 求误差平方和，除以 2m，保留两位小数后返回。
    每次调用都要读取 data，因为测试会替换它。可以调用练习 1 的 get_predict。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
