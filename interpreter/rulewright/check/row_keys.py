"""Reads the keys of a table's rows, and does the arithmetic of the intervals that they stand for."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.program.nodes import Interval
from rulewright.source.nodes import Scalar

EVERYTHING = Interval(None, None)

_NUMBER = r"[-+]?[0-9]{1,30}(?:\.[0-9]{1,30}|/0*[1-9][0-9]{0,29})?%?"
_WORD = r"[^\W\d]\w*"
_FORMS = "write 7, 1-3, -3 to -1, 16+, under 0, over 10, over 6 to 12, 40 to under 50, or else"
# Keys as games print them, with N for a number, and how each is written here.
_AS_PRINTED = {
    "(?:<|below|less than) ?N": r"under \1",
    "(?:>|above|more than) ?N": r"over \1",
    "(?:>=|≥|at least) ?N": r"\1+",
    "N (?:or|and) (?:more|higher|above|over|up)": r"\1+",
    r"N ?(?:\.\.\.?|…|~) ?N": r"\1 to \2",
}
_AT_MOST = "(?:<=|≤|up to|at most) ?N|N(?: (?:or|and) (?:less|fewer|lower|below|under)| ?-)"


def _pattern(bound: str) -> re.Pattern[str]:
    return re.compile(
        rf"under (?P<under>{bound})"
        rf"|(?P<over>over )?(?P<low>{bound})(?:(?P<plus> ?\+)|(?: to | ?- ?)(?P<below>under )?(?P<high>{bound}))?"
    )


_OF_NUMBERS, _OF_WORDS = _pattern(_NUMBER), _pattern(_WORD)


def read_key(key: Scalar, words: Sequence[str] | None, whole: bool) -> Interval:
    """`words` is the ladder of a table that is keyed by one; `whole` says that its keys have no fractions."""
    text = re.sub("[−–—]", "-", " ".join(key.text.split()))
    match = (_OF_WORDS if words else _OF_NUMBERS).fullmatch(text if words else text.lower())
    if not match or (match["over"] and match["plus"]):
        raise Fault(
            "row-key", f"'{key.text}' cannot be read as a row's key", _hint(text, words, whole), key.span
        )

    def bound(written: str) -> int | Fraction:
        if words:
            if written not in words:
                message = f"'{written}' is not a word of this table's ladder"
                raise Fault("row-key", message, suggest(written, words), key.span)
            return words.index(written)
        number = Fraction(written.rstrip("%")) / (100 if written.endswith("%") else 1)
        if whole and number.denominator != 1:
            message = f"'{written}' is not a whole number"
            raise Fault("row-key", message, "for fractions, give the table 'key: number'", key.span)
        return int(number) if number.denominator == 1 else number

    if match["under"]:
        keys = Interval(None, bound(match["under"]), high_open=True)
    else:
        low = bound(match["low"])
        high = bound(match["high"]) if match["high"] else None if match["plus"] or match["over"] else low
        keys = Interval(low, high, bool(match["over"]), bool(match["below"]))
    tidy = _tidied(keys, whole)
    if tidy is None:
        hint = "put the lower end first" + ("; 00 is zero, so write 100" if text.endswith("-00") else "")
        raise Fault("row-key", f"the row '{key.text}' covers nothing", hint, key.span)
    return tidy


def _hint(text: str, words: Sequence[str] | None, whole: bool) -> str:
    if words:
        return suggest(text, words)
    if re.search(r"[1-9],[0-9]{3}\b", text):
        return f"write {text.replace(',', '')} without the comma; a fraction takes a point, as in 6.5"
    listed = re.fullmatch(r"[0-9]{1,9}(?:(?:, ?|,? or )[0-9]{1,9})+", text)
    keys = [int(key) for key in re.findall("[0-9]+", text)] if listed else []
    if keys and all(one + 1 == other for one, other in pairwise(keys)) and (whole or " " in text):
        return f"write '{keys[0]}-{keys[-1]}'"
    if re.search(r"[0-9], ?[0-9]|[0-9] or [0-9]", text):
        return "write 6.5 for a fraction, and give separate keys rows of their own"
    for pattern, form in _AS_PRINTED.items():
        if found := re.fullmatch(pattern.replace("N", f"({_NUMBER})"), text.lower()):
            return f"write '{found.expand(form)}'"
    if found := re.fullmatch(_AT_MOST.replace("N", f"({_NUMBER})"), text.lower()):
        number = found[1] or found[2]
        if whole and number.lstrip("+-").isdigit():
            return f"write 'under {int(number) + 1}'"
        return f"write a row 'under {number}' and a row '{number}'"
    return _FORMS


def _tidied(keys: Interval, whole: bool) -> Interval | None:
    """Closes the ends where keys are whole. None if it holds nothing."""
    low, high, low_open, high_open = keys
    if whole:
        low = None if low is None else math.floor(low) + low_open
        high = None if high is None else math.floor(high) - high_open
        low_open = high_open = False
    if low is not None and high is not None and (low > high or (low == high and (low_open or high_open))):
        return None
    return Interval(low, high, low_open and low is not None, high_open and high is not None)


def start(keys: Interval) -> tuple[float | Fraction, bool]:
    """Sorts intervals by where they begin."""
    return -math.inf if keys.low is None else keys.low, keys.low_open


def _end(keys: Interval) -> tuple[float | Fraction, bool]:
    return math.inf if keys.high is None else keys.high, not keys.high_open


def overlap(one: Interval, other: Interval, whole: bool) -> Interval | None:
    begins, ends = max(one, other, key=start), min(one, other, key=_end)
    return _tidied(Interval(begins.low, ends.high, begins.low_open, ends.high_open), whole)


def near(keys: Interval, rising: Sequence[Interval]) -> slice:
    """The stretch of `rising`, whose intervals do not overlap, outside which none can meet `keys`."""
    first = bisect_left(rising, start(keys)[0], key=lambda other: _end(other)[0])
    return slice(first, bisect_right(rising, _end(keys)[0], key=lambda other: start(other)[0]))


def uncovered(keys: Interval, covered: Sequence[Interval], whole: bool) -> list[Interval]:
    """What is left of `keys` without the intervals in `covered`, which rise and do not overlap."""
    left = []
    rest: Interval | None = keys
    for cover in covered[near(keys, covered)]:
        if rest and overlap(rest, cover, whole):
            if cover.low is not None:
                left.append(overlap(rest, Interval(None, cover.low, high_open=not cover.low_open), whole))
            above = Interval(cover.high, None, not cover.high_open)
            rest = None if cover.high is None else overlap(rest, above, whole)
    return [part for part in (*left, rest) if part]


def label(keys: Interval, words: Sequence[str] | None, whole: bool) -> str:
    """The key that a row for this interval would have."""

    def shown(bound: int | Fraction) -> str:
        if words:
            return words[int(bound)]
        decimal = f"{float(bound):.12g}"
        return decimal if Fraction(decimal) == bound and "e" not in decimal else str(bound)

    low, high = keys.low, keys.high
    if low is None:
        if high is None:
            return "else"
        if keys.high_open:
            return f"under {shown(high)}"
        return f"under {high + 1}" if whole and not words else f"up to {shown(high)}"
    if high is None:
        return f"over {shown(low)}" if keys.low_open else f"{shown(low)}+"
    if low == high:
        return shown(low)
    if keys.low_open or keys.high_open or low < 0 or words:
        return f"{'over ' * keys.low_open}{shown(low)} to {'under ' * keys.high_open}{shown(high)}"
    return f"{shown(low)}-{shown(high)}"
