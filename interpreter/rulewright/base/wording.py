"""Small helpers for the words of messages."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

_MOST_LISTED = 20
_MOST_COMPARED = 1000
_MOST_PAIRS_OF_LETTERS = 30_000
_JOINERS = "\u200c\u200d\u180e"
_FIRST_JOINING = "\u0590"
"""Latin, Greek and Cyrillic come before it."""
_FLAG = "\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
"""That of a region such as Wales, whose code is spelt in unseen letters."""


def printable(text: str) -> str:
    """Spells out control and direction characters, so that a book's text cannot drive a terminal."""
    if text.isprintable():
        return text
    in_flags = {at for flag in re.finditer(_FLAG, text) for at in range(*flag.span())}
    return "".join(
        char if _shows(char) or at in in_flags or _joins(text, at) else _spelt_out(char)
        for at, char in enumerate(text)
    )


def _shows(char: str) -> bool:
    # Python takes an emoji that is newer than itself for no character at all.
    return char.isprintable() or "\U0001f300" <= char <= "\U0001faff"


def _joins(text: str, at: int) -> bool:
    """Whether a joiner stands where it shapes an emoji or a script, and so hides nothing."""
    from unicodedata import category

    def takes_one(char: str) -> bool:
        return char >= _FIRST_JOINING and _shows(char)

    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    if text[at] not in _JOINERS or not takes_one(before):
        return False
    # A word can end in one, but an emoji cannot.
    return takes_one(after) or category(before) in ("Lo", "Mn", "Mc")


def _spelt_out(char: str) -> str:
    from unicodedata import category

    return " " if char == "\t" or category(char) == "Zs" else char.encode("unicode_escape").decode()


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


def id_from(name: str) -> str:
    """For a book's id, which has plain letters only."""
    import unicodedata

    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    return re.sub(r"[^a-z0-9_]+", "-", plain.casefold()).strip("-_") or "my-rules"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches

    by_folded = {_folded(other[:200]): other for other in known if other != name}
    sought, likely = _folded(name[:200])[:80], [other for other in by_folded if len(other) < 200]
    if len(likely) > _MOST_COMPARED:
        # Comparing is slow, and a slip leaves one end of a name as it was.
        backwards = _neighbours(sought[::-1], [other[::-1] for other in likely])
        likely = _neighbours(sought, likely) + [other[::-1] for other in backwards]
    if (pairs := len(sought) * sum(map(len, likely))) > _MOST_PAIRS_OF_LETTERS:
        own = _runs_of_two(sought)
        likely.sort(key=lambda other: len(own ^ _runs_of_two(other)))
        del likely[max(2, len(likely) * _MOST_PAIRS_OF_LETTERS // pairs) :]
    close = get_close_matches(sought, likely, n=1, cutoff=0.66)
    return by_folded[close[0]] if close else None


@lru_cache(maxsize=4 * _MOST_COMPARED)
def _folded(text: str) -> str:
    from unicodedata import normalize

    return normalize("NFKC", text).casefold().replace("-", "_").replace(" ", "_")


@lru_cache(maxsize=_MOST_COMPARED)
def _runs_of_two(text: str) -> frozenset[str]:
    return frozenset(map("".join, pairwise(f"^{text}$")))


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
