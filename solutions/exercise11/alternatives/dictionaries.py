import math
import statistics


class GaussianBayes:
    def fit(self, X, y):
        rows_by_label = {}
        for row, label in zip(X.tolist(), y.tolist()):
            rows_by_label.setdefault(label, []).append(row)
        self.classes = {
            label: (len(rows), [statistics.NormalDist.from_samples(c) for c in zip(*rows)])
            for label, rows in rows_by_label.items()
        }
        return self

    def score(self, label, row):
        count, features = self.classes[label]
        total = math.log(count)
        for value, normal in zip(row, features):
            total -= math.log(normal.stdev * math.sqrt(math.tau)) + normal.zscore(value) ** 2 / 2
        return total

    def predict(self, X):
        return [max(self.classes, key=lambda label: self.score(label, row)) for row in X]
