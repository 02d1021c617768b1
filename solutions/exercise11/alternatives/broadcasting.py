import numpy as np


class GaussianBayes:
    def fit(self, X, y):
        self.classes_, index, self.counts_ = np.unique(y, return_inverse=True, return_counts=True)
        weights = np.eye(len(self.classes_))[index].T / self.counts_[:, None]
        self.mu_ = weights @ X
        self.var_ = weights @ (X - self.mu_[index]) ** 2 + 1e-9
        return self

    def predict(self, X):
        z = (X[:, None, :] - self.mu_) ** 2 / self.var_
        loss = (z + np.log(2 * np.pi * self.var_)).sum(axis=2) - 2 * np.log(self.counts_)
        return self.classes_[loss.argmin(axis=1)]
