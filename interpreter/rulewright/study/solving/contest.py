"""How the values that have been tried stand towards the target, as far as their intervals tell."""

from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise, takewhile
from math import sqrt

from rulewright.report.solving.solution import Tried

_TOO_VAGUE = 0.25
_FAR = 0.3
_LEVEL = 1e-5


class Contest:
    def __init__(self, good: dict[int, Tried], target: Fraction, shared: float) -> None:
        """All the values had the same dice in their first `shared` runs, and their own after those."""
        self.good, self._target, self._shared = good, target, shared
        self._chances = {at: one.chance or Fraction(0) for at, one in good.items()}
        furthest = {at: max(one.high - target, target - one.low) for at, one in good.items()}
        # The middle of a wide error bound is no estimate.
        self.ranks = {
            at: self.off(at) if one.runs or one.is_sure else furthest[at] for at, one in good.items()
        }
        leader = min(furthest, key=furthest.__getitem__, default=0)
        self._ceiling = furthest.get(leader, 1)
        """The nearest value is surely no further off than this."""
        self.contenders = [
            at
            for at, one in good.items()
            if self._may_hold(one.low, one.high) and not self._beats(leader, at)
        ]

    def _may_hold(self, low: float | Fraction, high: float | Fraction) -> bool:
        return max(low - self._target, self._target - high) <= self._ceiling

    def _beats(self, leader: int, at: int) -> bool:
        """Two samples seldom both err by all their margins, which add as in Newcombe's interval for a difference."""
        one, other = self.good[at], self.good[leader]
        if not (one.runs and other.runs):
            return False
        nearer = float(self.off(at) - max(one.low - self._target, self._target - one.high))
        further = float(self._ceiling - self.off(leader))
        in_step = min(self._shared, one.runs, other.runs) / sqrt(one.runs * other.runs)
        return self.off(at) - self.off(leader) > sqrt(nearer**2 + further**2 + 2 * in_step * nearer * further)

    def off(self, at: int) -> Fraction:
        return abs(self._chances[at] - self._target)

    @property
    def best(self) -> int:
        return min(self.contenders, key=self.ranks.__getitem__)

    @property
    def is_crossed(self) -> bool:
        return min(self._chances.values()) <= self._target <= max(self._chances.values())

    @property
    def is_out_of_reach(self) -> bool:
        ones = self.good.values()
        return all(one.high < self._target for one in ones) or all(one.low > self._target for one in ones)

    @property
    def is_far_off(self) -> bool:
        """Whether even the nearest is surely no use."""
        far = (max(one.low - self._target, self._target - one.high) > _FAR for one in self.good.values())
        return self.is_out_of_reach or all(far)

    @property
    def turns(self) -> bool:
        """Whether the chance surely both rises and falls."""
        rises = falls = False
        lowest: float | Fraction = 1
        highest: float | Fraction = 0
        for one in self.good.values():
            rises, falls = rises or one.low > lowest, falls or one.high < highest
            lowest, highest = min(lowest, one.high), max(highest, one.low)
        return rises and falls

    def are_level(self, one: int, other: int) -> bool:
        """As far as any figure shows."""
        are_sure = self.good[one].is_sure and self.good[other].is_sure
        return are_sure and abs(self._chances[one] - self._chances[other]) < _LEVEL

    def level_run(self, end: int, way: int, start: int | None) -> list[int]:
        """From an end inwards, those that are level with it. None, unless the chance has moved since the start."""
        inwards = [at for at in list(self.good)[::-way] if start is not None and (at - start) * way >= 0]
        level = list(takewhile(lambda at: self.are_level(at, end), inwards))
        return level if level != inwards else []

    def is_alone(self, at: int) -> bool:
        """Whether all that it lacks to be the answer is a neighbour."""
        return self.contenders == [at] and self.is_crossed

    def goes_on_from(self, end: int, *, along_a_plateau: bool) -> bool:
        one = self.good[end]
        if end not in self.contenders or (not one.runs and one.high - one.low > _TOO_VAGUE):
            return False
        if (
            one.runs
            and self.off(end) - self.off(self.best) > (one.high - one.low) / 6
            and not self.is_out_of_reach
        ):
            return False  # More runs come first, since this way looks worse.
        if not self.is_crossed:
            return True
        if not along_a_plateau and any(
            self._chances[at] == self._chances[end] for at in self.good if at != end
        ):
            return False
        return self.off(end) == self.off(self.best) or (
            bool(one.runs) and one.low <= self._target <= one.high
        )

    def gaps(self) -> list[tuple[int, int]]:
        """Those that could hide the nearest value, and across which the chance moves by more than its doubt."""
        found, best = [], self.best
        for (low, one), (high, other) in pairwise(self.good.items()):
            least, most = sorted((self._chances[low], self._chances[high]))
            margin = (one.high - one.low + other.high - other.low) / 4
            if least <= self._target <= most:
                margin /= 2
            elif one.runs and best not in (low, high):
                continue
            may_hold = self._may_hold(min(one.low, other.low), max(one.high, other.high))
            if high - low > 1 and most - least > margin and may_hold:
                found.append((max(least - self._target, self._target - most), low, high))
        return [(low, high) for _, low, high in sorted(found)]

    def in_most_doubt(self, places: Collection[int]) -> list[int]:
        """The one that looks nearest, and of the others the one that could be nearest (as in the LUCB algorithm)."""
        first = min(places, key=self.off)
        others = sorted(
            (at for at in places if at != first),
            key=lambda at: max(self.good[at].low - self._target, self._target - self.good[at].high),
        )
        return [first, *others[:1]]
