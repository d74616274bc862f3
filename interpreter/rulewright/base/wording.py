"""Small helpers for the words of messages."""

import re
from bisect import bisect
from collections.abc import Iterable

_MOST_LISTED = 20
_MOST_COMPARED = 1000


def printable(text: str) -> str:
    """Spells out control characters, so that a book's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() else " " if char in "\t\xa0" else char.encode("unicode_escape").decode()
        for char in text
    )


def listed(names: Iterable[str], last: str = "and") -> str:
    items = list(names)
    if len(items) > _MOST_LISTED:
        items[_MOST_LISTED:] = [f"{len(items) - _MOST_LISTED} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def slug(title: str) -> str:
    """For a file's name."""
    return re.sub(r"\W+", "-", re.sub("['\u2019]", "", title).lower())[:60].strip("-")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches
    from unicodedata import normalize

    def folded(text: str) -> str:
        return normalize("NFKC", text[:200]).casefold().replace("-", "_").replace(" ", "_")

    by_folded = {folded(other): other for other in known if other != name}
    sought, likely = folded(name)[:80], [other for other in by_folded if len(other) < 200]
    if len(likely) > _MOST_COMPARED:
        # Comparing is slow, and a slip leaves one end of a name as it was.
        backwards = _neighbours(sought[::-1], [other[::-1] for other in likely])
        likely = _neighbours(sought, likely) + [other[::-1] for other in backwards]
    close = get_close_matches(sought, likely, n=1, cutoff=0.66)
    return by_folded[close[0]] if close else None


def is_a_slip(name: str, other: str, likeness: float = 0.9) -> bool:
    """Whether two names are so alike that one was hardly chosen beside the other."""
    from difflib import SequenceMatcher

    return SequenceMatcher(None, name[:80].casefold(), other[:80].casefold()).ratio() > likeness


def _neighbours(name: str, known: list[str]) -> list[str]:
    ordered = sorted(known)
    place = bisect(ordered, name)
    return ordered[max(0, place - 10) : place + 10]


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not there: the nearest one, else `otherwise`, else all there are."""
    names = list(known)
    if close := nearest(name, names):
        return f"did you mean '{close}'?"
    return otherwise or (f"use {listed(names, 'or')}" if names else "there are none to choose from")
