"""The standard deviation and the variance are mixed up. The formula's σ² is `.var()` as it stands;
`.std()` gives σ, which still needs squaring.

zh: 标准差和方差弄混了。公式里的 σ² 就是 `.var()`，不必再平方；`.std()` 得到的是 σ，还需要平方。
"""


class GaussianBayes(GaussianBayes):
    def fit(self, X, y):
        super().fit(X, y)
        self.variances = np.sqrt(self.variances)
        return self
