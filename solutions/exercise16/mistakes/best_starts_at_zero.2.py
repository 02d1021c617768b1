_search = search_grid


def search_grid(score, grid):
    best = _search(score, grid)
    return best if score(best) > 0 else {}
