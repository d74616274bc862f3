"""Lowers sheets, their derived fields, and the roster."""

from dataclasses import replace
from functools import partial

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.book.model import NOTES, Entry, Value
from rulewright.book.signed_numbers import check_changed_value
from rulewright.check.calls import Given, call_of, copy_with
from rulewright.check.conversions import apply, known, poison
from rulewright.check.frames import Frame
from rulewright.check.misreadings import warn_of_thrown_size
from rulewright.check.records import (
    RECORD,
    declared_field,
    declared_fields,
    fields_of,
    given_fields,
    read_field,
    sheet_entry,
    type_of,
)
from rulewright.check.state import Checker, Use, entry_origin, sound
from rulewright.formula.syntax import NAME
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.nodes import Call, Const, Node, Ref
from rulewright.program.rules import Rule
from rulewright.source.nodes import Scalar
from rulewright.values.types import NUMBER, TEXT, Type, list_of


def lower_sheet(checker: Checker, name: str) -> Rule:
    """The rule that makes a record: its inputs are the stored fields, and any totals that follow an `@`."""
    name, *given = name.split("@")
    if given:
        return totals.taking(
            checker.noted(_whole_maker, name, use=Use(sheet_entry(checker, name).span)), given
        )
    entry, type = sheet_entry(checker, name), Type("sheet", name)
    use = Use(entry.span)
    fields = fields_of(checker, type, use)
    frame = checker.once(("frame", entry), lambda: _maker(checker, entry))
    frame.check_members()
    stored = sorted((shape.position, field) for field, shape in fields.items() if shape.position is not None)
    values = [frame.stored(field, use) for _, field in stored]
    return frame.finish(apply(type, entry.span, ops.gather, *values))


def _whole_maker(checker: Checker, name: str, use: Use) -> Rule:
    return checker.rule("sheet", name, use)


def _maker(checker: Checker, entry: Entry) -> Frame:
    frame = Frame(checker, "sheet", entry.name, entry_origin(entry), f"'{entry.name}'")
    frame.member_nouns = "field"
    for field in declared_fields(checker, entry.name).values():
        if derived := field.get("is"):
            frame.declare_step(
                field, derived, "field", type_of(checker, field) if field.get("type") else None
            )
        else:
            frame.declare_input(field, "field")
            if field.text("type") == "integer" and (default := field.get("default")):
                warn_of_thrown_size(field.name, default.span, checker.findings)
    for name, (type, condition) in given_fields(checker, entry.name).items():
        if name == "lasts" and (lasts := entry.get("lasts")):
            number = Value(lasts.key, Scalar(str(NUMBER), lasts.span), lasts.layer)
            frame.declare_input(Entry(lasts.key, lasts.layer, {"type": number, "default": lasts}), "field")
        else:
            empty = Const(type, condition.span, () if type.kind == "list" else None)
            frame.declare_given("field", Scalar(name, condition.span), condition.layer, type, empty)
    return frame


def record_frame(checker: Checker, frame: Frame, sheet: str) -> Frame:
    """Gives a frame one input, a record, whose fields its formulas see as bare names."""
    type, span = Type("sheet", sheet), frame.origin.span
    frame.member_nouns = "field"
    frame.declare_given("record", Scalar(RECORD, span), None, type, None)
    del frame.members[RECORD]
    record = Ref(type, span, RECORD)
    for name, entry in _field_entries(checker, sheet).items():
        read = partial(read_field, checker, record, name)
        frame.declare("field", Scalar(name, entry.span), entry.layer, read)
    return frame


def _field_entries(checker: Checker, sheet: str) -> dict[str, Entry]:
    origins = {name: condition for name, (_, condition) in given_fields(checker, sheet).items()}
    return origins | declared_fields(checker, sheet)


def _field_entry(checker: Checker, sheet: str, name: str) -> Entry | None:
    return checker.noted(_field_entries, sheet).get(name)


def lower_derived(checker: Checker, name: str) -> Rule:
    """`sheet.field` works a derived field out; `sheet.field.min`, `.max` and `.out_of` those keys of a field."""
    sheet, field, *bound = name.split(".")
    entry = declared_field(checker, sheet, field)
    assert entry
    value = entry[bound[0] if bound else "is"]
    # It sees every field, but rests only on those that it names, so a house rule may add others.
    for word in NAME.findall(" ".join(version.text for version in value.history())):
        checker.noted(_field_entry, sheet, word)
    empty = Frame(checker, "derived", name, entry_origin(entry), f"'{sheet}'")
    make = partial(checker.traced, empty, partial(record_frame, checker, empty, sheet))
    frame = checker.once(("frame", name), make)
    wanted = NUMBER if bound == ["out_of"] else type_of(checker, entry) if entry.get("type") else None
    body = frame.lower(value, wanted, declared=False)
    frame.forbid_chance(body, "a derived field")
    if not bound:
        for key in ("min", "max", "default"):
            if extra := entry.get(key):
                message = f"'{field}' is worked out by its 'is', so it cannot have a '{key}'"
                hint = "remove it; clamp(...) holds a value within bounds"
                checker.findings.error(extra.key.span, "wrong-shape", message, hint)
        checker.noted(_settle_type, sheet, field, body.type, use=Use(entry.span))
        if totals.can_be_given(body.type) and checker.noted(_takes_totals, sheet):
            body = totals.offset_node(body, Ref(Type("sheet", sheet), body.span, RECORD), field)
    return frame.finish(body)


def _takes_totals(checker: Checker, sheet: str) -> bool:
    fields = declared_fields(checker, sheet).values()
    return sheet in checker.model["sheets"] and not all(field.get("is") for field in fields)


def _settle_type(checker: Checker, sheet: str, field: str, type: Type, use: Use) -> None:
    fields = fields_of(checker, Type("sheet", sheet), use)
    fields[field] = fields[field]._replace(type=type)


def fields_given(frame: Frame, values: dict[str, Value]) -> list[Given]:
    """Fields written in YAML or typed by a caller, as arguments. Text is prose."""

    def given(name: str, value: Value) -> Given:
        def lower(type: Type) -> Node:
            scope = frame.scope(value)
            if type in (TEXT, list_of(TEXT)):
                return scope.formula(type)
            scope.want = type if type.kind != "list" else None
            return scope.loosely(type)

        return Given(name, value.key.span, lower)

    return [given(name, value) for name, value in values.items()]


def lower_roster_entry(checker: Checker, name: str) -> Rule:
    entry = sound(checker.model["roster"][name])
    original = checker.model.original_of(entry)
    start = _original(checker, entry, original) if original else None
    sheet = start.type.name if start else entry.text("sheet")
    if sheet not in checker.model["sheets"]:
        hint = suggest(sheet, checker.model["sheets"])
        if sheet in checker.model["roster"]:
            hint = f"to start from that roster entry, write 'from: {sheet}'"
        raise Fault("unknown-name", f"there is no sheet called '{sheet}'", hint, entry["sheet"].span)
    frame = Frame(checker, "roster", name, entry_origin(entry), f"'{name}'")
    # A copy of the entry takes its formulas along, so they cannot lean on slots.
    frame.keeps_previous = False
    own = {field: value for field, value in entry.values().items() if value is not original}
    values = {field: value for field, value in own.items() if field not in (*NOTES, "sheet")}
    for field, value in values.items():
        if value.previous is None and (value.changed or start):
            values[field] = replace(value, previous=_inherited(checker, entry, sheet, field))
            if not value.changed and value.text.startswith("+"):
                check_changed_value(
                    checker.model, entry, values[field], ("roster", name, field), checker.findings
                )
    given, use = fields_given(frame, values), Use(entry.span, entry.layer)
    if start:
        # It goes by its own name.
        return frame.finish(replace(copy_with(checker, start, given, use), copy_of=""))
    made = call_of(
        checker, checker.rule("sheet", sheet, use._replace(span=entry["sheet"].span)), given, entry.span
    )
    return frame.finish(made if made.type.is_record else poison(entry.span))


def _original(checker: Checker, entry: Entry, written: Value) -> Node:
    roster = checker.model["roster"]
    if written.text not in roster:
        hint = suggest(written.text, roster)
        if written.text in checker.model["sheets"]:
            hint = f"to start from a blank sheet, write 'sheet: {written.text}'"
        raise Fault("unknown-name", f"there is no roster entry called '{written.text}'", hint, written.span)
    rule = checker.rule(
        "roster", written.text, Use(written.span, written.layer, "start one of them from a 'sheet'")
    )
    known(rule.result)
    if (sheet := entry.get("sheet")) and sheet.text != rule.result.type.name:
        message = f"'{written.text}' is {rule.result.type.described}, not a '{sheet.text}'"
        raise Fault("type", message, "leave 'sheet' out", sheet.span)
    return Call(rule.result.type, written.span, rule.id, ())


def _inherited(checker: Checker, entry: Entry, sheet: str, field: str) -> Value | None:
    """What a field would be without the entry's own formula, which `previous` stands for."""
    line: list[Value] = []
    while (original := checker.model.original_of(entry)) and not (line and line[-1].previous):
        entry = checker.model["roster"][original.text]
        line += filter(None, [entry.get(field)])
    declared = declared_field(checker, sheet, field)
    inherited = declared.get("default") if declared else None
    for value in reversed(line):
        inherited = value if value.previous else replace(value, previous=inherited)
    return inherited
