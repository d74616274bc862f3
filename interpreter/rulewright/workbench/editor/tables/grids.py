"""A grid as the page holds it, and what its cells come to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from rulewright.base.errors import Fault, InputError
from rulewright.check import row_keys
from rulewright.program.nodes import Interval
from rulewright.source.nodes import typed_scalar
from rulewright.spreadsheet import notation
from rulewright.spreadsheet.columns import guess
from rulewright.spreadsheet.grid import Cell

MOST_ROWS, MOST_COLUMNS = 500, 30
WORDS = "(words)"
"""The type of keys that make a ladder of their own, which has the table's name."""
ELSE = "else"
_UNREAD = "this could not be read from the spreadsheet", "type it again"

Ladders = Mapping[str, Sequence[str]]


class Column(NamedTuple):
    name: str
    """Empty for the one value of a table without columns."""
    type: str


class Row(NamedTuple):
    number: int
    """Its place in the page's grid, which may have empty rows."""
    key: str
    cells: tuple[str, ...]
    was: str
    """Its key when the grid was opened."""
    keys: Interval | None = None
    """None for `else`."""


@dataclass(slots=True)
class Grid:
    name: str
    doc: str
    key: str
    columns: list[Column] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    words: Sequence[str] | None = None
    errors: dict[str, str] = field(default_factory=dict)
    """By the name of the page's field."""

    @property
    def whole(self) -> bool:
        return self.key != "number"

    def refuse(self, place: str, message: str, hint: str = "") -> None:
        self.errors.setdefault(place, "; ".join(filter(None, [message, hint])))


def cell_name(row: Row, column: int) -> str:
    """The key is in column 0."""
    return f"cell.{row.number}.{column}"


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise InputError(f"a grid holds at most {MOST_ROWS} rows and {MOST_COLUMNS} columns; split the table")


def read_grid(
    grid: Grid, columns: list[list[str]], rows: list[list[str]], was: list[str], ladders: Ladders
) -> Grid:
    """Fills `grid` in. A column is its name and its type, and a row its key and its cells. An empty type is guessed."""
    check_size(len(rows), len(columns))
    is_square = all(len(row) == len(columns) + 1 for row in rows) and all(len(one) == 2 for one in columns)
    if not (columns and is_square and len(was) == len(rows)):
        raise InputError("the request does not fit: its rows and columns do not match")
    tidy = [[" ".join(cell.split()) for cell in row] for row in rows]
    filled = {number: row for number, row in enumerate(tidy) if any(row)}
    if not filled:
        grid.refuse("cell.0.0", "a table needs at least one row")
    for place, (name, type) in enumerate(columns, 1):
        cells = [row[place] for row in filled.values()]
        grid.columns.append(
            Column(_column_name(grid, name, place, len(columns)), type or type_of(cells, ladders))
        )
    for number, (key, *cells) in filled.items():
        spelt = (_spelt(cell, column.type, ladders) for cell, column in zip(cells, grid.columns, strict=True))
        grid.rows.append(row := Row(number, key, tuple(spelt), was[number]))
        for place, (cell, column) in enumerate(zip(cells, grid.columns, strict=True), 1):
            if cell.startswith(f"{notation.UNREAD} ") and column.type != "text":
                grid.refuse(cell_name(row, place), *_UNREAD)
            elif not cell and column.type != "text":
                grid.refuse(cell_name(row, place), "this needs a value")
    _read_keys(grid, ladders)
    return grid


def _column_name(grid: Grid, typed: str, place: int, count: int) -> str:
    name = typed.strip()
    if not (name or count == 1):
        grid.refuse(f"column.{place}", "this column needs a name")
    if name and not (name.isidentifier() or notation.is_key(name)):
        name = notation.name_for(name, "column")
    if any(other.name == name for other in grid.columns):
        grid.refuse(f"column.{place}", "another column has this name")
    return name


def _word(text: str) -> str:
    return text if text.isidentifier() and text.islower() else re.sub(r"\W+", "_", text.lower()).strip("_")


def ladder_with(texts: Sequence[str], ladders: Ladders) -> str | None:
    """The shortest that has all of them. One word alone could be anything."""
    words = {_word(text) for text in texts}
    fitting = [name for name, own in ladders.items() if len(words) > 1 and words <= set(own)]
    return min(fitting, key=lambda name: len(ladders[name]), default=None)


def type_of(texts: Sequence[str], ladders: Ladders) -> str:
    texts = [text for text in texts if text]
    type = guess([Cell(text, typed_scalar("cell", text).span) for text in texts])
    if type == "number" and not any(re.search(r"[0-9][./,][0-9]|%", text) for text in texts):
        return "integer"
    return (type == "text" and ladder_with(texts, ladders)) or type


def _spelt(cell: str, type: str, ladders: Ladders) -> str:
    """As a book has what a GM may write as `Badly hurt` or `Yes`."""
    if type == "boolean":
        return notation.TRUTHS.get(cell.lower(), cell)
    is_word = cell not in ladders.get(type, ()) and _word(cell) in ladders.get(type, ())
    return _word(cell) if is_word and not re.search(r"[()+]", cell) else cell


def key_type(keys: Sequence[str], ladders: Ladders) -> str:
    keys = [key for key in keys if key and key.lower() != ELSE]
    if 2 * sum(bool(re.search(r"(?<![^\W\d])(?<!_)[0-9]", key)) for key in keys) >= len(keys):
        return "number" if any(re.search(r"[0-9][./][0-9]|%", key) for key in keys) else "integer"
    return ladder_with([end for key in keys for end in key.removesuffix("+").split(" to ")], ladders) or WORDS


def _read_keys(grid: Grid, ladders: Ladders) -> None:
    grid.key = grid.key or key_type([row.key for row in grid.rows], ladders)
    if grid.key == WORDS:
        grid.rows = [
            row._replace(key=notation.name_for(row.key, "row"))
            if row.key and row.key.lower() != ELSE
            else row
            for row in grid.rows
        ]
        grid.words = list(dict.fromkeys(row.key for row in grid.rows if row.key.lower() not in ("", ELSE)))
    else:
        grid.words = ladders.get(grid.key)
    grid.rows = [_with_keys(grid, row, ladders) for row in grid.rows]
    ranged = sorted(
        ((row.keys, row) for row in grid.rows if row.keys), key=lambda one: row_keys.start(one[0])
    )
    for (below, first), (above, second) in pairwise(ranged):
        if shared := row_keys.overlap(below, above, grid.whole):
            # The row that has just been typed is the one in mind.
            row, other = (
                (first, second) if first.key != first.was and second.key == second.was else (second, first)
            )
            message = f"the row '{other.key}' covers {row_keys.label(shared, grid.words, grid.whole)} too"
            grid.refuse(cell_name(row, 0), message, "narrow one of the two, or remove it")
    for row in [row for row in grid.rows if row.key == ELSE][1:]:
        grid.refuse(cell_name(row, 0), "there is an 'else' row already")


def _with_keys(grid: Grid, row: Row, ladders: Ladders) -> Row:
    if row.key.lower() == ELSE:
        return row._replace(key=ELSE)
    key = re.sub("[−–—]", "-", _spelt(row.key, grid.key, ladders))
    if key.startswith(f"{notation.UNREAD} "):
        grid.refuse(cell_name(row, 0), *_UNREAD)
    elif not key:
        grid.refuse(
            cell_name(row, 0), f"this needs {'a word' if grid.words else 'a number or a range, such as 4-6'}"
        )
        return row
    try:
        return row._replace(key=key, keys=interval_of(key, grid))
    except Fault as fault:
        hint = "for fractions, choose 'any number' above" if "key: number" in fault.hint else fault.hint
        grid.refuse(cell_name(row, 0), fault.message, hint)
        return row


def interval_of(key: str, grid: Grid) -> Interval | None:
    """None for `else`. Raises `Fault`."""
    if key.lower() == ELSE:
        return None
    keys = row_keys.read_key(typed_scalar("key", key), grid.words, grid.whole)
    return row_keys.overlap(keys, domain_of(grid), grid.whole) or keys


def domain_of(grid: Grid) -> Interval:
    return Interval(0, len(grid.words) - 1) if grid.words else row_keys.EVERYTHING
