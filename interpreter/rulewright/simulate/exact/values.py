"""The chance of coming to a goal from each node, when every decision is made for the best.

Values only rise from below, so a circle of decisions that gets nowhere is worth nothing.
"""

from collections.abc import Mapping, Sequence
from operator import mul, sub

from rulewright.simulate.exact.chain import CHANCE, DECISION
from rulewright.simulate.exact.layout import Layout

Allowed = Mapping[int, Sequence[int]]
"""For the decisions that may not take any option, the nodes that they may go to."""

_ROUNDING = 3e-16
_FEWEST_SWEEPS = 3


def _sweep(
    layout: Layout, nodes: list[int], values: list[float], later: list[float], allowed: Allowed
) -> None:
    kinds, ways, value_of = layout.chain.kinds, layout.chain.ways, values.__getitem__
    for node in nodes:
        further, chances = ways[node]
        kind = kinds[node]
        if kind == CHANCE:
            values[node] = sum(map(mul, chances, map(value_of, further)))
        elif kind == DECISION:
            values[node] = max(map(value_of, allowed.get(node, further)))
        else:
            values[node] = later[further[0]]
    layout.chain.spend(len(nodes) * (5 + layout.size // (3 * len(layout.backwards) + 1)))


def _converge(
    layout: Layout,
    nodes: list[int],
    values: list[float],
    later: list[float],
    allowed: Allowed,
    tolerance: float,
    until: int,
) -> float:
    """Gives the most that the last sweep added to any value."""
    new, sweeps = list(map(values.__getitem__, nodes)), 0
    while True:
        _sweep(layout, nodes, values, later, allowed)
        old, new = new, list(map(values.__getitem__, nodes))
        change, sweeps = max(map(sub, new, old), default=0.0), sweeps + 1
        layout.chain.spend(15)
        if change <= max(tolerance, _ROUNDING) or (layout.chain.spent >= until and sweeps >= _FEWEST_SWEEPS):
            return max(change, 0.0)


def _top_up(values: list[float], nodes: list[int], change: float, laps: int) -> None:
    """No later sweep could add more than the last did, and a fight has only so many laps for them to stand for."""
    if change > _ROUNDING:
        for node in nodes:
            values[node] = min(1.0, values[node] + change * laps)


def raise_values(
    layout: Layout,
    values: list[float],
    tolerance: float,
    until: int,
    allowed: Allowed | None = None,
    is_ceiling: bool = False,
) -> None:
    """As if there were no limit of rounds. They must start no higher than the truth, and be right at the ends.

    They stay below it, unless they are to be a ceiling: then no play within the limit can do better.
    """
    chain = layout.chain
    for nodes, is_circle in layout.groups:
        if not is_circle:
            _sweep(layout, nodes, values, values, allowed or {})
        elif is_ceiling:
            laps = (chain.rounds_left + 1) * (1 if layout.loops.isdisjoint(nodes) else chain.limits.effects)
            change = _converge(layout, nodes, values, values, allowed or {}, tolerance / laps, until)
            _top_up(values, nodes, change, laps)
        else:
            _converge(layout, nodes, values, values, allowed or {}, tolerance, until)


def round_before(
    layout: Layout,
    ends: list[float],
    later: list[float],
    until: int,
    allowed: Allowed | None = None,
    is_ceiling: bool = False,
) -> list[float]:
    """The values when a new round is worth what `later` says. `ends` is 0 at each node that leads anywhere."""
    values = ends.copy()
    if not layout.loops:
        _sweep(layout, layout.backwards, values, later, allowed or {})
        return values
    change = _converge(layout, layout.backwards, values, later, allowed or {}, 0.0, until)
    if is_ceiling:
        _top_up(values, layout.backwards, change, layout.chain.limits.effects)
    return values
