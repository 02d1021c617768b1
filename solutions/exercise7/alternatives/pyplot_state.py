import matplotlib.pyplot as plt
import numpy as np


def plot_fit(areas, prices, theta0, theta1):
    total = sum((theta0 + theta1 * a - p) ** 2 for a, p in zip(areas, prices))
    grid = np.linspace(0, max(areas) * 1.1, 50)
    plt.plot(areas, prices, "rx")
    plt.plot(grid, theta0 + theta1 * grid, "b--")
    plt.xlabel("Floor area (sq ft)")
    plt.ylabel("PRICE")
    plt.legend(["houses", "J = " + str(round(total / 2 / len(areas), 2))])
    plt.show()
