"""You return the settings with the lowest score. A score is not an error: higher is better.

zh: 你返回的是得分最低的参数组合。得分不是误差，越高越好。
"""

_search = search_grid


def search_grid(score, grid):
    return _search(lambda settings: -score(settings), grid)
