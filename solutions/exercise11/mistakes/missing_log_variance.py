"""The score lacks the logarithm of the variance. A wide distribution is spread thin, so it must pay
for its width; without that term, the widest class wins almost everywhere.

zh: 得分里少了方差的对数这一项。分布越宽，密度就摊得越薄，必须为此付出代价；
少了这一项，最宽的类别几乎处处胜出。
"""


class GaussianBayes(GaussianBayes):
    def scores(self, row):
        return super().scores(row) + np.log(self.variances).sum(axis=1) / 2
