import matplotlib.pyplot as plt


def plot_fit(areas, prices, theta0, theta1):
    predictions = theta0 + theta1 * areas
    cost = ((predictions - prices) ** 2).mean() / 2
    _, axes = plt.subplots()
    axes.scatter(areas, prices)
    axes.plot(areas, predictions, label=f"cost = {cost:.2f}")
    axes.set_xlabel("Area")
    axes.set_ylabel("Price")
    axes.legend()
