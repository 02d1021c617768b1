"""Your explained variance is R². They differ when the errors do not average to zero: the variance
of the residuals first subtracts their mean.

zh: 你的可解释方差其实是 R²。误差的均值不为零时两者不同：求残差的方差要先减去残差的均值。
"""

explained_variance_of = r2_of
