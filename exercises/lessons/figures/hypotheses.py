from grader.notebook import sliders


@sliders(a=(-40, 80, 5), b=(0, 300, 10), c=(-100, 200, 10))
def draw_hypotheses(a=30, b=120, c=80):
    import numpy as np

    from grader.notebook.charts import Line, Points, plot

    x = np.linspace(0, 2.5, 50)
    return plot(
        Line(x, b * x + c, "bx + c"),
        Line(x, b * x, "bx"),
        Line(x, a * x**2 + b * x + c, "ax² + bx + c"),
        Points([2.104, 1.416, 1.534, 0.852], [460, 232, 315, 178]),
        x_label={"en": "Area (1000 sq ft)", "zh": "面积（千平方英尺）"},
        y_label={"en": "Price", "zh": "价格"},
    )
