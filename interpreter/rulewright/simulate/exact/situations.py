"""How best play differs from the policies: where, and in what it makes of each option."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from heapq import nlargest

from rulewright.play.exact.graph import DECLINING
from rulewright.simulate.exact.chain import Chain
from rulewright.simulate.exact.planning import TIE, Advised, Prospects
from rulewright.simulate.exact.playing import ANY_TIME, POLICIES, Plan, Playing
from rulewright.simulate.exact.results import ROUNDS_LEFT, Situation, Use, Verdict
from rulewright.simulate.exact.telling import Box, Fields, Point, tell_apart

_MOST_SITUATIONS = 5
_MOST_POINTS = 2_000
_LEAST_SHARE = 1e-3
"""Of the greatest gain, for a situation to be worth a line."""
_SELDOM = 1e-6
_WORK_A_LOOK = 600


@dataclass(slots=True)
class _Visit:
    node: int
    left: int
    option: int
    """The one that best play takes."""
    times: float = 0.0
    """Under the policies."""
    best_times: float = 0.0
    gain: float = 0.0
    usual_chance: float = 0.0
    best_chance: float = 0.0

    @property
    def weight(self) -> float:
        """Advice should hold for a player who follows it, as well as where the policies go."""
        return self.times + self.best_times


def situations_of(
    chain: Chain, advised: Advised, playing: Playing, usual: Playing, gain: float
) -> list[Situation]:
    """`playing` is what comes of the advice, and `gain` what that adds in all."""
    questions: dict[tuple[str, str, str], list[_Visit]] = defaultdict(list)
    kinds: dict[tuple[tuple[str, str, str], str], list[_Visit]] = defaultdict(list)
    for visit in _visits(chain, advised, playing, usual, gain):
        menu = chain.menus[visit.node]
        question = menu.who, menu.subject, menu.options[menu.usual][1]
        questions[question].append(visit)
        if visit.option != menu.usual:
            kinds[question, menu.options[visit.option][1]].append(visit)

    @cache
    def fields_at(node: int) -> Fields:
        chain.spend(_WORK_A_LOOK)
        state = chain.graph.state_at(chain.positions[node])
        return {(who, name): value for who, fields in state.items() for name, value in fields.items()}

    def point(visit: _Visit) -> Point:
        clock = {} if visit.left == ANY_TIME else {ROUNDS_LEFT: str(visit.left)}
        return Point({**fields_at(visit.node), **clock}, visit.weight, visit.gain)

    found: list[Situation] = []
    for (question, best), visits in sorted(kinds.items(), key=lambda kind: -_gain(kind[1])):
        if _gain(visits) <= (found[-1].gain if len(found) == _MOST_SITUATIONS else 0):
            break
        if others := [one for one in questions[question] if _is_exception(chain, one, best)]:
            visits, others = (
                nlargest(_MOST_POINTS, some, key=lambda one: one.weight) for some in (visits, others)
            )
        points = [point(one) if others else Point({}, one.weight, one.gain) for one in visits]
        for box in tell_apart(points, list(map(point, others)), question[0], _MOST_SITUATIONS):
            found.append(_situation(question, best, box, [visits[at] for at in box.inside]))
        found = nlargest(_MOST_SITUATIONS, found, key=lambda one: one.gain)
    found = [one for one in found if one.gain > max(TIE, found[0].gain * _LEAST_SHARE)]
    # What best play does itself comes first. What it avoids is no advice unless it can be named.
    met = [one for one in found if not one.is_avoided]
    return met + [one for one in found if one.is_avoided and (one.when or not met)]


def _situation(question: tuple[str, str, str], best: str, box: Box, visits: list[_Visit]) -> Situation:
    times, weight = sum(one.times for one in visits), sum(one.weight for one in visits)
    return Situation(
        *question,
        best,
        box.when,
        times,
        _gain(visits),
        sum(one.times * one.usual_chance for one in visits) / times,
        sum(one.times * one.best_chance for one in visits) / times,
        share=weight / (weight + box.exceptions),
        is_avoided=sum(one.best_times for one in visits) < times * _SELDOM,
    )


def _gain(visits: Iterable[_Visit]) -> float:
    return sum(visit.gain for visit in visits)


def _is_exception(chain: Chain, visit: _Visit, best: str) -> bool:
    """That option is there, and is not taken."""
    labels = [label for _, label in chain.menus[visit.node].options]
    return best in labels and labels[visit.option] != best


def _visits(chain: Chain, advised: Advised, playing: Playing, usual: Playing, gain: float) -> list[_Visit]:
    """What the policies lose at each of their decisions adds up to all that they lose, unless they wait for ever."""
    plan, visits = advised.plan, dict[tuple[int, int], _Visit]()

    def each(play: Playing) -> Iterator[tuple[_Visit, float]]:
        for rounds, times_at in play.visits.items():
            left = rounds if rounds < len(plan.near_the_limit) else ANY_TIME
            for node, times in times_at.items():
                if (left, node) not in visits:
                    visits[left, node] = _Visit(node, left, plan.at(left).get(node, chain.menus[node].usual))
                yield visits[left, node], times

    for visit, times in each(playing):
        visit.best_times += times
    for visit, times in each(usual):
        visit.times += times
    waiting = []
    for key in [key for key, visit in visits.items() if visit.times and key in advised.departures]:
        visit = visits[key]
        _, visit.best_chance, visit.usual_chance = advised.departures[key]
        if (loss := visit.best_chance - visit.usual_chance) > TIE:
            visit.gain = visit.times * loss
        else:
            waiting.append(visit)
    if (rest := gain - _gain(visits.values())) > usual.error_bound + _SELDOM:
        times = sum(visit.times for visit in waiting)
        for visit in waiting:
            visit.usual_chance, visit.gain = 0.0, rest * visit.times / times
    return list(visits.values())


@dataclass(slots=True)
class _Count:
    offered: float = 0.0
    taken: float = 0.0
    matters: float = 0.0
    """Offered, where some option is worse than another."""
    is_best: float = 0.0
    is_alone: float = 0.0
    """Of those: where it is the best or as good, and where nothing else is."""

    def judged(self) -> tuple[Verdict, float, float]:
        """Positions that are all but never reached have been followed too little to go by."""
        seldom = self.offered * _SELDOM
        verdict: Verdict = "always" if self.is_best >= self.matters - seldom else "sometimes"
        if self.is_alone <= seldom:
            verdict = "never" if self.is_best <= seldom <= self.matters else "tied"
        return verdict, self.offered, self.taken


def uses_of(chain: Chain, prospects: Prospects, plan: Plan, best: Playing, usual: Playing) -> list[Use]:
    """Not to react has no line, since the reaction's own says as much."""
    ours, theirs = _counted(chain, plan, best, prospects), _counted(chain, POLICIES, usual, None)
    return [
        Use(name, subject, *ours[name, subject].judged(), *theirs[name, subject].judged())
        for name, subject in list(theirs | ours)
        if subject or name != DECLINING
    ]


def _counted(
    chain: Chain, plan: Plan, playing: Playing, prospects: Prospects | None
) -> dict[tuple[str, str], _Count]:
    counts: dict[tuple[str, str], _Count] = defaultdict(_Count)
    for (node, option), times in _taken(chain, plan, playing).items():
        menu = chain.menus[node]
        names = [label if menu.subject else maneuver for maneuver, label in menu.options]
        # Prospects know nothing of the limit of rounds.
        equals = prospects.as_good(node, option) if prospects and not plan.near_the_limit else [option]
        best, matters = {names[one] for one in equals}, len(equals) < len(names)
        if not menu.subject and names[option] in ("", DECLINING):
            # What is no better than doing nothing is not worth taking.
            best = {names[option]} if matters else best
        for name in dict.fromkeys(names):
            count = counts[name, menu.subject]
            count.offered += times
            count.taken += times * (name == names[option])
            count.matters += times * matters
            count.is_best += times * (matters and name in best)
            count.is_alone += times * (best == {name})
    return counts


def _taken(chain: Chain, plan: Plan, playing: Playing) -> dict[tuple[int, int], float]:
    taken: dict[tuple[int, int], float] = defaultdict(float)
    for left, visits in playing.visits.items():
        choices = plan.at(left)
        for node, times in visits.items():
            taken[node, choices.get(node, chain.menus[node].usual)] += times
    return taken
