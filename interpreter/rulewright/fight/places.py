"""The fields that say where someone stands."""

from rulewright.book.model import Entry
from rulewright.check.queries import Checked
from rulewright.play.sheets import SEAT, places
from rulewright.program.rules import rule_id

AXES = ("across", "down")


def declared(book: Checked, sheet: str) -> dict[str, Entry]:
    return book.model["sheets"][sheet].entries() if sheet in book.model["sheets"] else {}


def grid_axes(book: Checked, sheet: str) -> list[str]:
    """The fields tagged `across` and `down`, if it has both."""
    fields = declared(book, sheet).items()
    axes = [next((name for name, field in fields if tag in field.tags), "") for tag in AXES]
    return axes if all(axes) else []


def fighters_axes(book: Checked) -> list[str]:
    """Two for a grid, one for a line, or none."""
    maker = book.program.rules[rule_id("sheet", "fighter")]
    numbers = [name for name in declared(book, "fighter") if name in maker.inputs and name not in SEAT]
    along = [name for name in numbers if maker.inputs[name].type.is_numeric and places(maker, name)]
    return grid_axes(book, "fighter") or along[:1]
