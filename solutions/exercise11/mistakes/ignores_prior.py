"""Your classifier treats every class as equally common. Add the logarithm of the prior, the class's
share of the rows: where the evidence is even, the commoner class should win.

zh: 你的分类器把每个类别都当成同样常见。请加上先验概率（该类所占比例）的对数：
证据不相上下时，应当由更常见的类别胜出。
"""


class GaussianBayes(GaussianBayes):
    def scores(self, row):
        return super().scores(row) - np.log(self.priors)
