"""Triggers and `until`s that wait on a change to a field, whatever brings it about."""

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.check.chance import paid_from
from rulewright.check.places import place_at, place_named
from rulewright.check.records import FIGHTER, fields_of, holder_of, read_field
from rulewright.check.state import Checker, Use
from rulewright.program import operations as ops
from rulewright.program.maneuvers import (
    ACTOR,
    EVENT,
    FIGHT,
    MOMENTS,
    NEW,
    OLD,
    Cancel,
    Listeners,
    Maneuver,
    Place,
    Set,
    WatchedField,
)
from rulewright.program.nodes import Apply, Const, Var, walk
from rulewright.program.rules import reach_through_calls
from rulewright.source.nodes import Scalar
from rulewright.values.types import Type


def is_a_field(cause: str) -> bool:
    return "." in cause


def check_watchable(checker: Checker, word: Scalar) -> None:
    sheet, _, name = word.text.partition(".")
    sheets = [*checker.model["sheets"], *checker.model["conditions"]]
    if sheet not in sheets:
        homes = fields_called(checker, word.text.rpartition(".")[2])
        hint = f"name the sheet, not whose it is: {homes[0]}" if homes else suggest(sheet, sheets)
        if sheet in checker.model["rules"] or sheet in checker.model["maneuvers"]:
            hint = f"a step is no event: wait on a maneuver, or adjust it with a modifier, 'to: {word.text}'"
        raise Fault("unknown-name", f"there is no sheet called '{sheet}'", hint, word.span_of(0, len(sheet)))
    fields = fields_of(checker, Type("sheet", sheet), Use(word.span))
    if name not in fields:
        span = word.span_of(len(sheet) + 1, len(word.text))
        homes = fields_called(checker, name.rpartition(".")[2])
        hint = f"did you mean '{homes[0]}'?" if homes else suggest(name, fields)
        raise Fault("unknown-name", f"'{sheet}' has no field called '{name}'", hint, span)


def fields_called(checker: Checker, name: str) -> list[str]:
    """Each as `sheet.field`."""
    condition = checker.model["conditions"].get(name)
    sheets = [sheet for sheet, entry in checker.model["sheets"].items() if entry.part(name)]
    return [f"{sheet}.{name}" for sheet in ([holder_of(condition)] if condition else sheets)]


def event_types(checker: Checker, path: str, use: Use) -> dict[str, Type]:
    """What can follow `event.`, for a change to `sheet.field`."""
    sheet, _, name = path.partition(".")
    record = Type("sheet", sheet)
    held = read_field(checker, Var(record, use.span, sheet), name, use).type
    owners = (
        {} if sheet == FIGHT else {ACTOR: FIGHTER} if record == FIGHTER else {sheet: record, ACTOR: FIGHTER}
    )
    return {**owners, OLD: held, NEW: held}


def watched_field(checker: Checker, path: str, use: Use) -> WatchedField:
    sheet, _, name = path.partition(".")
    type, program = event_types(checker, path, use)[NEW], checker.program
    field = program.records[Type("sheet", sheet)][name]
    rule = program.rules[field.rule] if field.rule else None
    places: dict[Place, None] = {} if rule else {place_named(checker, sheet, name, use): None}
    for node in reach_through_calls(program.rules, rule, *rule.roots()) if rule else ():
        if isinstance(node, Apply) and node.operation is ops.field:
            owner, position = node.arguments
            if owner.type.kind == "sheet" and isinstance(position, Const):
                places[place_at(checker, owner.type, position.value, use)] = None
    listeners = {moment: Listeners() for moment in MOMENTS}
    return WatchedField(sheet, name, type, field.position, rule, tuple(places), listeners)


def warn_of_unseen_changes(checker: Checker, watched: WatchedField, word: Scalar) -> None:
    """A modifier pays in the middle of a formula, where no maneuver can be made."""
    if not watched.rests_on:
        message = f"'{word.text}' never changes, since it is worked out from no other field"
        checker.findings.warning(word.span, "no-effect", message, "wait on a field that effects set")
    if not any(entry.part("costs") for entry in checker.model["modifiers"].values()):
        return
    rules = [*checker.program.rules.values(), *(one.rule for one in checker.program.maneuvers.values())]
    for slot in (slot for rule in rules for slot in rule.slots.values() if slot.role == "part"):
        for place in filter(None, map(paid_from, walk(slot.body))) if slot.body else ():
            if place in watched.rests_on:
                message = f"the modifier '{slot.label}' pays from '{place.path}' in mid-roll, which sets nothing off"
                hint = "to answer that too, wait on the maneuver that makes the roll"
                checker.findings.warning(word.span, "no-effect", message, hint)
                return


def warn_of_lost_values(checker: Checker, path: str, trigger: Maneuver) -> None:
    """For a trigger that comes before a change to this field."""
    if any(isinstance(effect.action, Cancel) for effect in trigger.effects):
        return
    for effect in trigger.effects:
        action = effect.action
        is_own = isinstance(action, Set) and action.thing.text.strip().rpartition(".")[0] in (
            ACTOR,
            f"{EVENT}.{ACTOR}",
        )
        if isinstance(action, Set) and is_own and action.place.path == path:
            message = (
                f"this value is lost: the change that set '{trigger.name}' off comes next, and replaces it"
            )
            hint = f"add an effect with 'cancel: event', or wait 'after: {path}'"
            checker.findings.warning(effect.origin.span, "no-effect", message, hint)
