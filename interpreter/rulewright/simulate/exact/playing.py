"""Carries the whole chance of a fight through the chain, a round at a time. What is reported comes from here.

Nothing is ever added, so whatever does not come to an ending is in the bound, however it was lost.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import fsum

from rulewright.simulate.exact.chain import CHANCE, CUT, DECISION, ROUND, START, TAILS, UNFOLLOWED
from rulewright.simulate.exact.layout import Layout
from rulewright.simulate.exact.results import Settled, Shortfall
from rulewright.simulate.exact.values import round_before
from rulewright.simulate.tally import UNFINISHED, Ending

Choices = Mapping[int, int]
"""The option that is taken at each decision where it is not the policies'."""

ANY_TIME = -1

_HALF_AN_ULP = 2.0**-53
_ROUNDINGS_A_WAY = 64
"""Allowed for the graph's own arithmetic, and for ours in joining and multiplying its chances."""
_FIRST_LOOK = 64
"""The rounds, or the laps of a loop within one, after which it is worth asking whether they will ever end."""


@dataclass(frozen=True, slots=True)
class Plan:
    choices: Choices
    near_the_limit: Sequence[Choices] = ()
    """In place of those, by how many more rounds may begin."""

    def at(self, left: int) -> Choices:
        return self.near_the_limit[left] if 0 <= left < len(self.near_the_limit) else self.choices


POLICIES = Plan({})


class Playing:
    def __init__(
        self, layout: Layout, plan: Plan, until: int, fineness: float = 1e-13, timed: int = 0
    ) -> None:
        """It leaves off once less than `fineness` is still in play.

        Visits are told apart by the rounds left, where those are fewer than `timed` or the plan depends on them.
        """
        self._layout, self._chain, self._plan, self._until = layout, layout.chain, plan, until
        self.endings: dict[Ending, float] = defaultdict(float)
        self.rounds: dict[int, float] = defaultdict(float)
        """By how many have begun."""
        self.visits: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        """By the rounds left or `ANY_TIME`, how often each decision is come to."""
        self.first_reached: dict[int, int] = {}
        """For each decision, the rounds that had begun."""
        self.endless = 0.0
        """The chance of a round that goes on for ever."""
        self._is_cut_short = False
        self._held = [0.0] * len(layout.ranks)
        self._roundings = 0.0
        self._looping: set[int] | None = None
        self._play(fineness, max(timed, len(plan.near_the_limit)))

    def stranded(self, node: int) -> float:
        """What has come to a node that is unfollowed, faulty or cut."""
        return self._held[node]

    def _play(self, fineness: float, timed: int) -> None:
        limit, entering, look_at = self._chain.rounds_left, {START: 1.0}, _FIRST_LOOK
        earlier: dict[int, float] = {}
        for begun in range(limit + 1):
            left, in_play = limit - begun, sum(entering.values())
            # There is no use in being far finer than what has been lost already.
            fine = max(fineness, (1 - in_play - sum(self.endings.values())) * 1e-5)
            if in_play <= fine:
                return
            if self._is_cut_short or self._chain.spent >= self._until:
                self._is_cut_short = True
                return
            if begun == look_at and left > begun and not timed:
                visits = self.visits[ANY_TIME]
                if self._ends_in_stalemate(entering, left, fine):
                    for node, times in visits.items():
                        visits[node] += (times - earlier.get(node, 0.0)) * (left + 1) / (begun / 2)
                    return
                look_at *= 2
            if begun * 2 >= look_at > (begun - 1) * 2:
                earlier = dict(self.visits[ANY_TIME])
            visits = self.visits[left if left < timed else ANY_TIME]
            for node, amount in entering.items():
                self._held[node] += amount
            entering = self._round(begun, visits, fine / len(self._layout.order))
        self._end(UNFINISHED, limit, fsum(entering.values()))

    def _end(self, ending: Ending, begun: int, amount: float) -> None:
        if amount:
            self.endings[ending] += amount
            self.rounds[begun] += amount
            self._roundings += self.endings[ending] + self.rounds[begun]

    def _round(self, begun: int, visits: dict[int, float], least: float) -> dict[int, float]:
        """Gives what is about to begin the next."""
        chain, layout, held = self._chain, self._layout, self._held
        kinds, ways, ways_in, forwards = chain.kinds, chain.ways, layout.ways_in, layout.forwards
        choices = self._plan.at(chain.rounds_left - begun)
        leaving: dict[int, float] = defaultdict(float)
        for lap in count(1):
            roundings, work = 0.0, 30 + len(forwards) // 4
            # This is lazy, so it finds what has been put further on in the meantime.
            for node in compress(forwards, map(held.__getitem__, forwards)):
                amount, held[node] = held[node], 0.0
                work += 4
                if amount < least:
                    continue
                roundings += amount * (ways_in[node] + _ROUNDINGS_A_WAY)
                nodes, chances = ways[node]
                if kinds[node] == CHANCE:
                    for to, chance in zip(nodes, chances):  # noqa: B905 - checking would double the cost
                        held[to] += amount * chance
                    work += len(nodes)
                elif kinds[node] == DECISION:
                    visits[node] += amount
                    self.first_reached.setdefault(node, begun)
                    held[nodes[choices.get(node, chain.menus[node].usual)]] += amount
                else:
                    leaving[nodes[0]] += amount
            self._roundings += roundings
            chain.spend(work + len(layout.loops) // 4)
            if lap % _FIRST_LOOK == 0:
                self._drop_endless(choices)
            if not any(map(held.__getitem__, layout.loops)):
                break
            if chain.spent >= self._until:
                self._is_cut_short = True
                break
        for ending, ends in layout.ends.items():
            self._roundings += sum([held[node] * (ways_in[node] + _ROUNDINGS_A_WAY) for node in ends]) * lap
            self._end(ending, begun, fsum(map(held.__getitem__, ends)))
            for node in ends:
                held[node] = 0.0
            chain.spend(2 * len(ends))
        return leaving

    def _unable_to_reach(self, goals: Sequence[int], choices: Choices) -> set[int]:
        """The nodes from which none of those kinds can be come to."""
        chain, order = self._chain, self._layout.order

        def can_go(node: int, to: int) -> bool:
            menu = chain.menus.get(node)
            return menu is None or chain.ways[node][0][choices.get(node, menu.usual)] == to

        return set(order) - self._layout.leading_to(
            [one for one in order if chain.kinds[one] in goals], can_go
        )

    def _drop_endless(self, choices: Choices) -> None:
        if self._looping is None or self._plan.near_the_limit:
            self._looping = self._unable_to_reach(range(ROUND, CUT + 1), choices)
        for node in self._looping:
            self.endless += self._held[node]
            self._held[node] = 0.0

    def _ends_in_stalemate(self, entering: dict[int, float], left: int, fine: float) -> bool:
        """If nothing can end the fight any more, the rounds that are left need not be played."""
        chain, choices = self._chain, self._plan.choices
        stuck = self._unable_to_reach(range(UNFOLLOWED, CUT), choices) - {TAILS}
        if sum(amount for node, amount in entering.items() if node not in stuck) > fine:
            return False
        # Each round may still lose the tail of a throw.
        taken = {
            node: [chain.ways[node][0][choices.get(node, menu.usual)]] for node, menu in chain.menus.items()
        }
        size = len(self._held)
        lasting = round_before(self._layout, [0.0] * size, [1.0] * size, self._until, taken)
        starts = [chain.ways[node][0][0] for node in stuck if chain.kinds[node] == ROUND]
        amount = fsum(amount for node, amount in entering.items() if node in stuck)
        kept = min([1.0, *(lasting[node] for node in starts)]) ** (left + 1)
        if amount * (1 - kept) > max(fine, 1e-6):
            return False
        self._roundings += amount * _ROUNDINGS_A_WAY * left
        self._end(UNFINISHED, chain.rounds_left, amount * kept)
        return True

    def chance(self, ending: Ending) -> float:
        return min(1.0, self.endings.get(ending, 0.0))

    @property
    def error_bound(self) -> float:
        unsettled = max(0.0, 1 - fsum(self.endings.values()))
        return min(1.0, unsettled + 2 * _HALF_AN_ULP * (self._roundings + 1))

    def settled(self, first_round: int, shortfall: Shortfall) -> Settled:
        """`shortfall` is what to blame, if the bound is not negligible."""
        return Settled(
            {ending: self.chance(ending) for ending in self.endings},
            {first_round + begun: min(1.0, chance) for begun, chance in sorted(self.rounds.items())},
            self.error_bound,
            self._chain.followed,
            (shortfall or "work") if self.error_bound > (1e-8 if shortfall else 1e-6) else "",
        )
