"""Figures that are known to lie between two others, shown with no more digits than that supports."""

from math import ceil, floor, log10
from typing import NamedTuple

from rulewright.report.figures import percent

WIDEST = 5e-4
"""A chance that is less sure than this is shown as a range, and its fight is not settled."""
MOST_PLACES = 4


class Bounded(NamedTuple):
    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    def less(self, other: "Bounded") -> "Bounded":
        return Bounded(self.low - other.high, self.high - other.low)


def _places(width: float) -> int:
    """The decimal places whose last is at least twice as large as the doubt."""
    return floor(-log10(2 * width) + 1e-9) if width > 0 else 15


def _outward(figure: Bounded, sign: str = "") -> list[str]:
    places = 1 if figure.width >= 1 else 2
    scale = 10**places
    ends = floor(figure.low * scale + 1e-9) / scale, ceil(figure.high * scale - 1e-9) / scale
    return [f"{end:{sign}.{places}f}" if end else "0" for end in ends]


def _in_points(chance: Bounded) -> Bounded:
    return Bounded(chance.low * 100, chance.high * 100)


def chance_text(chance: Bounded, most: int = MOST_PLACES) -> str:
    if chance.width > WIDEST:
        return " to ".join(
            f"{end.replace('100.00', '100').replace('100.0', '100')}%" for end in _outward(_in_points(chance))
        )
    # As in odds, what was cut off does not keep a certainty from reading as one.
    shown = 0 if chance.low == 0 else 1 if chance.high >= 1 else chance.middle
    return percent(shown, min(most, _places(chance.width * 100)))


def number_text(number: Bounded, most: int = 3) -> str:
    places = min(most, _places(number.width))
    return f"{number.middle:.{places}f}" if places > 0 else " to ".join(_outward(number))


def change_text(change: Bounded, most: int = 3) -> str:
    """One that is sure not to be 0 gets the places that it takes to show so."""
    sure = _places(change.width)
    if sure < 1:
        return " to ".join(_outward(change, "+"))
    if change.may_be_zero:
        return "0"
    places = min(sure, max(most, 1 - floor(log10(abs(change.middle)))))
    text = f"{change.middle:+.{places}f}"
    return text if float(text) else f"{change.low:+.1g} to {change.high:+.1g}"


def points_text(change: Bounded, most: int = MOST_PLACES) -> str:
    """A difference between two chances, in hundredths."""
    return change_text(_in_points(change), most)


def bound_text(bound: float) -> str:
    """In points, rounded up."""
    points = max(bound * 100, 1e-10)
    places = max(0, -floor(log10(points)))
    return f"{ceil(points * 10**places - 1e-9) / 10**places:.{places}f}"
