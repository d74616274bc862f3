"""CSV or TSV text to rows of cells, without the empty rows and columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.positions import SourceFile, Span

# On a tie the earlier wins: a comma is the likeliest to stand inside a cell.
SEPARATORS = ("\t", ";", "|", ",")

_ANNOUNCED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=0-9].*)""")


class Cell(NamedTuple):
    text: str
    span: Span


class Grid(NamedTuple):
    rows: list[list[Cell]]
    """All of one length."""
    separator: str


def read_grid(source: SourceFile, separator: str | None) -> Grid:
    announced = _ANNOUNCED.match(source.text)
    start = announced.end() if announced else 0
    if separator is None:
        separator = announced[1] if announced else max(SEPARATORS, key=lambda one: _fit(source.text, one))
    rows = [row for row in _rows(source, start, separator) if any(cell.text for cell in row)]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell.text})

    def padded(row: list[Cell]) -> list[Cell]:
        end = row[-1].span._replace(start=row[-1].span.end)
        return [row[place] if place < len(row) else Cell("", end) for place in used]

    if len(rows) * len(used) > 4 * len(source.text):
        raise Fault("unread-cell", "the rows are too uneven to be a table", "save the table alone")
    return Grid(list(map(padded, rows)), separator)


def _fit(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells."""
    try:
        widths = Counter(map(len, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return -1
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(source: SourceFile, start: int, separator: str) -> Iterator[list[Cell]]:
    stream = io.StringIO(source.text)
    stream.seek(start)
    try:
        for texts in csv.reader(stream, delimiter=separator, skipinitialspace=True):
            end = stream.tell()
            if source.text.count('"', start, end) % 2 and source.text.count("\n", start, end - 1):
                raise csv.Error
            yield list(_cells(source, texts, start, end))
            start = end
    except csv.Error:
        message, hint = "a quote in this row is never closed", "close it, or save the file again"
        raise Fault("unread-cell", message, hint, Span(source, start, start + 1)) from None


def _cells(source: SourceFile, texts: list[str], start: int, end: int) -> Iterator[Cell]:
    for text in texts:
        found = source.text.find(text, start, end)
        span = Span(source, found, found + len(text)) if found >= 0 else Span(source, start, start)
        start = min(span.end + 1, end)
        tidy = " ".join(text.split())
        kept = _KEPT_AS_TEXT.fullmatch(tidy)
        yield Cell(kept[1] or kept[2] or "" if kept else tidy, span)
