"""Your formula is right for one number, but fails on an array. Conversions such as `float(x)` take
a single value; plain `*` and `+` work on both.

zh: 你的公式对单个数是对的，但遇到数组就出错。`float(x)` 这类转换只接受单个值；
直接用 `*` 和 `+`，两种输入都能处理。
"""


def get_predict(x, theta0, theta1):
    return theta0 + theta1 * float(x)
