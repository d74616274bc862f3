"""Tells early on whether a fight has far more positions than can be followed.

How little has been settled does not tell: a long fight settles nothing until nearly all of it is known. So some
fights are played at random. The fewer positions they have in common, the more there must be.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from rulewright.simulate.exact.chain import DECISION, ROUND, START, UNFOLLOWED, Chain

_TIMES_TOO_MANY = 3


def is_hopeless(chain: Chain, until: int, most_work: int) -> bool:
    """Whether `most_work` is plainly too little. Finding out may bring the work to `until`."""
    known, before, rng = bytes(chain.kinds), chain.spent, Random(0)
    visits: Counter[int] = Counter()
    while chain.spent < until and not chain.is_full:
        fight = set(_one_fight(chain, rng, until))
        visits.update(node for node in fight if node >= len(known) or known[node] == UNFOLLOWED)
    if not visits:
        return False
    shared = sum(count for count in visits.values() if count > 1)
    # As Good and Turing would have it, these fights have seen that share of what a fight comes to.
    seen = (shared + 1) / visits.total()
    return (chain.spent - before) / seen > _TIMES_TOO_MANY * most_work


def _one_fight(chain: Chain, rng: Random, until: int) -> Iterator[int]:
    node, begun = START, 0
    while chain.spent < until and begun <= chain.rounds_left and not chain.is_full:
        if chain.kinds[node] == UNFOLLOWED:
            chain.follow(node)
        nodes, chances = chain.usually(node) if chain.kinds[node] == DECISION else chain.ways[node]
        chain.spend(20)
        if not nodes:
            return
        yield node
        begun += chain.kinds[node] == ROUND
        node = rng.choices(nodes, chances)[0]
