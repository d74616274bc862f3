"""Follows the likeliest positions first.

Chance is poured into the chain, and each node holds what has flowed into it. One that holds enough passes it on, and
is followed first if it has not been. When none holds enough, less will do. This only guides: no answer rests on it.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from operator import mul

from rulewright.simulate.exact.chain import CHANCE, DECISION, ROUND, UNFOLLOWED, Chain, Ways

_LOWERING = 3
_NEVER = 1 << 62
_IDLE_LAPS = 30


class Flow:
    def __init__(
        self,
        chain: Chain,
        sources: Iterable[tuple[int, float, int]],
        split: Callable[[int], Ways],
        doubts: Sequence[float] = (),
    ) -> None:
        """A source is a node, its chance and the rounds begun by then. `split` gives the ways out of a decision.

        What a node holds counts for as much as its value is in doubt, which for a new one is wholly.
        """
        self._chain, self._split = chain, split
        self._doubts = list(doubts)
        self._held = [0.0] * len(doubts)
        self._begun = [_NEVER] * len(doubts)
        """The fewest rounds that have begun for any of what a node holds."""
        self._splits: dict[int, Ways] = {}
        self._grow()
        for node, chance, begun in sources:
            self._held[node] += chance
            self._begun[node] = min(self._begun[node], begun)
        self.left = 1.0
        """About how much has yet to come to an end."""

    def _grow(self) -> None:
        more = len(self._chain.kinds) - len(self._held)
        self._held += [0.0] * more
        self._doubts += [1.0] * more
        self._begun += [_NEVER] * more

    def run(self, until: int, negligible: float) -> bool:
        """True if what is left is negligible; False if the work has come to `until`, or memory is full."""
        chain, enough = self._chain, 1.0
        self._grow()
        while chain.unfollowed:
            weights = list(map(mul, self._held, self._doubts))
            self.left = sum(weights)
            if self.left <= negligible:
                return True
            if chain.spent >= until or chain.is_full:
                return False
            enough = min(enough, max(weights)) / _LOWERING
            chain.spend(len(weights))
            ready = [node for node, weight in enumerate(weights) if weight >= enough]
            self._pass_on(deque(sorted(ready, key=weights.__getitem__, reverse=True)), enough, until)
        self.left = 0.0
        return True

    def _pass_on(self, queue: deque[int], enough: float, until: int) -> None:
        chain, held, begun, doubts = self._chain, self._held, self._begun, self._doubts
        kinds, ways = chain.kinds, chain.ways
        work = idle = 0
        while queue:
            node = queue.popleft()
            amount, rounds = held[node], begun[node]
            if amount * doubts[node] < enough:
                continue
            if kinds[node] == UNFOLLOWED:
                if chain.spent >= until or chain.is_full:
                    break
                chain.follow(node)
                self._grow()
                idle = 0
            held[node], begun[node], kind = 0.0, _NEVER, kinds[node]
            if kind == CHANCE:
                nodes, chances = ways[node]
            elif kind == DECISION:
                nodes, chances = self._ways(node)
            elif kind == ROUND and rounds < chain.rounds_left:
                nodes, chances = ways[node]
                rounds += 1
            else:
                continue
            for to, chance in zip(nodes, chances):  # noqa: B905 - checking would double the cost
                old = held[to]
                new = held[to] = old + amount * chance
                if new >= enough > old:
                    queue.append(to)
                if rounds < begun[to]:
                    begun[to] = rounds
            work += 5 + len(nodes)
            idle += 1
            if work > 20_000:
                chain.spend(work)
                work = 0
                if chain.spent >= until or not chain.unfollowed:
                    break
                if idle > _IDLE_LAPS * (len(kinds) - chain.unfollowed):
                    self._skip_ahead(queue)
                    break
        chain.spend(work)

    def _ways(self, node: int) -> Ways:
        if self._chain.kinds[node] != DECISION:
            return self._chain.ways[node]
        if node not in self._splits:
            self._splits[node] = self._split(node)
        return self._splits[node]

    def _skip_ahead(self, circling: Iterable[int]) -> None:
        """What goes round and round is handed to the unfollowed nodes that it may come to in the end, if any."""
        held, begun, reached = self._held, self._begun, list(dict.fromkeys(circling))
        amount, rounds = (
            sum(held[node] for node in reached),
            min((begun[node] for node in reached), default=0),
        )
        for node in reached:
            held[node] = 0.0
        seen = set(reached)
        for node in reached:
            further = [to for to in self._ways(node)[0] if to not in seen and self._doubts[to]]
            seen.update(further)
            reached += further
        ends = {node: held[node] + 1e-100 for node in reached if self._chain.kinds[node] == UNFOLLOWED}
        total = sum(ends.values())
        for node, share in ends.items():
            held[node] += amount * (share / total)
            begun[node] = min(begun[node], rounds)
        self._chain.spend(20 * len(reached))
