"""Rows of cells that know where they stood in their file."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import Span

_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([-+=0-9].*)""")
_LONGEST_SHOWN = 60
_SMALL = 10_000


class Cell(NamedTuple):
    text: str
    span: Span
    exact: bool = False
    """Stored as a number, so its `.` is a decimal point whatever the rest of the file does."""
    absent: bool = False
    """Its line ended before it."""


Row = list[Cell]


class Grid(NamedTuple):
    rows: list[Row]
    """All of one length, and no row or column is empty."""
    decimal_mark: str | None = None
    """What this kind of file uses, where its numbers do not show it."""
    ruled: Span | None = None
    """The first cell of the row that the file itself marks as headings."""


def cell_of(text: str, span: Span, findings: Findings) -> Cell:
    """On one line, and without the marks that keep a spreadsheet from taking it for a number."""
    if "\n" in text.strip():
        tell(findings, span, "the lines of this cell are joined into one", "check that it still reads well")
    tidy = " ".join(text.split())
    kept = _KEPT_AS_TEXT.fullmatch(tidy)
    return Cell(kept[1] or kept[2] or "" if kept else tidy, span)


def squared(ragged: Iterable[Row]) -> list[Row]:
    rows = [row for row in ragged if any(cell.text for cell in row)]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell.text})
    if len(rows) * len(used) > _SMALL + 8 * sum(map(len, rows)):
        raise too_uneven()

    def padded(row: Row) -> Row:
        absent = Cell("", row[-1].span._replace(start=row[-1].span.end), absent=True)
        return [row[place] if place < len(row) else absent for place in used]

    return list(map(padded, rows))


def too_uneven() -> Fault:
    return Fault("unread-cell", "the rows are too uneven to be a table", "save the table alone")


def filled(cells: Iterable[Cell]) -> Row:
    return [cell for cell in cells if cell.text]


def texts(cells: Iterable[Cell]) -> list[str]:
    return [cell.text for cell in cells]


def quoted(cells: Sequence[Cell]) -> str:
    """As a message shows them."""
    text = ", ".join(texts(filled(cells)))
    return f"'{text[:_LONGEST_SHOWN]}{'...' * (len(text) > _LONGEST_SHOWN)}'"


def tell(findings: Findings, span: Span, message: str, hint: str) -> None:
    """Says how something was read, where that was a guess or changed its shape."""
    findings.warning(span, "import-guess", message, hint)
