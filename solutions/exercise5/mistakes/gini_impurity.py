"""This is the Gini impurity, 1 − Σ p². Trees use that too, but it is another measure: entropy
weighs each share p by its logarithm, as −Σ p·log₂ p.

zh: 你算的是基尼不纯度 1 − Σ p²。决策树也会用到它，但它是另一种度量：熵是 −Σ p·log₂ p。
"""


def entropy(labels):
    return 1 - sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))
