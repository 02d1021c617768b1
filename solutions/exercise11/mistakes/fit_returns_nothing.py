"""`fit` probably does not return the model, so `GaussianBayes().fit(X, y).predict(...)` fails. End
it with `return self`.

zh: `fit` 很可能没有返回模型本身，所以 `GaussianBayes().fit(X, y).predict(...)` 会出错。
请在最后写上 `return self`。
"""


class GaussianBayes(GaussianBayes):
    def fit(self, X, y):
        super().fit(X, y)
