def get_predict(x, theta0, theta1):
    return theta1 * (x + theta0)
