"""Checks a book's conditions and maneuvers, and works out what waits on each maneuver."""

import re
from dataclasses import replace
from functools import partial

from rulewright.base.errors import Fault
from rulewright.book.model import Entry
from rulewright.check.conversions import fixed
from rulewright.check.places import QUIET, place_named, quiet_among
from rulewright.check.play.effects import lower_effects
from rulewright.check.play.frames import THE_FIGHT, Cause, PlayFrame, causes_of, event_reads, tags_of
from rulewright.check.play.maneuvers import certain, lower_maneuver
from rulewright.check.play.watching import (
    is_a_field,
    warn_of_lost_values,
    warn_of_unseen_changes,
    watched_field,
)
from rulewright.check.records import FIGHTER, RECORD, fields_of, holder_of
from rulewright.check.sheets import record_frame
from rulewright.check.state import Checker, Use, entry_origin, sound
from rulewright.program import operations as ops
from rulewright.program.maneuvers import MOMENTS, Condition, Ending, Listeners, Maneuver
from rulewright.program.nodes import Apply, Ref
from rulewright.source.nodes import Scalar
from rulewright.values.types import BOOLEAN, INTEGER, NUMBER, TEXT, Type, list_of

# The fields of the book `play` that the engine itself reads or fills in.
_ENGINE_FIELDS = {
    FIGHTER: {"side": TEXT, "side_number": INTEGER, "number_in_side": INTEGER, "out": BOOLEAN},
    THE_FIGHT: {
        "round": INTEGER,
        "time": NUMBER,
        "fighters": list_of(FIGHTER),
        "order": list_of(FIGHTER),
        "waiting": list_of(FIGHTER),
    },
}


def lower_play(checker: Checker) -> None:
    model, program = checker.model, checker.program
    entries = [*model["maneuvers"].values(), *model["conditions"].values()]
    if not entries or not checker.attempt(entries[0].span, _is_playable, checker, entries[0]):
        return
    endings: list[tuple[Cause, Ending]] = []
    for name, entry in model["conditions"].items():
        lower = partial(_lower_condition, checker, name)
        if lowered := checker.attempt(entry.span, checker.reused, ("condition", name), lower):
            program.conditions[name] = lowered[0]
            endings += lowered[1]
    for name, entry in model["maneuvers"].items():
        make = partial(lower_maneuver, checker, name)
        if maneuver := checker.attempt(entry.span, checker.reused, ("maneuver", name), make):
            # What waits on it differs from one stack of books to another.
            program.maneuvers[name] = replace(maneuver, listeners={moment: Listeners() for moment in MOMENTS})
    triggers = [model["maneuvers"][name] for name, made in program.maneuvers.items() if made.is_trigger]
    untils = [model["conditions"][one.condition].entries("until")[one.name] for _, one in endings]
    for word in (
        word for entry in (*triggers, *untils) for moment in MOMENTS for word in entry.words(moment)
    ):
        if is_a_field(word.text) and word.text not in program.watched and word.text not in tags_of(checker):
            checker.attempt(word.span, _watch, checker, word)
    listeners = program.listeners()
    for entry in sorted(triggers, key=lambda entry: -_priority(checker, entry)):
        for cause in listeners.keys() & checker.noted(causes_of, entry):
            listeners[cause].triggers.append(entry.name)
            if cause[0] in program.watched and cause[1] == "before":
                warn_of_lost_values(checker, cause[0], program.maneuvers[entry.name])
    for cause, ending in endings:
        if cause in listeners:
            listeners[cause].endings.append(ending)
    for cause, reads in event_reads(checker).items():
        if cause in listeners:
            listeners[cause].reads = reads


def _watch(checker: Checker, word: Scalar) -> None:
    watched = checker.program.watched[word.text] = watched_field(checker, word.text, Use(word.span))
    warn_of_unseen_changes(checker, watched, word)


def _is_playable(checker: Checker, first: Entry) -> bool:
    sheets = checker.model["sheets"]
    if not {FIGHTER.name, THE_FIGHT.name} <= sheets.keys():
        message = "conditions and maneuvers need the book 'play' underneath"
        raise Fault("missing-book", message, "add 'play' to 'extends:'")
    for sheet, needed in _ENGINE_FIELDS.items():
        fields = fields_of(checker, sheet, Use(first.span))
        for name, type in needed.items():
            field = fields.get(name)
            has_type = field and field.type.kind in (type.kind, "unknown")
            if not has_type or (fields[name].position is None and name != "out"):
                entry = sheets[sheet.name].part(name) or sheets[sheet.name]
                message = f"a fight needs '{sheet.name}' to have the field '{name}', as {type.described}"
                raise Fault("type", message, "keep it as the book 'play' has it", entry_origin(entry).span)
    return True


def _priority(checker: Checker, entry: Entry) -> int:
    priority = entry.get("priority")
    if priority is None:
        return 0
    text = re.sub("[−–]", "-", priority.text)
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        checker.findings.error(
            priority.span, "type", "a priority is a whole number", "the highest goes first; the default is 0"
        )
        return 0
    return int(text)


def _lower_condition(checker: Checker, name: str) -> tuple[Condition, list[tuple[Cause, Ending]]]:
    entry = sound(checker.model["conditions"][name])
    use = Use(entry.span)
    endings: list[tuple[Cause, Ending]] = []
    source = place_named(checker, name, "source", use)

    def frame_for(part: str) -> PlayFrame:
        frame = PlayFrame(checker, "condition", f"{name}{part}", entry_origin(entry), f"condition '{name}'")
        record_frame(checker, frame, name)
        record = Ref(Type("sheet", name), entry.span, RECORD)
        frame.giver = Apply(source.type, entry.span, ops.field, (record, fixed(entry.span, source.position)))
        return frame

    def lower_ending(until: Entry) -> None:
        frame = frame_for(f".until.{until.name}")
        times = certain(frame, "times", value, INTEGER) if (value := until.get("times")) else None
        frame.causes = checker.noted(causes_of, until)
        when = certain(frame, "when", value, BOOLEAN) if (value := until.get("when")) else None
        endings.extend((cause, Ending(name, until.name, when, times)) for cause in frame.causes)

    for until in entry.entries("until").values():
        checker.attempt(until.span, lower_ending, until)
    frame = frame_for("")
    most = certain(frame, "most", value, INTEGER) if (value := entry.get("most")) else None
    effects = lower_effects(frame, entry.entries("then").values())
    then = Maneuver(frame.finish(fixed(entry.span, None)), effects, quiet=True) if effects else None
    kept_in = place_named(checker, holder_of(entry), name, use)
    return Condition(name, kept_in, most, then, QUIET in entry.tags, quiet_among(entry, "fields")), endings
