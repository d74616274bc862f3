"""Reads what is typed into one field as the importer reads a cell: `3d+2`, `30 ft.`, `12/20`, a printed form."""

import re
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.positions import SourceFile, whole
from rulewright.importing.drafts import Draft, Filled, Plain
from rulewright.importing.filling import Filler
from rulewright.importing.printed import items
from rulewright.importing.rows.headings import Column
from rulewright.importing.rows.records import RowReader, Said
from rulewright.importing.rows.stand_ins import StandIns
from rulewright.importing.target import TOTALS, Field
from rulewright.spreadsheet.grid import Cell
from rulewright.values.types import TEXT, Type
from rulewright.workbench.characters.filled import Given
from rulewright.workbench.characters.sheets import Sheets
from rulewright.workbench.wording import in_a_line

_REMARKED = re.compile(r"[^()]*\w\.? \([^()]*\)")
"""As in `14 (+2)`, which is no formula."""


class Reading(NamedTuple):
    values: dict[str, Given]
    """As formulas. One field's shorthand may give others."""
    implied: dict[str, Given] = {}  # noqa: RUF012
    """What follows from the shorthand, for fields that were not typed."""
    guess: str = ""


def read(sheets: Sheets, sheet: str, field: Field, given: Given) -> Reading:
    """What the importer cannot read whole is taken for a formula, whose faults the checker then words."""
    if field.type.of and isinstance(given, str) and not given.lstrip().startswith("["):
        given = list(items(given, ",;"))
    if not isinstance(given, str) or field.type not in TOTALS or sheet not in sheets.target.sheets:
        return Reading({field.name: _spelt(sheets, field.type, given)})
    text = " ".join(given.split())
    field = _printed_under(sheets, sheet, field, text)
    findings, cell = Findings(), Cell(text, whole(SourceFile("", text)))
    stand_ins = StandIns(sheets.target, sheets.forms, Findings())
    reader = RowReader(Filler(sheets.target, findings), sheets.forms, stand_ins)
    most = sheets.fields(sheet).get(field.declared.text("max").strip())
    heading = Cell(field.name, cell.span)
    column = Column(0, heading, "field", (), [field, most] if most else [field], field, sheet)
    reader.fill(draft := Draft(sheet, "", cell.span), [Said(column, cell)])
    found, rest = sheets.forms.in_cell(sheet, field.name, text)
    is_a_remark = all(text.endswith(f" ({one.what})") for one in draft.left_out) and bool(
        _REMARKED.fullmatch(text)
    )
    if (draft.left_out and not (is_a_remark or (found and not rest))) or not (draft.values or draft.implied):
        return Reading({field.name: text})
    fields = sheets.fields(sheet)
    values, implied = (
        {name: _spelt(sheets, fields[name].type, _written(one)) for name, one in some.items()}
        for some in (draft.values, draft.implied)
    )
    told = [in_a_line(one) for one in findings.all]
    told += [f"{one.what} has no field, and is left out" for one in draft.left_out]
    return Reading(values, implied, "; ".join(told))


def _printed_under(sheets: Sheets, sheet: str, field: Field, text: str) -> Field:
    """A printed form that gives several fields belongs to one of them, but may be typed into any."""
    for other in (field, *sheets.fields(sheet).values()):
        found, rest = sheets.forms.in_cell(sheet, other.name, text)
        blanks = [name for one in found for name in one.blanks]
        if found and not rest and (other is field or (len(blanks) > 1 and field.name in blanks)):
            return other if other.type in TOTALS else field
    return field


def _written(value: Filled) -> Given:
    if isinstance(value, list):
        return list(map(_written, value))
    return value.written if isinstance(value, Plain) else value.printed


def _spelt(sheets: Sheets, type: Type, given: Given) -> Given:
    if isinstance(given, list):
        return [_spelt(sheets, type.item, item) for item in given]
    if not isinstance(given, str):
        return given
    return " ".join(given.split()) if type == TEXT else word_formula(sheets, type, " ".join(given.split()))


def word_formula(sheets: Sheets, type: Type, word: str) -> str:
    is_word = type.kind == "ladder" and word in sheets.program.ladders[type.name]
    return sheets.model.word_formula(type.name, word) if is_word else word
