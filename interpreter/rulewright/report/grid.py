"""Rows of text as columns for a terminal, as CSV, and as Markdown. In each, a book's text stays text."""

import csv
import io
import re
import textwrap
from collections.abc import Collection, Sequence

from rulewright.base.wording import printable

Rows = Sequence[Sequence[str]]

_NARROWEST_PROSE = 30
_STICKS_OUT = 40
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?(/[0-9]+)?")
_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.", re.IGNORECASE)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def width_of(text: str) -> int:
    """In a terminal's cells."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(printable(text)))


def wrapped(prose: str, width: int, indent: str = "") -> list[str]:
    """Keeps the prose's own line breaks."""
    room = max(width - len(indent), _NARROWEST_PROSE)
    return [
        (indent + line).rstrip()
        for paragraph in prose.strip().splitlines()
        for line in textwrap.wrap(printable(paragraph), room, break_on_hyphens=False, break_long_words=False)
        or [""]
    ]


def columns(rows: Rows, *, right: Collection[int] = (), indent: str = "  ", wrap_at: int = 0) -> list[str]:
    """One line a row, with the columns in `right` set flush right. With `wrap_at`, the last column wraps."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [_column_width(column) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = [
            pad + cell if index in right else cell + pad
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
            for pad in [" " * (width - width_of(cell))]
        ]
        start = indent + "".join(f"{cell}  " for cell in padded[:-1] if cell)
        first, *rest = (wrap_at and wrapped(row[-1], wrap_at - width_of(start))) or [padded[-1]]
        lines += [(start + first).rstrip(), *(" " * width_of(start) + line for line in rest)]
    return lines


def _column_width(cells: Sequence[str]) -> int:
    """One very long cell sticks out, rather than push the next column away from all the others."""
    *others, widest = sorted(map(width_of, cells))
    return others[-1] if others and widest > others[-1] + _STICKS_OUT else widest


def csv_text(rows: Rows) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([map(_inert, row) for row in rows])
    return stream.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    cell = one_line(cell)
    if _NUMBER.fullmatch(cell):
        return cell
    # Some spreadsheets start a new cell at a semicolon.
    return re.sub(r"""(^|;)(?=[\s"]*[-+=@＝＋－＠])""", r"\1'", cell)


def markdown_words(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def markdown_table(rows: Rows, *, right: Collection[int] = ()) -> list[str]:
    return markdown_rows([[markdown_words(cell) for cell in row] for row in rows], right)


def markdown_rows(escaped: Rows, right: Collection[int] = ()) -> list[str]:
    """The first row is the heading."""
    heading, *body = escaped
    rule = ["---:" if index in right else "---" for index in range(len(heading))]
    return [f"| {' | '.join(row)} |" for row in (heading, rule, *body)]
