"""Small helpers for the words of messages."""

from collections.abc import Iterable

_MOST_LISTED = 20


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


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from difflib import get_close_matches

    def folded(text: str) -> str:
        return text.casefold().replace("-", "_").replace(" ", "_")

    by_folded = {folded(other): other for other in known if other != name}
    close = get_close_matches(folded(name)[:80], by_folded, n=1, cutoff=0.66)
    return by_folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not there: the nearest one, else `otherwise`, else all there are."""
    names = list(known)
    if close := nearest(name, names):
        return f"did you mean '{close}'?"
    return otherwise or (f"use {listed(names, 'or')}" if names else "there are none to choose from")
