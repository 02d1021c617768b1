def get_predict(x, theta0, theta1):
    return theta0 + theta1 * x
