"""Checks a question about a maneuver: what may it lead to?"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from rulewright.base.diagnostics import Remedy
from rulewright.base.errors import Fault
from rulewright.base.wording import listed
from rulewright.book.model import Entry, Value
from rulewright.check.calls import match_arguments
from rulewright.check.conversions import apply, fixed, known
from rulewright.check.fights.encounters import LoweredEncounter, lower_encounter
from rulewright.check.fights.scenes import scene_frame
from rulewright.check.play.frames import PlayFrame, maneuver_frame
from rulewright.check.queries import Query, answer_to, nested_fields, slot_of
from rulewright.check.records import FIGHTER
from rulewright.check.state import Checker, Use
from rulewright.program import operations as ops
from rulewright.program.maneuvers import ACTOR, EVENT, FIGHT, Maneuver
from rulewright.program.nodes import Apply, Const, Node
from rulewright.program.rules import Rule
from rulewright.source.nodes import Scalar
from rulewright.values.types import NOTHING, TEXT, Type, list_of

UNDER_WAY = "the action under way"
"""The name of a maneuver that stands for the end of it."""


class ManeuverQuery(NamedTuple):
    maneuver: Maneuver
    """As the book has it, but giving the query's answer when it ends."""
    query: Query
    summarises: bool
    """True where nothing in particular is asked, so that the answer is all that changed, in words."""
    victim: str = ACTOR
    """What its formulas call the fighter whom it is likeliest to be about."""
    reads_state: bool = False
    """Whether what is asked speaks of a fighter or the fight, and not only of the maneuver's steps."""


class TrialFight(NamedTuple):
    """A small fight made of a maneuver's inputs."""

    encounter: LoweredEncounter
    names: tuple[str, ...]
    arguments: Rule
    """Takes the fight, no event and the fighters, and gives a value for each of the names."""


def lower_trial(
    checker: Checker, maneuver: Maneuver, of: Value | None, given: Value | None, cast: Mapping[str, Any]
) -> ManeuverQuery:
    """`of` and `given` see the maneuver's inputs and steps, `fight`, and the fighters in `cast`."""
    rule = maneuver.rule
    called = rule.name if rule.name == UNDER_WAY else f"maneuver '{rule.name}'"
    frame = PlayFrame(checker, rule.kind, rule.name, rule.origin, called)
    frame.inputs, frame.slots = rule.inputs, dict(rule.slots)
    entry = checker.model["maneuvers"].get(rule.name)
    for name in [*rule.inputs, *(entry.entries("steps") if entry else ())]:
        if name not in (FIGHT, EVENT):
            frame.declare("step", Scalar(name, rule.origin.span), None, partial(slot_of, rule, name))
    for name, thing in cast.items():
        if name not in frame.members:
            frame.declare("fighter", Scalar(name, rule.origin.span), None, partial(_fighter, thing))
    answer = frame.lower(of) if of else Const(list_of(TEXT), rule.origin.span, ())
    known(answer)
    if _holds_things(checker, answer.type):
        message = "this is a thing in the fight, which has no odds of its own"
        raise Fault("type", message, "pick one of its fields with a dot", answer.span)
    asked = frame.finish(answer_to(frame, answer, given, {}))
    query = Query(checker.program, asked, answer.type, given.span if given else None)
    fighters = [*(name for name, one in rule.inputs.items() if one.type == FIGHTER), *cast]
    victim = next((name for name in fighters if name != ACTOR), ACTOR)
    reads_state = bool(of and {FIGHT, *fighters} & set(re.findall(r"(\w+)\.", of.text)))
    return ManeuverQuery(replace(maneuver, rule=asked), query, of is None, victim, reads_state)


def _fighter(thing: Any, use: Use) -> Node:
    # As a bare constant, its fields would be read now and not afterwards.
    return Apply(FIGHTER, use.span, ops.last, (Const(FIGHTER, use.span, thing),))


def _holds_things(checker: Checker, type: Type) -> bool:
    fields = checker.program.records.get(type.innermost, {}).values()
    return type.innermost.kind == "sheet" or any(_holds_things(checker, field.type) for field in fields)


def lower_setup(checker: Checker, what: Value, inputs: Mapping[str, Value]) -> TrialFight:
    """The actor is on one side, and the other fighters among the inputs on another, unless given a `side`."""
    name = what.text.strip()
    made = checker.program.maneuvers[name]
    if made.is_trigger or not made.has_actor:
        hint = "'rulewright simulate' plays whole fights"
        remedy = Remedy(hint="Simulate plays whole fights")
        if made.is_trigger:
            hint, remedy = "ask about the maneuver that sets it off", Remedy()
        raise Fault("trigger", f"'{name}' cannot be made on its own", hint).mended_by(remedy)
    signature = replace(maneuver_frame(checker, name).signature(), slots=made.rule.slots)
    groups: dict[str, dict[str, Value]] = {}
    for path, value in inputs.items():
        owner, _, field = path.partition(".")
        if owner == FIGHT or (owner in signature.inputs and signature.inputs[owner].type == FIGHTER):
            groups.setdefault(owner, {})[field or "from"] = value
    # `target=actor` names a fighter who is there already.
    fighters = {
        owner: fields for owner in signature.inputs
        if (fields := groups.get(owner)) and not (list(fields) == ["from"] and fields["from"].text in groups)
    }  # fmt: skip
    if ACTOR not in fighters:
        roster = checker.model.roster_of(FIGHTER.name)
        needed = [owner for owner, one in signature.inputs.items() if one.type == FIGHTER and one.required]
        wanted = " ".join(f"{owner}=..." for owner in needed)
        message = f"'{name}' is a maneuver, so it needs fighters"
        raise Fault("missing-input", message, f"add {wanted}; the roster has {listed(roster) or 'none'}")

    def entry(label: str, children: Mapping[str, Entry | Value]) -> Entry:
        return Entry(Scalar(label, what.span), what.layer, dict(children))

    sides: dict[str, dict[str, Entry]] = {}
    for owner, fields in fighters.items():
        side = fields.pop("side").text if "side" in fields else "first" if owner == ACTOR else "second"
        sides.setdefault(side, {})[owner] = entry(owner, fields)
    parts = {"sides": entry("sides", {side: entry(side, members) for side, members in sides.items()})}
    if FIGHT in groups:
        parts[FIGHT] = entry(FIGHT, groups[FIGHT])
    encounter = lower_encounter(checker, entry(name, parts))
    frame = scene_frame(checker, [entrant.name for entrant in encounter.entrants], what.span)
    others = {
        path: value for path, value in inputs.items() if path.partition(".")[0] not in (FIGHT, *fighters)
    }
    given = nested_fields(frame, signature, others, {})
    arguments = dict(match_arguments(checker, signature, given, what.span, list(fighters)))
    arguments |= {entrant.name: frame.read(entrant.name, Use(what.span)) for entrant in encounter.entrants}
    values = apply(NOTHING, what.span, ops.gather, *arguments.values()) if arguments else fixed(what.span, ())
    return TrialFight(encounter, tuple(arguments), frame.finish(values))
