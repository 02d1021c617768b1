class GaussianBayes(GaussianBayes):
    def fit(self, X, y):
        super().fit(X, y)
        self.variances = self.variances**2
        return self
