"""Where a chance lies, from a count, for any level of doubt and however few the runs."""

from functools import lru_cache
from math import lgamma, log

_HALVINGS = 40


@lru_cache(maxsize=4096)
def exact_interval(hits: int, runs: int, doubt: float) -> tuple[float, float]:
    """It misses the truth with a chance under `doubt`. It is Clopper and Pearson's, or a shade wider."""
    return _lowest(hits, runs, doubt / 2), 1 - _lowest(runs - hits, runs, doubt / 2)


def _lowest(hits: int, runs: int, doubt: float) -> float:
    """Below this, so many hits are rarer than `doubt`."""
    if not hits:
        return 0.0
    ways = lgamma(runs + 1) - lgamma(hits + 1) - lgamma(runs - hits + 1)
    low, high = 0.0, hits / runs
    for _ in range(_HALVINGS):
        chance = (low + high) / 2
        # The terms of the binomial's tail shrink at least this fast, so a geometric series bounds it.
        ratio = (runs - hits) * chance / ((hits + 1) * (1 - chance))
        tail = ways + hits * log(chance) + (runs - hits) * log(1 - chance) - log(1 - ratio)
        low, high = (chance, high) if tail < log(doubt) else (low, chance)
    return low
