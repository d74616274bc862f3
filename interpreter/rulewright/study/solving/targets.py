"""Reads the chance to aim at, as people write it: `65%`, `65`, `0.65`, `2/3`, `1 in 6`, `even`, `crew=65%`."""

import re
from fractions import Fraction
from typing import NamedTuple

from rulewright.ask.typed import formula_text
from rulewright.base.errors import InputError

Chance = str | float | Fraction

_NUMBER = r"(?:[0-9]{1,30}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})"
_PLAIN = re.compile(rf"({_NUMBER}) ?(%|per ?cent)?")
_RATIO = re.compile(r"([0-9]{1,30}) ?(?:/|in|out of) ?(0*[1-9][0-9]{0,29})")
_EVEN = ("even", "evens", "50/50", "50-50", "50:50")
_HOW = "write it as 65%, 0.65 or 2/3"


class Target(NamedTuple):
    chance: Fraction = Fraction(1, 2)
    whose: str = ""
    """The side or the outcome that it is the chance of, if one was named."""
    is_even: bool = False


def target_of(chance: Chance) -> Target:
    """Raises `InputError`."""
    if isinstance(chance, bool) or not isinstance(chance, Chance | int):
        raise InputError(f"a chance is a number or a string; {_HOW}")
    if not isinstance(chance, str):
        # A program's 1 is a certainty.
        return Target(
            Fraction(1) if chance == 1 else _share(Fraction(formula_text("chance", chance)), chance)
        )
    whose, _, text = (part.strip() for part in chance.rpartition("="))
    text = " ".join(text.lower().split())
    if text in _EVEN:
        return Target(whose=whose, is_even=True)
    if ratio := _RATIO.fullmatch(text):
        return Target(_checked(Fraction(int(ratio[1]), int(ratio[2])), text), whose)
    if not (plain := _PLAIN.fullmatch(text)):
        raise InputError(f"'{chance}' is not a chance; {_HOW}")
    if text == "1":
        raise InputError("a chance of 1 could be 1% or 100%; write one of those")
    number = Fraction(plain[1].replace(",", "."))
    return Target(_checked(number / 100, text) if plain[2] else _share(number, text), whose)


def _share(number: Fraction, typed: object) -> Fraction:
    return _checked(number / 100 if number > 1 else number, typed)


def _checked(chance: Fraction, typed: object) -> Fraction:
    if not 0 <= chance <= 1:
        raise InputError(f"a chance is from 0% to 100%, and {typed} is not; {_HOW}")
    return chance


def name_and_values(typed: str) -> tuple[str, str | None]:
    """Of `NAME` or `NAME=VALUES`. Raises `InputError`."""
    name, equals, values = (part.strip() for part in typed.partition("="))
    if not name or name.startswith("-"):
        raise InputError(f"what to solve for is a name, or name=values, but this is '{typed}'")
    return name, values if equals else None
