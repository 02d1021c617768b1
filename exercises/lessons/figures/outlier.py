from grader.notebook import sliders


@sliders(highest=(60, 500, 10))
def draw_outlier(highest=500):
    import statistics

    from grader.notebook.charts import Line, Points, plot

    pay = [38.15, 41.29, 48.67, 53.16, 57.32, highest]
    return plot(
        Points(range(1, 7), pay),
        Line([1, 6], [statistics.fmean(pay)] * 2, {"en": "Mean", "zh": "均值"}),
        Line([1, 6], [statistics.median(pay)] * 2, {"en": "Median", "zh": "中位数"}),
        y_label={"en": "Salary (thousands)", "zh": "薪水（千）"},
    )
