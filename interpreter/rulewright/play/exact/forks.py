"""Walks every sequence of outcomes, depth first, by playing the same piece again for each."""

from collections.abc import Callable, Iterator, Sequence
from math import lcm
from typing import Any, TypeVar

from rulewright.odds.work import Spread, Weights
from rulewright.play.things import Thing
from rulewright.program.operations import TUPLES

_Found = TypeVar("_Found")

# A path is cut, into the error bound, only where a loop has made it both long and unlikely.
_LONG_PATH, _UNLIKELY_BITS = 24, 70


class _Cut(Exception):
    pass


class Again(Exception):
    """The path is to be played again, and will stop sooner."""


def has_things(value: Any) -> bool:
    return isinstance(value, Thing) or (type(value) in TUPLES and any(map(has_things, value)))


class _Fork:
    def __init__(self, spread: Spread) -> None:
        self.outcomes = list(spread.weights.items())
        self.total = spread.total
        self.taken = 0
        self.holds_things = any(map(has_things, spread.weights))


class Forks:
    def __init__(self, given: Sequence[tuple[Any, ...]] = ()) -> None:
        """Every path begins with the `given` turnings, as `taken` once gave them."""
        self._given = given
        self._forks: list[_Fork] = []
        self._depth = 0
        self.weight = self.total = 1

    @property
    def is_replaying(self) -> bool:
        return self._depth < len(self._given)

    @property
    def has_forked(self) -> bool:
        """On this path, since the given turnings."""
        return self._depth > len(self._given)

    def taken(self) -> tuple[tuple[Any, ...], ...]:
        """Each turning so far: its index, and its value unless that would be out of date."""
        forks = self._forks[: self._depth - len(self._given)]
        own = [(one.taken,) if one.holds_things else (one.taken, one.outcomes[one.taken][0]) for one in forks]
        return (*self._given, *own)

    def replayed(self) -> tuple[Any, ...]:
        self._depth += 1
        return self._given[self._depth - 1]

    def take(self, spread: Callable[[], Spread]) -> Any:
        if self.is_replaying:
            index, *value = self.replayed()
            return value[0] if value else list(spread().weights)[index]
        depth = self._depth - len(self._given)
        if depth == len(self._forks):
            if depth > _LONG_PATH and self.total >> _UNLIKELY_BITS > self.weight:
                raise _Cut
            if not (found := spread()).weights:
                raise _Cut
            self._forks.append(_Fork(found))
        elif (old := self._forks[depth]).holds_things:
            # Things that were made on the way here are made anew each time.
            old.outcomes = list(spread().weights.items())
        fork = self._forks[depth]
        value, weight = fork.outcomes[fork.taken]
        self._depth += 1
        self.weight *= weight
        self.total *= fork.total
        return value

    def paths(self, attempt: Callable[[], _Found]) -> Iterator[tuple[_Found, int, int]]:
        """What each attempt gives, with its weight and the total of that."""
        while True:
            self._depth, self.weight, self.total = 0, 1, 1
            try:
                yield attempt(), self.weight, self.total
            except Again:
                continue
            except _Cut:
                pass
            while self._forks and self._forks[-1].taken + 1 == len(self._forks[-1].outcomes):
                self._forks.pop()
            if not self._forks:
                return
            self._forks[-1].taken += 1


def mixed(paths: Sequence[tuple[Any, int, int]]) -> Spread:
    total = lcm(*{under for _, _, under in paths})
    weights: Weights = {}
    for value, weight, under in paths:
        weights[value] = weights.get(value, 0) + weight * (total // under)
    return Spread(weights, total)
