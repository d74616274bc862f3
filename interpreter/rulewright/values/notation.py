"""How values read in a sentence, and in JSON."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction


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
