"""Makes one record from formulas, as the book will, and says which of its fields each fault belongs to."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from rulewright.ask.typed import CALLER
from rulewright.base.diagnostics import Diagnostic, Findings, remedy_of
from rulewright.base.errors import Fault, InputError
from rulewright.base.positions import SourceFile, whole
from rulewright.book.model import NOTES, Entry, Layer, Value
from rulewright.check.calls import call_of, copy_with, written_fields
from rulewright.check.frames import Frame
from rulewright.check.queries import Checked, ask, nested_fields
from rulewright.check.sheets import lower_roster_entry
from rulewright.check.state import Checker, Use
from rulewright.fight.encounter import TRIES
from rulewright.program.nodes import Origin
from rulewright.program.rules import Rule
from rulewright.roll.compiler import placing_faults
from rulewright.roll.runs import Run
from rulewright.source.nodes import Scalar, Sequence
from rulewright.values.types import TEXT, Type, list_of
from rulewright.workbench.characters.filled import DOC, Given, formula_of
from rulewright.workbench.characters.sheets import Sheets

START = "from"
"""The name of the form's control for what a record starts from."""
_TYPED = "<form>"


class Standing(NamedTuple):
    """A roster entry that is being changed, and the book that the change is written in, unless that is yet to be made."""

    entry: Entry
    layer: Layer | None

    @property
    def is_own(self) -> bool:
        return self.entry.layer is self.layer

    def values(self, *, are_own: bool) -> dict[str, Value]:
        """Those that this book has written, or else those that lie under it."""
        found = {}
        for name, value in self.entry.values().items():
            if one := next((one for one in value.history() if (one.layer is self.layer) == are_own), None):
                found[name] = one
        return found


class Made(NamedTuple):
    records: list[Any]
    """Several if it is rolled, so that two which only happen to agree are told apart; none after an error."""
    findings: list[tuple[str, Diagnostic]]
    """Each with its field, which is empty if none can be told."""

    @property
    def record(self) -> Any:
        return self.records[0] if self.records else None


def make(
    sheets: Sheets, sheet: str, start: str, values: Mapping[str, Given], standing: Standing | None
) -> Made:
    book, fields, findings = sheets.engine.book, sheets.fields(sheet), Findings()
    origin = _value(START if start else "sheet", start or sheet)
    given = {}
    for name, one in values.items():
        type = fields[name].type if name in fields else None
        is_prose = type in (None, TEXT, list_of(TEXT))
        given[name] = _value(name, one if is_prose or not type else formula_of(sheets, type, one))
    given.pop(DOC, None)

    def lower(checker: Checker) -> Rule:
        if standing:
            return lower_roster_entry(checker, standing.entry.name)
        frame = Frame(checker, "query", sheet, Origin(origin.span, "", False), f"this {sheet}")
        use = Use(origin.span)
        maker = checker.rule("sheet", sheet, use)
        if not start:
            return frame.finish(call_of(checker, maker, nested_fields(frame, maker, given, {}), origin.span))
        original = frame.lower(origin, Type("sheet", sheet))
        changes = nested_fields(frame, maker, given, written_fields(checker, original) or {})
        return frame.finish(copy_with(checker, original, changes, use))

    records = []
    try:
        book = _with_entry(book, standing, origin, given) if standing else book
        rule, program = ask(book, origin.span, lambda checker: (lower(checker), checker.program), findings)
        with placing_faults(program.limits):
            maker = sheets.engine.fast.function(rule, program)
            records = [
                maker(Run(program.limits, Random(seed))) for seed in range(TRIES if rule.chance else 1)
            ]
    except Fault as fault:
        findings.add(fault.diagnostic(origin.span))
    except InputError:
        pass
    told = [one for one in findings.all if one.severity == "error" or one.file == _TYPED]
    return Made(records, [(_field_of(one, sheets, sheet, values), one) for one in told])


def _value(name: str, given: Given) -> Value:
    def scalar(text: str) -> Scalar:
        return Scalar(text, whole(SourceFile(_TYPED, text, value_of=name)), quoted=True)

    key = scalar(name)
    if isinstance(given, list):
        return Value(key, Sequence(tuple(scalar(str(one)) for one in given), key.span), CALLER)
    return Value(key, scalar(str(given)), CALLER)


def _with_entry(book: Checked, standing: Standing, origin: Value, given: dict[str, Value]) -> Checked:
    """The book with these values in place of those that the entry has now."""
    model, entry = book.model.copy(), standing.entry.copy()
    if standing.is_own:
        entry.children = {origin.key.text: origin, **given}
    else:
        under = {name: one for name, one in standing.values(are_own=False).items() if name not in NOTES}
        changed = {name: replace(one, changed=True, previous=under.get(name)) for name, one in given.items()}
        entry.children = {**under, **changed}
    model["roster"][entry.name] = entry
    return Checked(model, book.program)


def _field_of(found: Diagnostic, sheets: Sheets, sheet: str, values: Mapping[str, Given]) -> str:
    """A fault in the book's own formulas, such as a bound's, goes to the first field that it names."""
    own = remedy_of(found).input if found.file == _TYPED else ""
    if own in values:
        return own
    named = [word for word in re.findall(r"'(\w+)'", found.message) if word in sheets.fields(sheet)]
    return next((word for word in named if word in values), named[0] if named else START * (own == START))
