"""The standard deviation is used where the formula has the variance. σ² is `.var()`; `.std()` gives
σ, which still needs squaring.

zh: 公式里该用方差的地方用了标准差。σ² 对应 `.var()`；`.std()` 得到的是 σ，还需要平方。
"""


class GaussianBayes(GaussianBayes):
    def fit(self, X, y):
        super().fit(X, y)
        self.variances = np.sqrt(self.variances)
        return self
