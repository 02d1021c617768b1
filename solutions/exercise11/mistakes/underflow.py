"""Far from every class, each density rounds to 0 and the classes seem tied. Add up logarithms as in
the formula, without calling `exp` at all.

zh: 在远离所有类别的地方，各个密度都被舍入成 0，于是各类看起来不分高下。
请按公式把对数相加，完全不必调用 `exp`。
"""


class GaussianBayes(GaussianBayes):
    def scores(self, row):
        return np.exp(super().scores(row))
