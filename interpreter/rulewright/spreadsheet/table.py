"""A grid as a book's table: its keys, and its columns with their names and types."""

from collections.abc import Mapping
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import InputError
from rulewright.base.wording import suggest
from rulewright.spreadsheet import keys, notation
from rulewright.spreadsheet.columns import Column, guess, is_whole, read_column, shared_type
from rulewright.spreadsheet.grid import Grid, Row, filled
from rulewright.spreadsheet.layout import Choices, Layout, find_layout
from rulewright.spreadsheet.notation import UNREAD
from rulewright.values.types import BASIC_TYPES


class Table(NamedTuple):
    title: str
    key: str
    """A type: `integer`, `number`, or the name of a new ladder whose words are the keys."""
    keys: list[list[str]]
    """Those of each row, which is written once for each."""
    columns: list[Column]


def read_table(
    grid: Grid, choices: Choices, types: Mapping[str, str], decimal: str | None, findings: Findings
) -> Table:
    """`types` overrules the guesses, by column. Raises `Fault` if there is no table to be found."""
    layout = find_layout(grid, choices, findings)
    key_cells, *cells = map(list, zip(*layout.rows, strict=True))
    # A key's comma may stand between two keys, so it shows nothing.
    telling = [cell for column in cells for cell in column] + [cell for cell in key_cells if "." in cell.text]
    mark = decimal or notation.decimal_mark(
        (cell.text for cell in telling if not cell.exact), grid.decimal_mark
    )
    key_name, *names = _names(layout, mark)
    if keys.are_numbers(key_cells):
        read = keys.number_keys(key_cells, layout.headings[0], mark, findings, decimal)
    else:
        read = keys.word_keys(key_cells, findings)
    for place in layout.overfull:
        read.written[place] = [f"{UNREAD} {key_cells[place].text}"]
    by_name = {
        name: column
        for name, heading, column in zip(names, layout.headings[1:], cells, strict=True)
        if heading or filled(column) or len(names) == 1
    }
    numbered = [
        name for name, heading in zip(names, layout.headings[1:], strict=True) if notation.is_key(heading)
    ]
    axis = set(numbered) if len(numbered) > 1 else set()
    columns = _columns(by_name, _by_name(types, names), axis, mark, findings)
    return Table(layout.title, read.type or key_name, read.written, columns)


def _names(layout: Layout, mark: str | None) -> list[str]:
    """Headings that are numbers or ranges stay so, for a look-up on two axes, unless they only count the columns."""
    names: dict[str, None] = {}
    counts = layout.headings[1:] == [str(place) for place in range(1, len(layout.headings))]
    is_axis = not counts and sum(map(notation.is_key, layout.headings[1:])) > 1
    for place, heading in enumerate(layout.headings):
        is_key = is_axis and place and notation.is_key(heading)
        name = keys.as_heading(layout.heading_cells[place], mark) if is_key else None
        if name is None or name in names:
            name = notation.name_for(heading, "column" if heading else f"column_{place}" if place else "row")
        while name in names or (not place and name in BASIC_TYPES):
            name += f"_{place + 1}"
        names[name] = None
    return list(names)


def _by_name(types: Mapping[str, str], names: list[str]) -> dict[str, str]:
    """A column may be given by its heading, or by its name."""
    known = {notation.name_for(name, "column"): name for name in names} | {name: name for name in names}
    wanted = {}
    for column, type in types.items():
        name = known.get(column) or known.get(notation.name_for(column, "column"))
        if name is None:
            raise InputError(f"the table has no column '{column}'; {suggest(column, names)}")
        wanted[name] = type
    return wanted


def _columns(
    cells: dict[str, Row], wanted: dict[str, str], axis: set[str], mark: str | None, findings: Findings
) -> list[Column]:
    axis = axis - wanted.keys()
    shared = shared_type(cells[name] for name in axis)
    columns = [
        read_column(
            name, column, wanted.get(name) or (shared if name in axis else guess(column)), mark, findings
        )
        for name, column in cells.items()
    ]
    fractional = {column.name for column in columns if column.type == "number" and not is_whole(column)}
    kept = fractional | wanted.keys() | (axis if axis & fractional else set())
    return [
        column._replace(type="integer") if column.type == "number" and column.name not in kept else column
        for column in columns
    ]
