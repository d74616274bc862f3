"""Words a hint that gives a formula for each thing that may have been meant."""

from collections.abc import Iterable
from typing import NamedTuple

_LONGEST_WHOLE = 80


class Offer(NamedTuple):
    formula: str
    purpose: str
    """Such as `to reroll once`."""


class Doubt(NamedTuple):
    """A stretch of a formula that was probably meant otherwise than it is read."""

    start: int
    end: int
    reading: str
    offers: list[Offer]
    aside: str = ""


def offered(offers: Iterable[Offer]) -> str:
    *rest, last = [f"'{formula}' {purpose}" for formula, purpose in offers]
    return f"write {', '.join(rest)}{', or ' * bool(rest)}{last}"


def is_short(text: str) -> bool:
    """A short formula is offered whole, ready to paste. Of a long one, only the part at fault is."""
    return len(text) <= _LONGEST_WHOLE and "'" not in text and "\n" not in text.strip()


def in_place(text: str, start: int, end: int, offers: Iterable[Offer]) -> str:
    """The hint for offers that stand in for `text[start:end]`."""
    before, after = (text[:start], text[end:]) if is_short(text) else ("", "")
    return offered(Offer(f"{before}{formula}{after}".strip(), purpose) for formula, purpose in offers)
