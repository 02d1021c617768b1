from matplotlib import pyplot


def plot_fit(areas, prices, theta0, theta1):
    figure, axes = pyplot.subplots(figsize=(5, 4))
    cost = 0
    for area, price in zip(areas, prices):
        axes.scatter(area, price, color="black")
        cost += (price - theta0 - theta1 * area) ** 2 / (2 * len(areas))
    ends = [areas.min(), areas.max()]
    label = f"{theta0} + {theta1}x, 代价 {cost:,.2f}"
    axes.plot(ends, [theta0 + theta1 * end for end in ends], label=label)
    axes.set(xlabel="面积", ylabel="价格", title="房价")
    axes.legend(loc="upper left")
    return figure
