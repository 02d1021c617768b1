def plot_fit(areas, prices, theta0, theta1):
    """Draw the houses as points and the line theta0 + theta1 * x, with matplotlib.pyplot.

    Label the axes "Area" and "Price". Put the line's cost (half the mean squared error) in the
    legend, to two decimal places.

    用 matplotlib.pyplot 画出房子的散点和直线 theta0 + theta1 * x。
    坐标轴分别标为“面积”和“价格”（或 Area 和 Price），
    并在图例中写出直线的代价（均方误差的一半），保留两位小数。
    """
    raise NotImplementedError  # Replace this line. 请替换这一行。
