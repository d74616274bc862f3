"""CSV, TSV or a list with one item to a line, as a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import SourceFile, Span
from rulewright.spreadsheet.grid import Grid, Row, cell_of, squared, tell

# On a tie the earlier wins: a comma is the likeliest to stand inside a cell.
SEPARATORS = ("\t", ";", "|", ",")

_ANNOUNCED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_ITEM = re.compile(r" *(?:[-*+•]|[0-9]+(?:[-–][0-9]+)?[.):]) +[^\W\d]")
_NUMBERED = re.compile(r" *[0-9]+(?: ?[-–] ?[0-9]+|\+)? +[^\W\d]")
_NO_SEPARATOR = "\0"


def read_grid(source: SourceFile, separator: str | None, findings: Findings) -> Grid:
    announced = _ANNOUNCED.match(source.text)
    start = announced.end() if announced else 0
    separator = separator or (announced[1] if announced else _separator(source, findings))
    rows = squared(_rows(source, start, separator, findings))
    return Grid(rows, "." if separator in (",", _NO_SEPARATOR) else None)


def _separator(source: SourceFile, findings: Findings) -> str:
    best = max(SEPARATORS, key=lambda one: _fit(source.text, one))
    lines = [line for line in source.text.split("\n") if line.strip()]
    cut = [line for line in lines if best in line]
    if not cut:
        return _NO_SEPARATOR
    if best not in ",;" or not _is_prose(lines, cut, best):
        return best
    if any(line.strip()[0] != '"' for line in cut):
        at = source.text.index(best)
        message = f"this is read as a list, so '{best}' does not start another cell"
        tell(findings, Span(source, at, at + 1), message, f"if it should, add --separator '{best}'")
    return _NO_SEPARATOR


def _is_prose(lines: list[str], cut: list[str], separator: str) -> bool:
    """Whether the lines that hold the separator only have it as punctuation."""
    if any(re.search(rf"{separator}(?! |[0-9]{{3}}\b)", line) for line in cut):
        return False
    if all(map(_ITEM.match, cut)):
        return True
    if all(map(_NUMBERED.match, cut)) and len(cut) < len(lines):
        return True
    # Whole lines above and below a table are its title and its notes.
    has_keys = any(re.match(rf" *[0-9][-–+0-9]* *{separator}", line) for line in cut)
    return 2 * len(cut) <= len(lines) and not has_keys


def _fit(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells."""
    try:
        widths = Counter(map(len, csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return -1
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(source: SourceFile, start: int, separator: str, findings: Findings) -> Iterator[Row]:
    stream = io.StringIO(source.text)
    stream.seek(start)
    written = re.compile(rf' *("(?:[^"]|"")*+")?([^{re.escape(separator)}\n]*)')
    try:
        for texts in csv.reader(stream, delimiter=separator, skipinitialspace=True):
            end, row = stream.tell(), []
            for text in texts:
                found = written.match(source.text, start, end)
                if not found or (not found[1] and found[2].startswith('"')):
                    raise csv.Error
                if found[1] and found[2].strip():
                    if "\n" in found[1]:
                        raise csv.Error
                    # In `"Halt!" he cries` the quotes are the writer's own, and `csv` would drop them.
                    text = found[0]
                span = Span(source, found.start(1 if found[1] else 2), found.end())
                row.append(cell_of(text, span, findings))
                start = min(found.end() + 1, end)
            yield row
            start = end
    except csv.Error:
        message, hint = "a quote in this row is never closed", "close it, or save the file again"
        raise Fault("unread-cell", message, hint, Span(source, start, start + 1)) from None
