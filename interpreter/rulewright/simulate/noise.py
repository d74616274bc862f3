"""How far chance may have moved a figure. Every interval holds the truth about 19 times in 20."""

from collections.abc import Mapping
from fractions import Fraction
from math import isqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from rulewright.simulate.tally import Gap

_DOUBT = 0.05
_PLACES = 10**12


class Estimate(NamedTuple):
    value: Fraction
    low: Fraction
    high: Fraction

    @property
    def is_beyond_noise(self) -> bool:
        """For a change: whether its interval leaves out zero."""
        return self.low > 0 or self.high < 0


def _reach(variance: Fraction, looks: int = 1) -> Fraction:
    """A book's numbers can be too large for a float, so the root is taken in integers."""
    deviation = Fraction(isqrt(int(variance * _PLACES**2)), _PLACES)
    return Fraction(NormalDist().inv_cdf(1 - _DOUBT / 2 / looks)) * deviation


def mean_of(counts: Mapping[Any, int]) -> Estimate:
    runs = sum(counts.values())
    mean = Fraction(sum(value * count for value, count in counts.items()), runs)
    squares = sum(value * value * count for value, count in counts.items()) - runs * mean * mean
    reach = _reach(squares / max(runs - 1, 1) / runs)
    return Estimate(mean, mean - reach, mean + reach)


def change_of(gap: Gap, runs: int, looks: int = 1) -> Estimate:
    """The mean change between paired runs. With several `looks`, all of them hold together (Bonferroni).

    Two pairs are added, one that differs upwards by the usual amount and one downwards. For chances that is
    Bonett and Price's interval, which stays honest when few runs differ.
    """
    usual = Fraction(gap.squares, gap.differing) if gap.differing else 1
    pairs = runs + 2
    middle = Fraction(gap.total, pairs)
    reach = _reach((Fraction(gap.squares + 2 * usual, pairs) - middle * middle) / pairs, looks)
    change = Fraction(gap.total, runs)
    return Estimate(change, min(middle - reach, change), max(middle + reach, change))
