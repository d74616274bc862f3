"""Play that makes no use of rolls which the book keeps from its players.

The best such play is far harder to find than the best of all. So this betters the policies for as long as it can,
always taking the same option at decisions that look alike.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import NamedTuple

from rulewright.simulate.exact.chain import Chain
from rulewright.simulate.exact.layout import Layout
from rulewright.simulate.exact.planning import TIE, Advised, Departure
from rulewright.simulate.exact.playing import ANY_TIME, POLICIES, Plan, Playing
from rulewright.simulate.exact.telling import Fields
from rulewright.simulate.exact.values import raise_values
from rulewright.simulate.tally import Ending

_MOST_TRIES = 12
_WORK_A_LOOK = 600


class Secrets(NamedTuple):
    """What may hold a roll that players are not told."""

    fields: frozenset[str] = frozenset()
    """By name, and conditions among them."""
    steps: frozenset[str] = frozenset()


NO_SECRETS = Secrets()


class Sight:
    """What a player can see at each decision."""

    def __init__(self, chain: Chain, secrets: Secrets) -> None:
        self._chain, self._secrets, self._names = chain, secrets, secrets.fields | secrets.steps

    def _split(self, node: int) -> tuple[Fields, Fields]:
        seen: dict[tuple[str, str], str] = {}
        hidden: dict[tuple[str, str], str] = {}
        for who, fields in self._chain.graph.state_at(self._chain.positions[node]).items():
            for name, value in fields.items():
                (seen if self._names.isdisjoint(name.split(".")) else hidden)[who, name] = value
        self._chain.spend(_WORK_A_LOOK)
        return seen, hidden

    def fields_at(self, node: int) -> Fields:
        return self._split(node)[0]

    def alike(self, nodes: Iterable[int]) -> list[list[int]]:
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for node in nodes:
            groups[self._chain.menus[node], tuple(self.fields_at(node).items())].append(node)
        return list(groups.values())

    def peeked_at(self, plan: Plan, playing: Playing) -> list[str]:
        """The secrets that may be why the plan takes other options at decisions that look alike."""
        found: set[str] = set()
        for left, visits in playing.visits.items() if any(self._secrets) else ():
            choices = plan.at(left)
            for group in self.alike(visits) if choices else ():
                if len({choices.get(node) for node in group}) > 1:
                    first, *others = (self._split(node)[1].items() for node in group)
                    differing = {name for other in others for (_, name), _ in first ^ other}
                    found |= differing or self._secrets.steps
        return sorted(found)


def without_peeking(
    layout: Layout, sight: Sight, goals: Collection[int], aim: Ending, at_most: float, until: int
) -> tuple[Advised, Playing]:
    chain = layout.chain
    # Those that it does not come to yet may look like one that it does.
    groups = sight.alike(chain.menus)
    until += _WORK_A_LOOK * len(chain.menus)
    best = Advised(POLICIES, at_most, {}), Playing(layout, POLICIES, until)
    for _ in range(_MOST_TRIES):
        choices, visits = dict(best[0].plan.choices), best[1].visits[ANY_TIME]
        taken = {
            node: [chain.ways[node][0][choices.get(node, one.usual)]] for node, one in chain.menus.items()
        }
        values = [float(node in goals) for node in range(len(layout.ranks))]
        raise_values(layout, values, TIE / 100, until, taken)
        departures = dict(best[0].departures)
        for group in groups:
            if not (times := sum(visits.get(node, 0.0) for node in group)):
                continue
            menu = chain.menus[group[0]]
            worths = [
                sum(visits.get(node, 0.0) * values[chain.ways[node][0][option]] for node in group) / times
                for option in range(len(menu.options))
            ]
            option = choices.get(group[0], menu.usual)
            if max(worths) > worths[option] + TIE:
                option = worths.index(max(worths))
            choices |= dict.fromkeys(group, option)
            departures |= {
                (ANY_TIME, node): Departure(option, worths[option], worths[menu.usual]) for node in group
            }
        plan = Plan({node: option for node, option in choices.items() if option != chain.menus[node].usual})
        playing = Playing(layout, plan, until)
        if playing.chance(aim) <= best[1].chance(aim) + TIE:
            break
        best = (
            Advised(plan, at_most, {key: one for key, one in departures.items() if key[1] in plan.choices}),
            playing,
        )
    return best
