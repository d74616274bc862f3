"""Chances and means, rounded for a reader. What can happen never reads as 0%, nor what can fail as 100%."""

from decimal import Context, Decimal
from fractions import Fraction
from math import nextafter

_DIGITS = Context(prec=20)
_TOO_LONG_TO_SPELL = 10**12


def percent(chance: float | Fraction, places: int = 2) -> str:
    if chance in (0, 1):
        return "100%" if chance else "0%"
    text, least = f"{float(chance) * 100:.{places}f}", 10**-places
    if float(text) == 0:
        return f"<{least:.{places}f}%"
    return f">{100 - least:.{places}f}%" if float(text) == 100 else f"{text}%"


def as_float(chance: Fraction) -> float:
    """Only what is impossible or certain comes to 0 or 1."""
    return float(chance) if chance in (0, 1) else min(max(float(chance), nextafter(0, 1)), nextafter(1, 0))


def interval_text(ends: tuple[float, float], places: int = 2) -> str:
    return " to ".join(percent(end, places) for end in ends)


def points(change: float | Fraction, places: int = 2) -> str:
    """A difference between two chances, in hundredths."""
    return f"{float(change) * 100:+.{places}f}" if change else "0"


def decimal_of(number: int | Fraction) -> Decimal:
    """A book's numbers can be too large for a float."""
    return _DIGITS.divide(Decimal(number.numerator), Decimal(number.denominator))


def root_of(number: Fraction) -> Fraction:
    return Fraction(_DIGITS.sqrt(decimal_of(number)))


def rounded(number: int | Fraction, *, signed: bool = False) -> str:
    sign = "+" if signed and number else ""
    if number and not 0.005 <= abs(Fraction(number)) < _TOO_LONG_TO_SPELL:
        return f"{decimal_of(number):{sign}.2g}"
    return f"{decimal_of(number):{sign}.{0 if number.denominator == 1 else 2}f}"


def for_a_spreadsheet(number: int | Fraction) -> str:
    return f"{float(number):.12g}" if abs(Fraction(number)) < 10**300 else f"{decimal_of(number):.12g}"
