"""Finds the states that a loop can come to: all of them if they end, and otherwise all that matter."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from rulewright.odds.chains import Moves, absorbed, groups_of
from rulewright.odds.throws import added_up
from rulewright.odds.work import Spread, Weights, Work

State = tuple[Any, ...]
"""The loop's inputs; once it has stopped, `STOPPED` and its result."""

STOPPED = object()

_MOST_STATES = 100_000
_MOST_PASSES = 2_000
_MOVES_AT_ONCE = 10_000
_WORK_A_BATCH = 300

Control = Callable[[State], State]
"""A state without the counters that nothing depends on."""

Passes = Callable[[Sequence[State]], Sequence[tuple[Weights, int]]]
"""Where one pass leads from each of some states, with the total of its weights."""


def leaping(work: Work, passes: Passes, start: State, at: int) -> Passes:
    """For a loop whose dice bear only on the running total `at` this position: its first pass goes to the end.

    What each pass adds does not depend on the total, so it is found with a total of 0, and all are added up at once.
    """
    added: Counter[tuple[tuple[tuple[int, int], ...], int]] = Counter()
    state = (*start[:at], 0, *start[at + 1 :])
    seen: set[State] = set()
    while state not in seen and len(seen) < _MOST_STATES:
        seen.add(state)
        before = work.fault, work.cut
        ((weights, total),) = passes([state])
        work.spend(40 + 4 * len(weights))
        if not weights or work.fault is not before[0] or (to := next(iter(weights)))[0] is STOPPED:
            work.fault, work.cut = before
            break
        added[tuple([(to[at], weight) for to, weight in weights.items()]), total] += 1
        state = (*to[:at], 0, *to[at + 1 :])
    if not added:
        return passes
    sums, total = added_up(work, [(Spread(dict(ways), of), count) for (ways, of), count in added.items()])
    leap = {(*state[:at], start[at] + more, *state[at + 1 :]): weight for more, weight in sums.items()}, total
    return lambda states: [leap] if states == [start] else passes(states)


class _Numbers(dict[State, int]):
    """Numbers each state when it is first looked up, and notes the state that led to it."""

    __slots__ = ("parent", "parents", "states")

    def __init__(self, start: State) -> None:
        self[start] = 0
        self.states, self.parents, self.parent = [start], [-1], 0

    def __missing__(self, state: State) -> int:
        number = self[state] = len(self)
        self.states.append(state)
        self.parents.append(self.parent)
        return number


class Explorer:
    def __init__(self, work: Work, passes: Passes, start: State) -> None:
        self._work = work
        self._passes = passes
        self._numbers = _Numbers(start)
        self.states = self._numbers.states
        self._chain: list[Moves | None] = [None]
        self._results: dict[int, Any] = {}
        """Of the states that have stopped, or surely do at once."""
        self._moves = 0
        self._batch = 1

    def _expand(self, waiting: Sequence[int]) -> None:
        numbers, states, chain, results = self._numbers, self.states, self._chain, self._results
        number_of = numbers.__getitem__
        while batch := waiting[: self._batch]:
            waiting, moves = waiting[len(batch) :], 0
            passes = self._passes([states[at] for at in batch])
            for number, (weights, total) in zip(batch, passes, strict=True):
                moves += len(weights)
                if (
                    total == 1 == len(weights)
                    and (state := next(iter(weights)))[0] is STOPPED
                    and weights[state] == 1
                ):
                    results[number] = state[1]
                    continue
                numbers.parent = number
                chain[number] = tuple(map(number_of, weights)), tuple(weights.values()), total
            for number in range(len(chain), len(states)):
                if states[number][0] is STOPPED:
                    results[number] = states[number][1]
            chain += [None] * (len(states) - len(chain))
            self._moves += moves
            self._work.spend(_WORK_A_BATCH + 30 * len(batch) + 4 * moves)
            self._work.hold(2 * len(states) + self._moves // 8)
            fitting = 1 + _MOVES_AT_ONCE * len(batch) // (moves + 1)
            self._batch = min(4 * self._batch, fitting, _MOVES_AT_ONCE // 20)

    def everything(self, control: Control | None) -> bool:
        """False if the states do not seem to end."""
        controls: set[State] = set()
        done = 0
        # If they do not end, some work must be left for finding the likely ones.
        reserve = self._work.left // 2
        for _ in range(_MOST_PASSES):
            found = len(self.states)
            if found == done or found > _MOST_STATES or self._work.left < reserve:
                return found == done
            waiting = [number for number in range(done, found) if number not in self._results]
            if control and any(self._has_come_round(number, control, controls) for number in waiting):
                return False
            self._expand(waiting)
            done = found
        return False

    def _has_come_round(self, number: int, control: Control, seen: set[State]) -> bool:
        """If only the counters have changed since an earlier pass, they can change so again, without end."""
        now = control(self.states[number])
        if now not in seen:
            seen.add(now)
            return False
        while (number := self._numbers.parents[number]) >= 0:
            self._work.spend(1)
            if control(self.states[number]) == now:
                return True
        return False

    def trapped(self) -> set[State]:
        """Once everything is known: the states that never lead to an end."""
        trapped: set[int] = set()
        for group, rows in groups_of(self._chain):
            reached = {target for targets, _, _ in rows for target in targets}
            if reached and reached.difference(group) <= trapped:
                trapped.update(group)
        return {self.states[number] for number in trapped}

    def likely(self, is_trapped: Callable[[State], bool] | None) -> None:
        """Keeps to the states that nearly all the weight stays within. Floats only choose them."""
        enough = 2.0**-self._work.precision
        least = enough / 2**16
        visited: dict[int, list[tuple[int, float]]] = {}
        mass = {0: 1.0}
        while sum(mass.values()) > enough:
            going = [at for at in mass if mass[at] >= least and at not in self._results]
            new = [
                at for at in going if at not in visited and not (is_trapped and is_trapped(self.states[at]))
            ]
            self._expand([at for at in new if self._chain[at] is None])
            for number in new:
                targets, weights, total = self._chain[number] or ((), (), 1)
                visited[number] = [(to, part / total) for to, part in zip(targets, weights, strict=True)]
            after: dict[int, float] = {}
            for number in going:
                for target, share in visited.get(number, ()):
                    after[target] = after.get(target, 0.0) + mass[number] * share
            self._work.spend(20 + sum([6 + len(visited.get(number, ())) for number in going]))
            mass = after
        self._chain = [moves if number in visited else None for number, moves in enumerate(self._chain)]

    def results(self) -> tuple[Spread, bool]:
        """Also whether some weight goes round for ever."""
        (ends, total), is_endless = absorbed(self._work, self._chain)
        weights: Weights = {}
        for number, weight in ends.items():
            if number in self._results:
                weights[self._results[number]] = weights.get(self._results[number], 0) + weight
            else:
                self._work.cut = True
        return Spread(weights, total), is_endless
