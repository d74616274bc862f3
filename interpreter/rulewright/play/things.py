"""The records of a fight, which can be changed, and equal only themselves."""

from fractions import Fraction
from typing import Any


class Thing(list[Any]):
    """A list of its stored fields, so that compiled rules read it as they read any record."""

    __slots__ = ("born", "given_at", "moments", "name", "sheet")

    name: str
    sheet: str
    # The rest are a condition's.
    born: int
    """How many conditions had been given before it, and it."""
    given_at: int | Fraction
    moments: dict[str, int]
    """How many times each entry of its `until` has come round."""

    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<{self.sheet} {self.name}>"


class Event(dict[str, Any]):
    """What listeners read from a maneuver: a function for each name."""

    cancelled = False
