"""Gives keys to a list, which has one cell to a row."""

import re

from rulewright.base.diagnostics import Findings
from rulewright.spreadsheet import keys, notation
from rulewright.spreadsheet.grid import Cell, Grid, Row, quoted, tell

_BULLET = re.compile(r"[-*+•] (?=\S)")
_NUMBERED = re.compile(r"([0-9]+(?: ?[-–—] ?[0-9]+|(?:, ?[0-9]{1,2})+|\+)?)([.):]| [-–—:])? (.+)")


def keyed(grid: Grid, has_heading: bool | None, findings: Findings) -> tuple[Row, list[Row]]:
    """The cells of its title, and rows of a key and an item."""
    cells = [row[0] for row in grid.rows]
    start = _start(cells, grid) if has_heading is None else max(1, _start(cells, grid)) * has_heading
    title, items = cells[:start], cells[start:]
    if not items:
        return title, []
    margin = _indent(items[0]) + 1
    if nested := next((cell for cell in items if _indent(cell) > margin), None):
        message = f"{quoted([nested])} is indented, but gets a row of its own"
        tell(findings, nested.span, message, "if it belongs to the item above, put the two on one line")
    if rows := _by_own_numbers(items, findings):
        return title, rows
    if all(_BULLET.match(cell.text) for cell in items):
        items = [cell._replace(text=cell.text[2:]) for cell in items]
    hint = (
        "if the first is a heading, add --headings"
        if not title and has_heading is None
        else f"look it up with d{len(items)}"
    )
    if title and has_heading is None:
        hint = f"if {quoted(title[-1:])} is an item too, add --no-headings"
    tell(findings, items[0].span, f"this list has no keys, so its items are numbered 1 to {len(items)}", hint)
    return title, [[Cell(str(number), cell.span), cell] for number, cell in enumerate(items, 1)]


def _indent(cell: Cell) -> int:
    """Of a bullet; numbers are often set flush right."""
    if not _BULLET.match(cell.text):
        return 0
    text = cell.span.source.text
    line = text[text.rfind("\n", 0, cell.span.start) + 1 : cell.span.end].expandtabs(4)
    return len(line) - len(line.lstrip())


def _start(cells: Row, grid: Grid) -> int:
    """Only what is marked as a title is taken for one, since an item that is lost skews every roll."""
    for place, cell in enumerate(cells):
        if cell.span == grid.ruled:
            return place + 1
    for pattern in (_BULLET, _NUMBERED):
        first = next((place for place, cell in enumerate(cells) if pattern.match(cell.text)), len(cells))
        rest = cells[first:]
        is_marked = all(pattern.match(cell.text) for cell in rest) and len(rest) > first
        if is_marked and (pattern is _BULLET or _by_own_numbers(rest, Findings())):
            return first
    text = cells[0].text
    names_the_die = notation.names_a_throw(text) and bool(
        re.search(rf"(?i)\b1?d{len(cells) - 1}\b|^roll$", text)
    )
    return int(text.startswith("#") or text.endswith(":") or names_the_die)


def _by_own_numbers(items: Row, findings: Findings) -> list[Row]:
    """Splits `1-3 Rags`, but not `2 goblins` above `10 rats`."""
    found = [match for cell in items if (match := _NUMBERED.fullmatch(cell.text))]
    if len(found) < len(items):
        return []
    rows = [
        [cell._replace(text=match[1]), cell._replace(text=match[3])]
        for cell, match in zip(items, found, strict=True)
    ]
    numbers = [row[0] for row in rows]
    if all(match[2] for match in found):
        # Markdown numbers a list by itself, so its writers may put `1.` on every line.
        if {cell.text for cell in numbers} == {"1"}:
            return [[row[0]._replace(text=str(number)), row[1]] for number, row in enumerate(rows, 1)]
        return rows
    if not keys.run_on(numbers):
        return []
    message = "the number that starts each line is taken for its key"
    tell(findings, numbers[0].span, message, "if it is part of the item, put '- ' before each line")
    return rows
