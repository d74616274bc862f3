"""How best play differs from the policies: where, and in what it makes of each option."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from rulewright.simulate.exact.blind import Sight
from rulewright.simulate.exact.chain import Chain
from rulewright.simulate.exact.planning import TIE, Advised, Departure
from rulewright.simulate.exact.playing import ANY_TIME, POLICIES, Plan, Playing
from rulewright.simulate.exact.results import ROUNDS_LEFT, Situation, Use
from rulewright.simulate.exact.telling import Point, tell_apart

_MOST_SITUATIONS = 5
_MOST_POINTS = 2_000
_LEAST_SHARE = 1e-3
"""Of the greatest gain, for a situation to be worth a line."""
_SELDOM = 1e-6


class _Visit(NamedTuple):
    """Under the policies."""

    node: int
    left: int
    times: float
    departure: Departure | None
    gain: float


def situations_of(
    chain: Chain, sight: Sight, advised: Advised, playing: Playing, usual: Playing, gain: float
) -> list[Situation]:
    """`playing` is what comes of the advice, and `gain` what that adds in all."""
    questions: dict[tuple[str, str, str], list[_Visit]] = defaultdict(list)
    kinds: dict[tuple[tuple[str, str, str], str], list[_Visit]] = defaultdict(list)
    for visit in _visits(advised, usual, gain):
        menu = chain.menus[visit.node]
        question = menu.who, menu.subject, menu.options[menu.usual][1]
        questions[question].append(visit)
        if visit.departure and visit.gain > 0:
            kinds[question, menu.options[visit.departure.option][1]].append(visit)

    fields_at = cache(sight.fields_at)

    def point(visit: _Visit) -> Point:
        clock = {} if visit.left == ANY_TIME else {ROUNDS_LEFT: str(visit.left)}
        return Point({**fields_at(visit.node), **clock}, visit.times, visit.gain)

    found: list[Situation] = []
    reached = {node for visits in playing.visits.values() for node in visits if visits[node] > _SELDOM**2}
    for (question, best), visits in sorted(kinds.items(), key=lambda kind: -_gain(kind[1])):
        if len(found) == _MOST_SITUATIONS and _gain(visits) <= found[-1].gain:
            break
        others = [one for one in questions[question] if _is_exception(chain, one, best)]
        if others:
            visits = sorted(visits, key=lambda one: -one.gain)[:_MOST_POINTS]
            others = sorted(others, key=lambda one: -one.times)[:_MOST_POINTS]
        points = [point(one) if others else Point({}, one.times, one.gain) for one in visits]
        for box in tell_apart(points, list(map(point, others)), question[0], _MOST_SITUATIONS):
            inside = [visits[at] for at in box.inside]
            times = sum(one.times for one in inside)
            best_chance, usual_chance = (
                sum(one.times * one.departure[at] for one in inside if one.departure) / times for at in (1, 2)
            )
            share = times / (times + box.exceptions)
            found.append(
                Situation(
                    *question,
                    best,
                    box.when,
                    times,
                    _gain(inside),
                    usual_chance,
                    best_chance,
                    share,
                    reached.isdisjoint(one.node for one in inside),
                )
            )
        found = sorted(found, key=lambda one: -one.gain)[:_MOST_SITUATIONS]
    return [one for one in found if one.gain > max(TIE, found[0].gain * _LEAST_SHARE)]


def _gain(visits: list[_Visit]) -> float:
    return sum(visit.gain for visit in visits)


def _is_exception(chain: Chain, visit: _Visit, best: str) -> bool:
    """That option is there, and is not taken."""
    labels = [label for _, label in chain.menus[visit.node].options]
    return best in labels and not (visit.departure and labels[visit.departure.option] == best)


def _visits(advised: Advised, usual: Playing, gain: float) -> list[_Visit]:
    """What the policies lose at each of their decisions adds up to all that they lose, unless they wait for ever."""
    times_at: dict[tuple[int, int], float] = defaultdict(float)
    for left, times in usual.visits.items():
        for node in times:
            times_at[left if left < len(advised.plan.near_the_limit) else ANY_TIME, node] += times[node]
    visits = []
    for (left, node), amount in times_at.items():
        one = advised.departures.get((left, node))
        loss = one.best_chance - one.usual_chance if one else 0.0
        visits.append(_Visit(node, left, amount, one, amount * loss if loss > TIE else 0.0))
    waiting = sum(one.times for one in visits if one.departure and not one.gain)
    if not waiting or (rest := gain - _gain(visits)) <= usual.error_bound + _SELDOM:
        return visits
    return [
        one._replace(departure=one.departure._replace(usual_chance=0.0), gain=rest * one.times / waiting)
        if one.departure and not one.gain
        else one
        for one in visits
    ]


def uses_of(chain: Chain, plan: Plan, best: Playing, usual: Playing) -> list[Use]:
    ours, theirs = _counted(chain, plan, best), _counted(chain, POLICIES, usual)
    return [
        Use(name, subject, *_judged(*ours[name, subject]), *_judged(*theirs[name, subject]))
        for name, subject in list(theirs | ours)
    ]


def _counted(chain: Chain, plan: Plan, playing: Playing) -> dict[tuple[str, str], list[float]]:
    """The times that each was offered, and taken."""
    counts: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for (node, option), times in _taken(chain, plan, playing).items():
        menu = chain.menus[node]
        names = [label if menu.subject else maneuver for maneuver, label in menu.options]
        for name in dict.fromkeys(names):
            counts[name, menu.subject][0] += times
        counts[names[option], menu.subject][1] += times
    return counts


def _taken(chain: Chain, plan: Plan, playing: Playing) -> dict[tuple[int, int], float]:
    taken: dict[tuple[int, int], float] = defaultdict(float)
    for left, visits in playing.visits.items():
        choices = plan.at(left)
        for node, times in visits.items():
            taken[node, choices.get(node, chain.menus[node].usual)] += times
    return taken


def _judged(offered: float, taken: float) -> tuple[Literal["never", "sometimes", "always"], float, float]:
    """Positions that are all but never reached have been followed too little to go by."""
    if taken <= offered * _SELDOM:
        return "never", offered, taken
    return "always" if taken >= offered * (1 - _SELDOM) else "sometimes", offered, taken
