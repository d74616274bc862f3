"""Sets of weighted states, and dropping from them what is no longer needed.

A state is a tuple: first a bit for each position that is filled or being filled, then the value at each position.
"""

from collections.abc import Callable, Iterable, Sequence
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple

from rulewright.odds.costs import weight_cost
from rulewright.odds.work import Weights, Work
from rulewright.roll.trace import UNSET

State = tuple[Any, ...]
States = dict[State, int]


class Table(NamedTuple):
    """What a step gave in each state. Its weights are `scale` times as fine as those that the step was given."""

    rows: dict[State, Weights]
    scale: int


class Mixture:
    """Gathers weights of different scales into one table."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._parts: list[tuple[State, Weights, int, int]] = []
        self._size = 0

    def add(self, state: State, weights: Weights, factor: int, scale: int) -> None:
        if weights:
            self._parts.append((state, weights, factor, scale))
            self._size += len(weights) + 1
            if self._size > self._work.limits.outcomes and len(self._parts) > 1:
                rows, scale = self.table()
                self._parts = [(state, weights, 1, scale) for state, weights in rows.items()]
                self._size = sum(map(len, rows.values())) // 2

    def add_rows(self, rows: Iterable[tuple[State, Weights]], scale: int) -> None:
        for state, weights in rows:
            self.add(state, weights, 1, scale)

    def table(self) -> Table:
        if len(self._parts) == 1 and self._parts[0][2] == 1:
            state, weights, _, scale = self._parts[0]
            return Table({state: weights}, scale)
        common = lcm(*{part[3] for part in self._parts})
        rows: dict[State, Weights] = {}
        size = 0
        for state, weights, factor, scale in self._parts:
            factor *= common // scale
            bits = factor.bit_length(), next(iter(weights.values())).bit_length()
            self._work.spend(4 + len(weights) * weight_cost(*bits))
            row = rows.get(state)
            if row is None:
                rows[state] = {value: weight * factor for value, weight in weights.items()}
                size += len(weights) + 1
            else:
                size -= len(row)
                for value, weight in weights.items():
                    row[value] = row.get(value, 0) + weight * factor
                size += len(row)
            self._work.hold(size, sum(bits))
        return Table(rows, common)


class Liveness:
    def __init__(self, reads: list[int], quick: Sequence[int]) -> None:
        """`reads` has, for each position, the bits of the positions that filling it may read.

        The `quick` positions throw no dice of their own, and each comes after those that it reads.
        """
        self._reads = reads
        self._quick = quick
        self._early: dict[tuple[int, int], list[int]] = {}
        self._plans: dict[tuple[int, int], tuple[int, Callable[[State], State] | None]] = {}

    def pruned(self, state: State, keep: int) -> State:
        """The state with only what `keep` may read, itself or through the slots that are still to be filled."""
        filled, pick = self._plans.get((state[0], keep)) or self._plan(state[0], keep)
        return pick((*state, filled, UNSET)) if pick else state

    def worth_filling(self, filled: int, keep: int) -> list[int]:
        """The quick positions that can be filled now, if that lets something else be dropped."""
        if (filled, keep) not in self._early:
            live, after, ready = self._live(filled, keep), filled, []
            for at in self._quick:
                if (live & ~filled) >> at & 1 and not self._reads[at] & ~after:
                    after |= 1 << at
                    ready.append(at)
            self._early[filled, keep] = ready if filled & live & ~self._live(after, keep) else []
        return self._early[filled, keep]

    def _live(self, filled: int, keep: int) -> int:
        live = waiting = keep
        while waiting := waiting & ~filled:
            position = waiting.bit_length() - 1
            found = self._reads[position] & ~live
            live |= found
            waiting ^= found | 1 << position
        return live

    def _plan(self, filled: int, keep: int) -> tuple[int, Callable[[State], State] | None]:
        live, width, pick = self._live(filled, keep), len(self._reads), None
        if filled & ~live:
            pick = itemgetter(width, *[at if live >> at & 1 else width + 1 for at in range(1, width)])
        plan = self._plans[filled, keep] = filled & live, pick
        return plan


def filled(state: State, position: int, value: Any) -> State:
    return (state[0] | 1 << position, *state[1:position], value, *state[position + 1 :])


def merged(values: list[Any], weights: Weights) -> Weights:
    """Gives each of the values the weight in the same place, and adds up those that are equal."""
    result = dict(zip(values, weights.values(), strict=False))
    return result if len(result) == len(values) else added_by_value(values, weights.values())


def added_by_value(values: Iterable[Any], weights: Iterable[int]) -> Weights:
    result: Weights = {}
    for value, weight in zip(values, weights):  # noqa: B905
        if value in result:
            result[value] += weight
        else:
            result[value] = weight
    return result
