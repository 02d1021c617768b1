from grader.notebook import sliders


@sliders(degree=(0, 9, 1))
def draw_complexity(degree=1):
    import numpy as np

    from grader.notebook.charts import Line, Points, plot

    seen, unseen, smooth = (np.linspace(0, 1, size) for size in (10, 9, 100))
    unseen = 0.055 + 0.89 * unseen
    noise = np.random.default_rng(3).normal(0, 0.25, 19)
    y_seen, y_unseen = np.sin(6 * seen) + noise[:10], np.sin(6 * unseen) + noise[10:]
    fits = [np.polynomial.Polynomial.fit(seen, y_seen, n) for n in range(10)]
    training, validation = {"en": "Training", "zh": "训练"}, {"en": "Validation", "zh": "验证"}
    fitted = plot(
        Points(seen, y_seen, training),
        Points(unseen, y_unseen, validation),
        Line(smooth, fits[degree](smooth)),
    )
    errors = plot(
        Line(range(10), [np.linalg.norm(fit(seen) - y_seen) for fit in fits], training),
        Line(range(10), [np.linalg.norm(fit(unseen) - y_unseen) for fit in fits], validation),
        Line([degree, degree], [0, 2]),
        x_label={"en": "Degree", "zh": "次数"},
        y_label={"en": "Error", "zh": "误差"},
    )
    return fitted, errors
