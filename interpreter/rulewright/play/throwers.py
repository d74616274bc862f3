"""Whose dice are being thrown."""

from typing import Any

from rulewright.book.model import WHO, Entry
from rulewright.check.records import FIGHTER
from rulewright.play.directing import DirectedRunner
from rulewright.play.moves import FIRST_INPUT, Move
from rulewright.play.runner import Arguments
from rulewright.play.things import Thing
from rulewright.program.rules import Rule, Slot
from rulewright.roll.trace import Visit


def thrower_of(runner: DirectedRunner) -> Thing | None:
    """The `who` of the innermost step or rule that has been given one, or else whoever's maneuver it is."""
    for visit, slot in reversed(runner.in_hand()):
        if (step := step_of(runner, visit, slot)) and (who := fighter_given(visit, step.text(WHO))):
            return who
        if visit.rule.kind == "rule" and (who := _who(visit)):
            return who
        if visit.rule.kind == "maneuver" and slot:
            # A trigger may be the first to need a step of its cause.
            owners = [one for one in runner.moves if slot in one[0].maneuver.rule.slots.values()]
            if owners and (actor := actor_of(*owners[-1])):
                return actor
        is_made = visit.rule.kind in ("maneuver", "condition")
        if is_made and (actor := fighter_given(visit, "actor") or _holder(runner, visit)):
            return actor
    return None


def _who(visit: Visit) -> Thing | None:
    """A rule with only one fighter, who is not its target, need not call them `who`."""
    names = [name for name, given in visit.rule.inputs.items() if given.type == FIGHTER]
    return fighter_given(visit, names[0] if len(names) == 1 and names != ["target"] else WHO)


def fighter_given(visit: Visit, name: str) -> Thing | None:
    given = visit.rule.inputs.get(name)
    value = given and _latest(visit, given.slot)
    return value if isinstance(value, Thing) and value.sheet == FIGHTER.name else None


def _holder(runner: DirectedRunner, visit: Visit) -> Thing | None:
    held = (one for one in visit.given.values() if isinstance(one, Thing) and one.sheet in runner.live)
    holders = (runner.field(one, "holder") for one in held if visit.rule.kind == "condition")
    return next((one for one in holders if one.sheet == FIGHTER.name), None)


def actor_of(move: Move, arguments: Arguments) -> Thing | None:
    return arguments[FIRST_INPUT - 1] if move.maneuver.has_actor else None


def entry_of(runner: DirectedRunner, rule: Rule) -> Entry | None:
    return runner.book.model[f"{rule.kind}s"].get(rule.name) if rule.kind in ("rule", "maneuver") else None


def step_of(runner: DirectedRunner, visit: Visit, slot: Slot | None) -> Entry | None:
    """A trigger may be the first to need a step of its cause."""
    rules = (visit.rule, *(move.maneuver.rule for move, _ in runner.moves))
    owner = next((entry_of(runner, rule) for rule in rules if slot in rule.slots.values()), None)
    return owner.entries("steps").get(slot.label.rpartition(".")[2]) if owner and slot else None


def _latest(visit: Visit, key: str) -> Any:
    """An input's value, as it was given, worked out from its default, or changed by `repeat`."""
    value, updated = (
        visit.given.get(key),
        [one.slot for one in visit.rule.repeat.updates] if visit.rule.repeat else [],
    )
    for number, done in enumerate(visit.passes):
        if number and key in updated:
            value = visit.updates[number - 1][0][updated.index(key)]
        value = next((event.value for event in done if event.what is visit.rule.slots[key]), value)
    return value
