from grader.notebook import sliders


@sliders(theta0=(-300, 300, 10), theta1=(0, 450, 10), angle=(0, 180, 10))
def draw_cost_surface(theta0=200, theta1=300, angle=130):
    import numpy as np
    from matplotlib.figure import Figure

    x, y = np.array([2.104, 1.416, 1.534, 0.852]), np.array([460, 232, 315, 178])

    def height(intercept, slope):
        return np.mean([(intercept + slope * u - v) ** 2 for u, v in zip(x, y, strict=True)], 0) / 2

    grid = np.meshgrid(np.linspace(-300, 300, 61), np.linspace(0, 450, 61))
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    side = figure.add_subplot(121, projection="3d", xlabel="θ₀", ylabel="θ₁", zticks=[], azim=angle)
    side.plot_wireframe(*grid, height(*grid), rcount=12, ccount=12, linewidth=0.6)
    side.plot([theta0], [theta1], [height(theta0, theta1)], "o", color="darkorange")
    side.locator_params(nbins=3)
    above = figure.add_subplot(122, xlabel="θ₀", ylabel="θ₁")
    above.contour(*grid, height(*grid), levels=np.geomspace(700, 150_000, 8), colors="C0")
    above.plot(theta0, theta1, "o", color="darkorange")
    above.set_title(f"J = {height(theta0, theta1):.0f}")
    return figure
