"""Reads figures off outcomes and their whole-number weights, at a cost that stays bounded."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from math import gcd, lcm
from typing import Any

from rulewright.base.errors import LimitError
from rulewright.odds.costs import weight_cost

ROUNDED_MEAN = "the mean is rounded, since its exact fraction would be too long; the chances are not"
_MOST_WORK_A_MEAN = 1_000_000
_WORK_A_ROW = 100
_SPARE_BITS = 256
_MOST_LISTED = 25_000_000
"""Units of work, of which each writes two characters."""
_SMALL_PRIMES = 2 * 3 * 5 * 7 * 11 * 13
_IS_USUAL_FRACTION = getattr(Fraction, "__slots__", ()) == ("_numerator", "_denominator")


def fractions_of(weights: Iterable[int], whole: int) -> Iterator[Fraction]:
    """Several times as fast as calling `Fraction`, which would take longer than most odds do to find."""
    if not _IS_USUAL_FRACTION:
        yield from (Fraction(weight, whole) for weight in weights)
        return
    # Dice have few sides, so a long total has only small primes, and a weight seldom shares many of them.
    primes, probe = gcd(whole, _SMALL_PRIMES), 0
    if whole.bit_length() > 64 and pow(primes, whole.bit_length(), whole) == 0:
        probe = gcd(whole, primes ** (60 // primes.bit_length()))
    sure = probe // primes
    new: Any = object.__new__
    for weight in weights:
        if not probe or sure % (common := gcd(weight % probe, probe)):
            common = gcd(weight, whole)
        chance = new(Fraction)
        chance._numerator = weight // common
        chance._denominator = whole // common
        yield chance


class Chances(Mapping[Any, Fraction]):
    """Reducing a long fraction is slow, so one is made only when it is asked for."""

    def __init__(self, weights: Mapping[Any, int], whole: int) -> None:
        self.weights = weights
        self.whole = whole

    def __getitem__(self, value: Any) -> Fraction:
        return Fraction(self.weights[value], self.whole)

    def __contains__(self, value: object) -> bool:
        return value in self.weights

    def __iter__(self) -> Iterator[Any]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)


def common_denominator(values: Iterable[int | Fraction], power: int = 1) -> int | None:
    """None where adding them up exactly would take too long."""
    denominators = {value.denominator for value in values}
    common = 1
    for denominator in denominators:
        common = lcm(common, denominator)
        bits = common.bit_length() * power
        adding = len(denominators) * (weight_cost(bits, denominator.bit_length() * power) - 1)
        if adding + weight_cost(bits, bits) > _MOST_WORK_A_MEAN:
            return None
    return int(common**power)


def moment(weights: Mapping[Any, int], power: int = 1) -> Fraction:
    """The mean of that power of the values. Without a `common_denominator` it is rounded, far beyond a float."""
    sums: dict[int, int] = {}
    for value, weight in weights.items():
        sums[value.denominator] = sums.get(value.denominator, 0) + value.numerator**power * weight
    if common := common_denominator(weights, power):
        total = sum(common // denominator**power * part for denominator, part in sums.items())
    else:
        # Two values can differ by as little as one over the product of their denominators.
        common = 1 << (4 * max(sums).bit_length() + _SPARE_BITS)
        total = sum(_towards_zero(part * common, denominator**power) for denominator, part in sums.items())
    return Fraction(total, common * sum(weights.values()))


def _towards_zero(numerator: int, denominator: int) -> int:
    return numerator // denominator if numerator > 0 else -(-numerator // denominator)


def check_listable(listed: Iterable[Chances]) -> None:
    """Odds can be quick to find and to sum up, and yet take gigabytes to write out."""
    rows = digits = work = 0
    for chances in listed:
        bits = chances.whole.bit_length()
        length = len(chances) * (bits * 6 // 10 + _usual_length(chances))
        rows, digits = rows + len(chances), digits + length
        work += length // 2 + len(chances) * (_WORK_A_ROW + 3 * weight_cost(bits, bits))
    if work > _MOST_LISTED:
        raise LimitError(
            f"these odds are too long to list in full: {rows:,} outcomes, of about {digits // rows:,} digits each."
            " Ask for less with 'of', as in --of 'result >= 100', or for a sample; the table that folds its rows needs neither"
        )


def _usual_length(values: Collection[Any]) -> int:
    some = list(islice(values, 0, None, 1 + len(values) // 8))
    return sum(len(str(value)) for value in some) // len(some) if some else 0
