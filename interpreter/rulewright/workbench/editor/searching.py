"""Finds a book's entries by anything that is written in them, and says where it is."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.book.model import Entry, Value
from rulewright.check import row_keys
from rulewright.check.final_rows import final_rows
from rulewright.check.queries import Checked
from rulewright.program.nodes import Interval
from rulewright.workbench.state import Draft, Workbench

_NUMBER = re.compile(r"[-+]?[0-9]{1,18}(\.[0-9]{1,18})?")
_MOST_WORDS = 8
_MOST_SHOWN = 3
_AROUND = 45
_IS_NAME, _IN_NAME, _IN_ROW, _IN_DOC, _IN_RANGE, _ELSEWHERE = range(6)


class Match(NamedTuple):
    rank: int
    where: str
    text: str
    row: str | None = None


def search(bench: Workbench, file: str, text: str, sought: str) -> list[dict[str, Any]]:
    """The best first. The `text` of each match is in pieces, of which every second is what was sought."""
    book = bench.drafted(Draft(file, text)).book
    words = [word for word in re.split(r"[\s_]+", sought.replace("−", "-").strip()) if word][:_MOST_WORDS]
    if not words:
        return []
    # A number is no part of a longer one.
    patterns = [
        rf"(?<![0-9.]){re.escape(word)}(?![0-9]|\.[0-9])" if _NUMBER.fullmatch(word) else re.escape(word)
        for word in words
    ]
    found = []
    for section, entries in book.model.sections.items():
        for name, entry in entries.items():
            if matches := sorted(_matches(book, section, entry, words, patterns), key=lambda one: one.rank):
                told = [one for one in matches if one.where]
                shown = [
                    {"where": one.where, "text": _pieces(one.text, patterns)} for one in told[:_MOST_SHOWN]
                ]
                about = {"section": section, "name": name, "matches": shown, "more": len(told[_MOST_SHOWN:])}
                found.append((matches[0].rank, {**about, "rows": [one.row for one in matches if one.row]}))
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _matches(
    book: Checked, section: str, entry: Entry, words: list[str], patterns: list[str]
) -> Iterator[Match]:
    def holds(*texts: str) -> bool:
        return all(re.search(pattern, " ".join(texts), re.IGNORECASE) for pattern in patterns)

    def is_found(*texts: str) -> bool:
        """Some of the words may be in the entry's name, as in `harm killed`, but not all."""
        is_own = (
            holds(*texts)
            if holds(entry.name)
            else re.search("|".join(patterns), " ".join(texts), re.IGNORECASE)
        )
        return bool(is_own) and holds(entry.name, *texts)

    if holds(entry.name):
        yield Match(_IS_NAME if entry.name.lower() == "_".join(words).lower() else _IN_NAME, "", "")
    point = _point(book, entry, "_".join(words)) if section == "tables" else None
    for row in final_rows(book, entry.name) if section == "tables" else ():
        told = f"{row.key}: {', '.join(row.cells)}"
        if is_found(told):
            yield Match(_IN_ROW, "row", told, row.key)
        elif point and (spans := [keys for keys in row.keys if row_keys.overlap(keys, point, whole=False)]):
            is_open = None in spans[0][:2]
            yield Match(_ELSEWHERE if is_open else _IN_RANGE, f"{' '.join(words)} is in row", told, row.key)
    for path, value in _values(entry):
        if (section, path) != ("tables", ("rows",)):
            where = [key for key in path if key != "value"] or ["value"]
            # The names of its steps and fields are the book's own. The other keys are the format's.
            names = where[:1] if section in ("roster", "sheets") and where[0] != "doc" else where[1:2]
            is_named = path[-1] not in ("doc", "tags") and is_found(*names, value.text)
            if is_named or is_found(value.text):
                yield Match(
                    _IN_DOC if path == ("doc",) else _ELSEWHERE,
                    " › ".join(where),
                    " ".join(value.text.split()),
                )


def _point(book: Checked, table: Entry, sought: str) -> Interval | None:
    """What was sought, as a key of this table."""
    ladder = book.program.ladders.get(table.text("key"))
    if ladder is None:
        return Interval(Fraction(sought), Fraction(sought)) if _NUMBER.fullmatch(sought) else None
    return Interval(at := ladder.index(sought.lower()), at) if sought.lower() in ladder else None


def _values(entry: Entry, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Value]]:
    for key, child in entry.children.items():
        if isinstance(child, Entry):
            yield from _values(child, (*path, key))
        else:
            # What a house rule builds on is still in force.
            for value in child.history():
                yield (*path, key), value
                if not re.search(r"\bprevious\b", value.text):
                    break


def _pieces(text: str, patterns: list[str]) -> list[str]:
    any_word = re.compile(f"({'|'.join(patterns)})", re.IGNORECASE)
    start = max(0, found.start() - _AROUND) if (found := any_word.search(text)) else 0
    end = start + 3 * _AROUND
    return any_word.split("…" * (start > 0) + text[start:end] + "…" * (end < len(text)))
