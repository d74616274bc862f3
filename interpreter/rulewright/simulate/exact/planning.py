"""Which option to take at each decision, and how well any play could do, as far as the chain shows."""

from collections.abc import Collection, Mapping
from itertools import islice
from operator import sub
from typing import NamedTuple

from rulewright.simulate.exact.chain import DECISION, ENDED, ROUND, START, Chain
from rulewright.simulate.exact.layout import Layout
from rulewright.simulate.exact.playing import ANY_TIME, Choices, Plan
from rulewright.simulate.exact.values import raise_values, round_before

TIE = 1e-10
_ALIKE = 1e-9
_MOST_LINKS = 20


class Departure(NamedTuple):
    """From the policies. The chances are of winning after each of the two options, with best play from then on."""

    option: int
    best_chance: float
    usual_chance: float


class Advised(NamedTuple):
    plan: Plan
    at_most: float
    departures: Mapping[tuple[int, int], Departure]
    """By the rounds left or `ANY_TIME`, and the decision."""


class Prospects:
    """The chance of coming to a goal from each node, as if there were no limit of rounds."""

    def __init__(
        self, layout: Layout, goals: Collection[int], lower: list[float], tolerance: float, until: int
    ) -> None:
        """`lower` is raised in place, from what it was when less had been followed."""
        self._layout, self._chain, self._goals = layout, layout.chain, goals
        self._tolerance, self._until = tolerance, until
        self.tie = max(TIE, 10 * tolerance)
        self._decisions = [node for node in layout.backwards if layout.chain.kinds[node] == DECISION]
        self.lower = lower
        """What is unknown is taken to be lost."""
        lower += [0.0] * (len(layout.ranks) - len(lower))
        for node in goals:
            lower[node] = 1.0
        raise_values(layout, lower, tolerance, until)
        self.choices = self._greatest(lower, {})
        self.hopeful = self._hoping(lower)
        """It is taken to be won, but the only options are the best so far and the policies'."""
        ways, menus = self._chain.ways, self._chain.menus
        allowed = {
            node: [
                ways[node][0][option]
                for option in (menus[node].usual, self.choices.get(node, menus[node].usual))
            ]
            for node in self._decisions
        }
        raise_values(layout, self.hopeful, tolerance, until, allowed)
        self.choices = {
            node: option for node, option in self.choices.items() if self._is_better(node, option)
        }
        self._forced = self._hurried(self.choices, lower, goals)
        self.choices |= self._forced

    def _hoping(self, values: list[float]) -> list[float]:
        kinds = self._chain.kinds
        return [
            1.0 if kinds[node] > ROUND and kinds[node] != ENDED else one for node, one in enumerate(values)
        ]

    def upper(self, is_ceiling: bool = False) -> list[float]:
        """What is unknown is taken to be won, with every option."""
        upper = self.hopeful.copy()
        raise_values(self._layout, upper, self._tolerance, self._until, is_ceiling=is_ceiling)
        return upper

    def _greatest(self, values: list[float], preferred: Choices) -> dict[int, int]:
        ways, menus, choices = self._chain.ways, self._chain.menus, {}
        for node in self._decisions:
            nodes, usual = ways[node][0], menus[node].usual
            option, enough = preferred.get(node, usual), values[node] - self.tie
            if enough > 0 and values[nodes[option]] < enough:
                worths = [values[to] for to in nodes]
                option = usual if worths[usual] >= enough else worths.index(max(worths))
            if enough > 0 and option != usual:
                choices[node] = option
        self._chain.spend(10 + 5 * len(self._decisions))
        return choices

    def _is_better(self, node: int, option: int) -> bool:
        """And does not only seem so, because less has been followed after the policies' option."""
        nodes = self._chain.ways[node][0]
        usual = nodes[self._chain.menus[node].usual]
        known = 1 - (self.hopeful[usual] - self.lower[usual])
        return self.lower[usual] == 0 or self.lower[nodes[option]] * known > self.lower[usual]

    def _hurried(
        self, choices: Choices, values: list[float], goals: Collection[int], is_one_round: bool = False
    ) -> dict[int, int]:
        """Putting a thing off can be as good as doing it, but not for ever. These choices end such circles."""
        kinds, ways, menus = self._chain.kinds, self._chain.ways, self._chain.menus
        forced: dict[int, int] = {}
        queue, found, spare = list(goals), set(goals), []
        while queue:
            to = queue.pop()
            for node in self._layout.sources.get(to, ()):
                if node in found or (is_one_round and kinds[node] == ROUND):
                    continue
                if node not in menus or ways[node][0][choices.get(node, menus[node].usual)] == to:
                    found.add(node)
                    queue.append(node)
                elif values[to] >= values[node] - self.tie > 0:
                    spare.append((node, to))
            while spare and not queue:
                node, to = spare.pop()
                if node not in found:
                    forced[node] = ways[node][0].index(to)
                    found.add(node)
                    queue.append(node)
        self._chain.spend(20 + 5 * len(found) + self._layout.size)
        return forced

    def _departure(self, values: list[float], node: int, option: int) -> Departure:
        nodes = self._chain.ways[node][0]
        return Departure(option, values[nodes[option]], values[nodes[self._chain.menus[node].usual]])

    def as_good(self, node: int, option: int) -> list[int]:
        """The options that are known to be worth what this one is. Merely putting it off does not count."""
        nodes, label = self._chain.ways[node][0], self._chain.menus[node].options[option]
        is_an_offer = not self._chain.menus[node].subject
        worth, hope = self.lower[nodes[option]], self.hopeful[nodes[option]]
        return [
            other
            for other, to in enumerate(nodes)
            if to == nodes[option]
            or (
                abs(self.lower[to] - worth) <= _ALIKE * worth
                and max(hope, self.hopeful[to]) - worth <= 100 * _ALIKE
                and not (worth and is_an_offer and self._leads_to(to, label))
            )
        ]

    def _leads_to(self, node: int, option: tuple[str, str]) -> bool:
        """Whether it can be come back to soon, with nothing left to chance."""
        ways, menus, reached = self._chain.ways, self._chain.menus, [node]
        for one in islice(reached, _MOST_LINKS):
            if one in menus and option in menus[one].options:
                return True
            if one in menus or len(ways[one][0]) == 1:
                reached += ways[one][0]
        return False

    def advised(self) -> Advised:
        """The same at any time."""
        choices = _departing(self._chain, self.choices)
        departures = {(ANY_TIME, node): self._departure(self.lower, node, choices[node]) for node in choices}
        return Advised(Plan(choices), self.upper(is_ceiling=True)[START], departures)

    def timed(self, untimed: Advised, visits: Mapping[int, Collection[int]], until: int) -> Advised:
        """Works back from the limit of rounds, until it no longer tells. Departures are given for the `visits`."""
        layout, chain = self._layout, self._chain
        lower = upper = [0.0] * len(self.lower)
        wins = [float(node in self._goals) for node in range(len(lower))]
        hopes, plans, departures = self._hoping(wins), list[Choices](), dict(untimed.departures)
        for left in range(chain.rounds_left + 1):
            later = lower, upper
            lower = round_before(layout, wins, lower, until)
            upper = round_before(layout, hopes, upper, until, is_ceiling=True)
            choices = self._greatest(lower, self._forced)
            if layout.loops:
                onward = [node for node in layout.backwards if chain.kinds[node] == ROUND and lower[node]]
                choices |= self._hurried(choices, lower, [*self._goals, *onward], is_one_round=True)
            choices = _departing(chain, choices)
            plans.append(plans[-1] if plans and plans[-1] == choices else choices)
            for node in choices.keys() & visits.get(left, ()):
                departures[left, node] = self._departure(lower, node, choices[node])
            change = max(max(map(sub, lower, later[0])), max(map(sub, upper, later[1])))
            chain.spend(50 + len(lower))
            if change <= 1e-15 or chain.spent >= until:
                break
        at_most = min(untimed.at_most, upper[START] + max(change, 0.0) * (chain.rounds_left + 1 - len(plans)))
        return Advised(Plan(untimed.plan.choices, plans), at_most, departures)


def _departing(chain: Chain, choices: Choices) -> dict[int, int]:
    return {node: option for node, option in choices.items() if option != chain.menus[node].usual}
