"""Guesses the type of each column, and reads its cells as that type."""

import re
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.wording import counted
from rulewright.spreadsheet import notation
from rulewright.spreadsheet.grid import Row, quoted, tell, texts
from rulewright.spreadsheet.notation import UNREAD

TYPES = ("integer", "number", "boolean", "pool", "text")


class Column(NamedTuple):
    name: str
    type: str
    cells: list[str]


def guess(cells: Row) -> str:
    """A column that is mostly numbers is one of numbers, so that its odd cells are reported."""
    filled = [text for text in texts(cells) if re.search(r"[^\W_]", text) and not notation.is_nothing(text)]
    if filled and all(text.lower() in notation.TRUTHS for text in filled):
        return "boolean"
    dice, numbers = (sum(map(test, filled)) for test in (notation.is_dice, notation.is_number))
    if dice == sum(map(notation.may_be_a_unit, filled)):
        dice = 0
    return "text" if not filled or 2 * (dice + numbers) < len(filled) else "pool" if dice else "number"


def shared_type(columns: Iterable[Row]) -> str:
    """One that holds them all, as a look-up on two axes needs."""
    types = {guess(cells) for cells in columns if not all(map(notation.is_nothing, texts(cells)))}
    return "pool" if types == {"number", "pool"} else types.pop() if len(types) == 1 else "text"


def read_column(name: str, cells: Row, type: str, mark: str | None, findings: Findings) -> Column:
    values, blanks = [], []
    nothing = "false" if type == "boolean" else "0"
    as_text = f"keep the column as it is with --type {name}=text"
    for cell in cells:
        if type != "text" and notation.is_nothing(cell.text):
            blanks.append(cell)
            values.append(nothing)
            continue
        try:
            values.append(_value(cell.text, type, "." if cell.exact else mark))
        except Fault as fault:
            fault.hint += f", or {as_text}" * (fault.hint == "mend the cell")
            findings.add(fault.diagnostic(cell.span))
            values.append(f"{UNREAD} {cell.text}")
    if blanks:
        which = quoted(blanks[:1]) if blanks[0].text else "this empty cell"
        more = f", like {counted(len(blanks) - 1, 'other blank')} in '{name}'" * (len(blanks) > 1)
        tell(findings, blanks[0].span, f"{which} is read as {nothing}{more}", f"fill it in, or {as_text}")
    for cell, value in zip(cells, values, strict=True) if type != "text" else ():
        if notation.is_respelt(cell.text, value) and not value.startswith(UNREAD):
            message = f"'{cell.text}' is read as {value}, and any like it in '{name}' likewise"
            tell(findings, cell.span, message, f"if that is wrong, {as_text}")
            break
    if type == "number" and (pair := next((cell for cell in cells if _may_be_two_numbers(cell.text)), None)):
        tell(findings, pair.span, f"'{pair.text}' is read as a fraction", f"if it is two numbers, {as_text}")
    dates = (
        cell for cell in cells if type == "text" and " " not in cell.text and notation.is_date(cell.text)
    )
    if date := next(dates, None):
        tell(findings, date.span, f"'{date.text}' is a date, and is kept as text", notation.DATE_HINT)
    return Column(name, type, values)


def _may_be_two_numbers(text: str) -> bool:
    """A near and a far range, `30/120`, is no way to write a quarter."""
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    return bool(found) and (gcd(*map(int, text.split("/"))) > 1 or len(text) > len("1/16"))


def is_whole(column: Column) -> bool:
    return all(re.match(r"-?[0-9]+$|\?", value) for value in column.cells)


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
