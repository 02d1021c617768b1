from grader.notebook import sliders


@sliders(rate=(0.02, 0.9, 0.02), steps=(1, 20, 1))
def draw_descent(rate=0.1, steps=8):
    import numpy as np

    from grader.notebook.charts import Line, Points, plot

    x, y = np.array([2.104, 1.416, 1.534, 0.852]), np.array([460, 232, 315, 178])
    # On a parabola, every step scales the distance to the lowest point by the same factor.
    lowest, curvature = x @ y / (x @ x), x @ x / len(x)
    visited = lowest * (1 - (1 - rate * curvature) ** np.arange(steps + 1))
    reach = np.abs(visited - lowest).max() * 1.1
    slopes = np.linspace(lowest - reach, lowest + reach, 60)
    bowl, path = (np.square(np.outer(s, x) - y).mean(axis=1) / 2 for s in (slopes, visited))
    return (
        plot(Line(slopes, bowl), Line(visited, path), Points(visited, path), x_label="θ₁"),
        plot(Line(range(steps + 1), path), x_label={"en": "Step", "zh": "步数"}, y_label="J"),
    )
