"""Where to follow more, in search of better play and of proof that there is none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import sub

from rulewright.simulate.exact.chain import START, UNFOLLOWED, Chain, Menu, Ways
from rulewright.simulate.exact.following import Flow
from rulewright.simulate.exact.planning import Prospects
from rulewright.simulate.exact.playing import ANY_TIME, Playing


def rivals(chain: Chain, prospects: Prospects, playing: Playing) -> Flow:
    """What the best play so far comes to, and what comes of one other option on its way that might be better."""
    lower, hopeful, choices = prospects.lower, prospects.hopeful, prospects.choices

    def sources() -> Iterator[tuple[int, float, int]]:
        for node, kind in enumerate(chain.kinds):
            if kind == UNFOLLOWED and (chance := playing.stranded(node)):
                yield node, chance, 0
        for node, times in playing.visits[ANY_TIME].items():
            nodes, to_beat = chain.ways[node][0], lower[node] + prospects.tie
            options = [option for option, to in enumerate(nodes) if hopeful[to] > to_beat > lower[to]]
            for option, share in zip(options, _shares(chain.menus[node], options), strict=True):
                to = nodes[option]
                # How much of what is unknown would have to be won, against how much of the rest is.
                unknown = hopeful[to] - lower[to]
                promise = (hopeful[to] - to_beat) / unknown
                if unknown < 0.9:
                    promise *= min(1.0, lower[to] / (1 - unknown) / to_beat) ** 4 + 0.01
                yield to, min(times, 1.0) * share * promise, playing.first_reached[node]
            chain.spend(10 + 4 * len(nodes))

    def split(node: int) -> Ways:
        nodes, usual = chain.ways[node][0], chain.menus[node].usual
        if node not in choices:
            return chain.usually(node)
        if hopeful[nodes[usual]] > hopeful[nodes[choices[node]]]:
            return (nodes[choices[node]], nodes[usual]), (0.5, 0.5)
        return (nodes[choices[node]],), (1.0,)

    return Flow(chain, sources(), split, _doubts(lower, hopeful))


def long_shots(chain: Chain, lower: list[float], upper: list[float]) -> Flow:
    """Every option that has not been shown to be no better than another, and most of all the most hopeful."""

    def split(node: int) -> Ways:
        nodes, menu = chain.ways[node][0], chain.menus[node]
        hopes = [upper[to] if to < len(upper) else 1.0 for to in nodes]
        to_beat, most = lower[node] if node < len(lower) else 0.0, max(hopes)
        options = [option for option, hope in enumerate(hopes) if hope > to_beat or hope == most]
        first = menu.usual if hopes[menu.usual] == most else hopes.index(most)
        shares = [share / 2 for share in _shares(menu, options)]
        shares[options.index(first)] += 0.5
        return tuple(nodes[option] for option in options), tuple(shares)

    return Flow(chain, [(START, 1.0, 0)], split, _doubts(lower, upper))


def everything(chain: Chain) -> Flow:
    """Near the limit of rounds, an option that is worse in the long run may be the best."""

    def split(node: int) -> Ways:
        nodes = chain.ways[node][0]
        return nodes, tuple(_shares(chain.menus[node], range(len(nodes))))

    return Flow(chain, [(START, 1.0, 0)], split)


def _doubts(lower: list[float], upper: list[float]) -> list[float]:
    return [max(doubt, 0.0) for doubt in map(sub, upper, lower)]


def _shares(menu: Menu, options: Sequence[int]) -> list[float]:
    """Alike for each maneuver, however many ways there are to make it."""
    maneuvers = [menu.options[option][0] for option in options]
    counts = Counter(maneuvers)
    return [1 / (len(counts) * counts[maneuver]) for maneuver in maneuvers]
