"""Both sides count equally, whatever their sizes, so splitting off one pure label looks far too
good. Weight each side's entropy by its share of the labels.

zh: 两侧不论大小都占同样的权重，于是只分出一个标签的划分也会显得很好。
请按每一侧所占的比例对熵加权。
"""


def information_gain(left, right):
    return entropy(left + right) - (entropy(left) + entropy(right)) / 2
