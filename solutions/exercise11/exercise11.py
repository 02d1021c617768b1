import numpy as np


class GaussianBayes:
    def fit(self, X, y):
        self.labels = np.unique(y)
        groups = [X[y == label] for label in self.labels]
        self.priors = np.array([len(group) / len(X) for group in groups])
        self.means = np.array([group.mean(axis=0) for group in groups])
        self.variances = np.array([group.var(axis=0) for group in groups])
        return self

    def scores(self, row):
        misfits = np.log(self.variances) + (row - self.means) ** 2 / self.variances
        # The term with 2π is the same for every class, so it cannot change the winner.
        return np.log(self.priors) - misfits.sum(axis=1) / 2

    def predict(self, X):
        return self.labels[[np.argmax(self.scores(row)) for row in X]]
