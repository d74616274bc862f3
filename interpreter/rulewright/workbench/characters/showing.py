"""What the book gives to the fields that a form leaves alone, in words that could be typed again."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.base.errors import Fault
from rulewright.importing.printed import number_text
from rulewright.program.operations import Copy
from rulewright.roll.compiler import placing_faults
from rulewright.values.types import INTEGER, NUMBER, Type
from rulewright.values.words import in_words
from rulewright.workbench.characters.filled import Filled, Given, formula_of, given_in
from rulewright.workbench.characters.making import Standing, make
from rulewright.workbench.characters.reading import word_formula
from rulewright.workbench.characters.sheets import Sheets


class Showing:
    def __init__(self, sheets: Sheets) -> None:
        self._sheets = sheets
        self.shown: dict[str, Any] = {}
        """By path, what each field comes to."""
        self.held: dict[str, Given] = {}
        """By path, what is in a field of records that the form does not give."""

    def add(
        self,
        sheet: str,
        record: Any,
        prefix: str,
        start: str,
        given: dict[str, Given],
        standing: Standing | None,
    ) -> None:
        sheets, fast = self._sheets, self._sheets.engine.fast
        shapes = sheets.program.records[Type("sheet", sheet)]
        for name, field in sheets.fields(sheet).items():
            path, shape = prefix + name, shapes[name]
            with suppress(Fault), placing_faults(sheets.program.limits):
                if shape.position is None:
                    raw = fast.function(sheets.program.rules[shape.rule or ""])(fast.quiet_run(), record)
                else:
                    raw = record[shape.position]
                if not sheets.holds_records(field):
                    self.shown[path] = _plain(sheets, field.type, raw)
                elif name not in given or _is_bare(given[name]):
                    usual = _inherited(sheets, sheet, start, name, standing, record) if raw else None
                    self.held[path] = usual or []
                    if usual and name not in given:
                        self._add_held(field.type, usual, raw, path)

    def _add_held(self, type: Type, usual: Given, raw: Any, path: str) -> None:
        if isinstance(usual, list):
            for at, (one, record) in enumerate(zip(usual, raw, strict=False)):
                self._add_held(type.item, one, record, f"{path}.{at}")
        elif isinstance(usual, Filled):
            start = formula_of(self._sheets, type, usual) if usual.values else usual.start or ""
            self.add(type.name, raw, f"{path}.", start, {}, None)


def _is_bare(given: Given) -> bool:
    return isinstance(given, Filled) and given.start is None


def usual_of(
    sheets: Sheets, sheet: str, start: str, given: dict[str, Given], name: str, standing: Standing | None
) -> Given | None:
    """What a field of records holds if the form leaves it alone."""
    return _inherited(sheets, sheet, start, name, standing, None) or _inherited(
        sheets, sheet, start, name, standing, make(sheets, sheet, start, given, standing).record
    )


def _inherited(
    sheets: Sheets, sheet: str, start: str, name: str, standing: Standing | None, record: Any
) -> Given | None:
    """As the book spells it, where that is plain; else as `record` has it."""
    roster, field = sheets.model["roster"], sheets.fields(sheet)[name]
    written = None
    if standing and not standing.is_own:
        written, start = standing.values(are_own=False).get(name), standing.entry.text("from")
    entry = roster.get(start)
    is_plain = entry or not start
    while entry and not written:
        written, entry = entry.get(name), roster.get(entry.text("from"))
    written = written or field.declared.get("default")
    given = given_in(sheets, field.type, written) if written and is_plain else ""
    if all(isinstance(one, Filled) for one in (given if isinstance(given, list) else [given])):
        return given
    at = sheets.program.records[Type("sheet", sheet)][name].position
    if record is None or at is None or record[at] is None:
        return None
    given = spelt(sheets, field.type, record[at])
    return replace(given, is_worked_out=True) if isinstance(given, Filled) else given


def spelt(sheets: Sheets, type: Type, raw: Any) -> Given:
    """A running value, as formulas."""
    if type.of:
        return [spelt(sheets, type.item, one) for one in raw]
    if type.kind != "sheet":
        value = _plain(sheets, type, raw)
        return str(value).lower() if isinstance(value, bool) else word_formula(sheets, type, value)
    roster = {name: sheets.entry(name) for name in sheets.model.roster_of(type.name)}
    copied = raw.original if isinstance(raw, Copy) else ""
    start = copied or next((name for name, one in roster.items() if one == raw), "")
    base, shapes = roster.get(start), sheets.program.records[type]
    values = {
        name: spelt(sheets, field.type, raw[at])
        for name, field in sheets.fields(type.name).items()
        if (at := shapes[name].position) is not None and raw[at] is not None
        if base is None or base[at] != raw[at]
    }
    return Filled(start, values)


def _plain(sheets: Sheets, type: Type, raw: Any) -> Any:
    if type.of:
        return [_plain(sheets, type.item, one) for one in raw]
    if raw is None or type in (INTEGER, NUMBER):
        return "" if raw is None else number_text(raw)
    value = sheets.engine.fast.exporter()(raw, type)
    return value if isinstance(value, bool | str) else in_words(value)
