"""How players write pools, and how values read in a sentence."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from rulewright.values.dice import Die, Pool, pool_of

_TERM = re.compile(r"\s*([+-]?)\s*([0-9]{0,9})([^\W\d]*)")


def players_pool(text: str, dice: Mapping[str, Die]) -> Pool | None:
    """Reads `3d+2`, `2y1g2p` or `yygpp`, given the dice by name and alias. None if it is no such pool."""
    # A spelling in the wrong case will do, unless that spelling names a die of its own.
    folded = {name.casefold(): die for name, die in dice.items()}
    counts: list[tuple[Die, int]] = []
    flat = position = 0
    text = text.strip()
    while position < len(text):
        term = _TERM.match(text, position)
        if not term or not (term[2] or term[3]):
            return None
        sign, digits, letters = term.groups()
        count = int(digits or 1) * (-1 if sign == "-" else 1)
        if not letters:
            if position and not sign:
                return None
            flat += count
        else:
            names = [letters] if letters.casefold() in folded else list(letters)
            kinds = [dice.get(name) or folded.get(name.casefold()) for name in names]
            # `2yg` could be two of each or two of the first.
            if None in kinds or (len(kinds) > 1 and count != 1):
                return None
            counts += [(die, count) for die in kinds if die]
        position = term.end()
    return pool_of(counts, flat) if counts else None


def spoken(value: object) -> str:
    """An exported value as a person reads it."""
    match value:
        case bool():
            return "yes" if value else "no"
        case Mapping():
            return "{" + ", ".join(f"{name}: {spoken(item)}" for name, item in value.items()) + "}"
        case list() | tuple():
            return f"[{', '.join(map(spoken, value))}]"
        case None:
            return "nobody"
    return str(value)


def jsonable(value: object) -> object:
    """An exported value in JSON's terms: a fraction becomes a string such as "7/2"."""
    match value:
        case Fraction():
            return value.numerator if value.denominator == 1 else str(value)
        case Mapping():
            return {name: jsonable(item) for name, item in value.items()}
        case list() | tuple():
            return [jsonable(item) for item in value]
    return value


def fraction_text(number: Fraction) -> str:
    """Like `str`, which refuses a number of over 4,300 digits."""
    parts = [number.numerator] if number.denominator == 1 else [number.numerator, number.denominator]
    return "/".join(str(Decimal(part)) for part in parts)
