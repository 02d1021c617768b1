class GaussianBayes:
    """A Gaussian naive Bayes classifier. 高斯朴素贝叶斯分类器。"""

    def fit(self, X, y):
        """Learn each class's prior, and the mean and variance of its features. Return self.

        X has a row for each sample, and y a label for each row. Both are numpy arrays.

        学习每个类别的先验概率，以及该类各特征的均值和方差，然后返回 self。
        X 的每一行是一个样本，y 是各行的标签，两者都是 numpy 数组。
        """
        raise NotImplementedError  # Replace this line. 请替换这一行。

    def predict(self, X):
        """Return, for each row, the label with the highest log prior plus log normal densities.

        对每一行，返回“先验概率的对数加上各正态密度的对数”最大的那个标签。
        """
        raise NotImplementedError  # Replace this line. 请替换这一行。
