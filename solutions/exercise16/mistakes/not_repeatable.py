"""The same seed gives different results, so an experiment cannot be repeated. Make a generator from
`seed` inside the function, and shuffle with that one: `random` and numpy do not share a seed.

zh: 相同的种子得到了不同的结果，实验因此无法重现。请在函数内部用 `seed` 创建生成器，并用它来打乱：
`random` 和 numpy 的种子互不相通。
"""


def shuffled(items, seed):
    return random.sample(items, len(items))
