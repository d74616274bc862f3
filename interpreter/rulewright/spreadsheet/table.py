"""Finds the table in a grid: its title, its headings, its keys, and the type of each column."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.positions import Span
from rulewright.base.wording import suggest
from rulewright.check.row_keys import read_key
from rulewright.source.nodes import Scalar
from rulewright.spreadsheet import notation
from rulewright.spreadsheet.grid import Cell, Grid

TYPES = ("integer", "number", "boolean", "pool", "text")

UNREAD = "?"
"""Stands for a cell that could not be read. It is no formula, so the book will not load until it is mended."""


class Column(NamedTuple):
    name: str
    type: str
    cells: list[str]


@dataclass
class Table:
    title: str
    key: str = "integer"
    """A type: `integer`, `number`, or the name of a new ladder whose words are the keys."""
    keys: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)


def _filled(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row if cell.text]


def read_table(grid: Grid, types: Mapping[str, str], mark: str | None, findings: Findings) -> Table:
    """`types` overrules the guesses, by column. Raises `Fault` if there is no table to be found."""
    above, headings, rows = _split(grid.rows, findings)
    mark = mark or notation.decimal_mark((cell.text for row in rows for cell in row), grid.separator)
    names = _names(headings, len(rows[0]))
    for name in types.keys() - names[1:]:
        raise InputError(f"the table has no column '{name}'; {suggest(name, names[1:])}")
    table = Table(" ".join(text for row in above for text in _filled(row)))
    keys, *columns = ([row[place] for row in rows] for place in range(len(names)))
    if _has_number_keys(rows):
        table.key, table.keys = _number_keys(keys, mark, findings)
    else:
        table.key, table.keys = names[0], [_read(cell, _word, findings) for cell in keys]
    _check_repeats(table.keys, keys, findings)
    for name, heading, cells in zip(names[1:], (headings or [""] * len(names))[1:], columns, strict=True):
        if heading or any(cell.text for cell in cells):
            table.columns.append(_column(name, cells, types.get(name), mark, findings))
    return table


def _has_number_keys(rows: list[list[Cell]]) -> bool:
    return 2 * sum(notation.is_key(row[0].text) for row in rows) >= len(rows)


def _split(
    rows: list[list[Cell]], findings: Findings
) -> tuple[list[list[Cell]], list[str], list[list[Cell]]]:
    """What stands above the table, its headings if it has any, and its rows."""
    full = [row for row in rows if len(_filled(row)) > 1]
    if not full:
        hint = "it needs a column of keys and one of values, with commas, semicolons or tabs between"
        raise Fault("unread-cell", "there is no table in this file", hint)
    has_numbers = _has_number_keys(full[1:] or full)
    if has_numbers:
        first = next(rows.index(row) for row in full if notation.is_key(row[0].text))
        # Rows whose keys cannot be read may come first, so the headings are the first row as wide as any.
        width = max((len(_filled(row[1:])) for row in rows[:first]), default=0)
        widest = [at for at in range(first) if width and len(_filled(rows[at][1:])) == width]
        head = next((at for at in reversed(widest) if not _looks_like_values(rows[at])), None)
    else:
        width = max(len(_filled(row[1:])) for row in rows)
        head = first = next(at for at, row in enumerate(rows) if len(_filled(row[1:])) == width)
    headings = [] if head is None else [cell.text for cell in rows[head]]
    start = first if head is None else head + 1
    body = []
    for row in rows[start:]:
        texts = [cell.text for cell in row]
        if len(_filled(row)) == 1 and texts[0] and not (has_numbers and notation.is_key(texts[0])):
            message = "this row is left out, since it has only one cell"
            findings.warning(row[0].span, "unread-cell", message, "if it belongs to the table, fill it in")
        elif texts != headings:
            body.append(row)
    if not body:
        raise Fault("unread-cell", "this table has headings, but no rows", "save it again, with its rows")
    return rows[: first if head is None else head], headings, body


def _looks_like_values(row: list[Cell]) -> bool:
    return bool(re.search("[0-9]", row[0].text)) and not re.search(
        r"[dD][0-9%]|[0-9][dD]|^[^\W\d]+ ", row[0].text
    )


def _names(headings: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for place, heading in enumerate(headings or [""] * width):
        name = notation.name_for(heading, "column" if heading else f"column_{place}" if place else "row")
        while name in names or (not place and name in (*TYPES, "roll")):
            name += f"_{place + 1}"
        names[name] = None
    return list(names)


def _read(cell: Cell, reader: Callable[[str], str], findings: Findings) -> str:
    try:
        return reader(cell.text)
    except Fault as fault:
        findings.add(fault.diagnostic(cell.span))
        return f"{UNREAD} {cell.text}".strip()


def _word(text: str) -> str:
    if not re.search(r"\w", text):
        raise notation.unread(text, "a word")
    return notation.name_for(text, "row")


def _number_keys(cells: list[Cell], mark: str | None, findings: Findings) -> tuple[str, list[str]]:
    def is_whole(text: str) -> bool:
        try:
            return all(end.lstrip("-").isdigit() for end in notation.key(text, mark)[1])
        except Fault:
            return True

    whole = all(is_whole(cell.text) for cell in cells)

    def written(span: Span, text: str) -> str:
        form, ends = notation.key(text, mark)
        # A percentile table ends with 00, which is a hundred.
        if re.search("(?<![0-9.,])00$", text) and (len(ends) > 1 or span != cells[0].span):
            ends[-1] = "100"
        if form == "up to {}":
            if not whole:
                hint = "write where the row starts too, as in '0 to 6.5'"
                raise Fault("unread-cell", f"'{text}' has no lower end, and the keys have fractions", hint)
            form, ends = "under {}", [str(int(ends[0]) + 1)]
        if form == "{} to {}" and not any(end.startswith("-") for end in ends):
            form = "{}-{}"
        if ends:
            read_key(Scalar(form.format(*ends), span), None, whole)
        return form.format(*ends)

    keys = [_read(cell, partial(written, cell.span), findings) for cell in cells]
    return "integer" if whole else "number", keys


def _check_repeats(keys: list[str], cells: list[Cell], findings: Findings) -> None:
    first: dict[str, Cell] = {}
    for key, cell in zip(keys, cells, strict=True):
        if (other := first.setdefault(key, cell)) is not cell and not key.startswith(UNREAD):
            message = f"'{cell.text}' has a row already, on line {other.span.line}"
            findings.error(cell.span, "unread-cell", message, "keep one of the two")


def _guess(texts: list[str]) -> str:
    """A column that is mostly numbers is one of numbers, so that its odd cells are reported."""
    filled = [text for text in texts if re.search(r"[^\W_]", text)]
    if filled and all(text.lower() in notation.TRUTHS for text in filled):
        return "boolean"
    dice, numbers = (sum(map(test, filled)) for test in (notation.is_dice, notation.is_number))
    return "text" if not filled or 2 * (dice + numbers) < len(filled) else "pool" if dice else "number"


def _column(name: str, cells: list[Cell], wanted: str | None, mark: str | None, findings: Findings) -> Column:
    type = wanted or _guess([cell.text for cell in cells])

    def value(text: str) -> str:
        try:
            return _value(text, type, mark)
        except Fault as fault:
            if fault.hint in ("fill it in", "mend the cell"):
                fault.hint += f", or keep the column as it is with --type {name}=text"
            raise

    values = [_read(cell, value, findings) for cell in cells]
    if not wanted and type == "number" and all(re.match(r"-?[0-9]+$|\?", value) for value in values):
        type = "integer"
    return Column(name, type, values)


def _value(text: str, type: str, mark: str | None) -> str:
    if type == "text":
        return text
    if type == "pool":
        return notation.pool(text, mark)
    if type == "boolean":
        if text.lower() not in notation.TRUTHS:
            raise notation.unread(text, "yes or no")
        return notation.TRUTHS[text.lower()]
    number = notation.number(text, mark)
    if type == "integer" and not number.lstrip("-").isdigit():
        raise notation.unread(text, "a whole number")
    return number
