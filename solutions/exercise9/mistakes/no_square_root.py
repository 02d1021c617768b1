"""Your standard deviation is still the variance, in squared units. Take its square root to return
to the units of the data.

zh: 你的标准差其实还是方差，单位是原单位的平方。开平方之后，单位才与数据一致。
"""

standard_deviation = variance_of
