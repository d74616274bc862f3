"""Finds the states that a loop can come to: all of them if they end, and otherwise all that matter."""

from collections.abc import Callable
from typing import Any

from rulewright.odds.chains import Moves, absorbed, groups_of
from rulewright.odds.work import Spread, Work

State = tuple[Any, ...]
"""The loop's inputs; once it has stopped, `STOPPED` and its result."""

STOPPED = object()

_MOST_STATES = 100_000
_MOST_PASSES = 10_000


class Explorer:
    def __init__(self, work: Work, one_pass: Callable[[State], Spread], start: State) -> None:
        self._work = work
        self._one_pass = one_pass
        self.states = [start]
        self._numbers = {start: 0}
        self._parents = [-1]
        self.chain: list[Moves | None] = [None]

    def _expand(self, number: int) -> Moves:
        weights, total = self._one_pass(self.states[number])
        numbers, states = self._numbers, self.states
        targets = list(map(numbers.get, weights))
        if None in targets:
            for at, state in enumerate(weights):
                if targets[at] is None:
                    targets[at] = numbers[state] = len(states)
                    states.append(state)
                    self._parents.append(number)
                    self.chain.append(None)
            self._work.hold(2 * len(states))
        self._work.spend(8 + 3 * len(targets))
        moves = self.chain[number] = Moves(targets, list(weights.values()), total)  # type: ignore[arg-type]
        return moves

    def everything(self, control: Callable[[State], State] | None) -> bool:
        """False if the states do not seem to end. `control` leaves out the counters that nothing depends on."""
        controls = set()
        passes = end_of_pass = 0
        for number, state in enumerate(self.states):
            if number > end_of_pass:
                passes, end_of_pass = passes + 1, len(self.states) - 1
            if passes > _MOST_PASSES or number > _MOST_STATES:
                return False
            if state[0] is not STOPPED:
                if control:
                    if control(state) in controls and self._has_come_round(number, control):
                        return False
                    controls.add(control(state))
                self._expand(number)
        return True

    def _has_come_round(self, number: int, control: Callable[[State], State]) -> bool:
        """If only the counters have changed since an earlier pass, they can change so again, without end."""
        now = control(self.states[number])
        while (number := self._parents[number]) >= 0:
            self._work.spend(1)
            if control(self.states[number]) == now:
                return True
        return False

    def trapped(self) -> set[State]:
        """Once everything is known: the states that never lead to an end."""
        trapped: set[int] = set()
        for group in groups_of(self.chain):
            reached = {target for state in group for target in self.chain[state].targets}  # type: ignore[union-attr]
            if reached and reached.difference(group) <= trapped:
                trapped.update(group)
        return {self.states[number] for number in trapped}

    def likely(self, is_trapped: Callable[[State], bool]) -> None:
        """Keeps to the states that nearly all the weight stays within. Floats only choose them."""
        enough = 2.0**-self._work.precision
        least = enough / 2**16
        visited: dict[int, list[tuple[int, float]]] = {}
        mass = {0: 1.0}
        while sum(mass.values()) > enough:
            after: dict[int, float] = {}
            for number, weight in mass.items():
                if weight < least or self.states[number][0] is STOPPED or is_trapped(self.states[number]):
                    continue
                if number not in visited:
                    targets, weights, total = self.chain[number] or self._expand(number)
                    visited[number] = [(to, part / total) for to, part in zip(targets, weights, strict=True)]
                self._work.spend(3 + len(visited[number]))
                for target, share in visited[number]:
                    after[target] = after.get(target, 0.0) + weight * share
            mass = after
        self.chain = [moves if number in visited else None for number, moves in enumerate(self.chain)]

    def results(self) -> tuple[Spread, bool]:
        """Also whether some weight goes round for ever."""
        (ends, total), is_endless = absorbed(self._work, self.chain)
        weights = {}
        for number, weight in ends.items():
            if self.states[number][0] is STOPPED:
                weights[self.states[number][1]] = weight
            else:
                self._work.cut = True
        return Spread(weights, total), is_endless
