from grader.notebook import sliders


@sliders(prior=(0.01, 0.5, 0.01), sensitivity=(0.5, 1, 0.01), specificity=(0.5, 1, 0.01))
def draw_screening(prior=0.05, sensitivity=0.9, specificity=0.9):
    from grader.notebook.charts import Bars, plot

    ill, healthy = 1000 * prior, 1000 - 1000 * prior
    groups = [{"en": "Ill", "zh": "患病"}, {"en": "Healthy", "zh": "健康"}]
    return plot(
        Bars(groups, [ill * sensitivity, healthy - healthy * specificity]),
        title={"en": "Positive results among 1000 people", "zh": "1000 人中的阳性结果"},
    )
