"""Precision and recall have changed places. Precision judges the predicted 1s, so it divides by
tp + fp. Recall judges the real 1s, so it divides by tp + fn.

zh: 精确率和召回率弄反了。精确率考察预测为 1 的样本，分母是 tp + fp；
召回率考察实际为 1 的样本，分母是 tp + fn。
"""

precision, recall = recall, precision
