"""The records of a fight, which can be changed, and equal only themselves."""

from fractions import Fraction
from typing import Any

from rulewright.values.types import Type


class Thing(list[Any]):
    """A list of its stored fields, so that compiled rules read it as they read any record."""

    __slots__ = ("born", "cells", "given_at", "moments", "name", "out", "sheet")

    name: str
    sheet: str
    out: bool | None
    """A quick runner keeps this up to date for each fighter; None while it cannot be worked out."""
    cells: dict[int, Any]
    """Only while exact odds are being worked out."""
    # The rest are a condition's.
    born: int
    """How many conditions had been given before it, and it."""
    given_at: int | Fraction
    moments: dict[str, int]
    """How many times each entry of its `until` has come round."""

    # Only if all six are `object`'s does Python compare things in C, which is ten times as fast.
    __eq__, __ne__ = object.__eq__, object.__ne__
    __lt__, __le__ = object.__lt__, object.__le__  # type: ignore[operator]
    __gt__, __ge__ = object.__gt__, object.__ge__  # type: ignore[operator]
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<{self.sheet} {self.name}>"


class Event(dict[str, Any]):
    """What listeners read from a maneuver: a function for each name."""

    cancelled = False
    answered = False
    """Whether any trigger has run."""
    path = ""
    """The `sheet.field`, where it is a change to one."""


def holds_things(type: Type) -> bool:
    return type.innermost.kind == "sheet"
