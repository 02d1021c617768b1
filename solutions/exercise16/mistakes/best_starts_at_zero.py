"""Your search finds nothing when every score is negative, probably because the best score so far
starts at 0 or −1. Start at `-math.inf`, or use `max` with `key=`.

zh: 所有得分都是负数时，你的搜索一无所获，很可能是因为“当前最高分”的初值是 0 或 −1。
请把初值设为 `-math.inf`，或者使用带 `key=` 的 `max`。
"""

_search = search_grid


def search_grid(score, grid):
    best = _search(score, grid)
    return best if score(best) > 0 else None
