"""You return the position of the best class, not its label. The two agree only when the labels are
0, 1, 2, …; use the position to look the label up.

zh: 你返回的是最优类别的下标，而不是它的标签。只有标签恰好是 0、1、2……时两者才相同；
请用下标查出对应的标签。
"""


class GaussianBayes(GaussianBayes):
    def predict(self, X):
        return [np.argmax(self.scores(row)) for row in X]
