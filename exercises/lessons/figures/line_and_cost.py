from grader.notebook import sliders


@sliders(theta0=(-100, 200, 5), theta1=(0, 300, 5))
def draw_line_and_cost(theta0=0, theta1=100):
    import numpy as np

    from grader.notebook.charts import Line, Points, plot

    x, y = np.array([2.104, 1.416, 1.534, 0.852]), np.array([460, 232, 315, 178])
    slopes = np.arange(0, 301, 5)
    costs = np.square(np.outer(slopes, x) + theta0 - y).mean(axis=1) / 2
    here = costs[slopes == theta1][0]
    fit = plot(
        Line([0, 2.5], np.polyval([theta1, theta0], [0, 2.5])),
        Points(x, y),
        x_label={"en": "Area (1000 sq ft)", "zh": "面积（千平方英尺）"},
        y_label={"en": "Price", "zh": "价格"},
        title=f"h(x) = {theta0} + {theta1}x",
    )
    bowl = plot(
        Line(slopes, costs), Points([theta1], [here]), x_label="θ₁", title=f"J = {here:.0f}"
    )
    return fit, bowl
