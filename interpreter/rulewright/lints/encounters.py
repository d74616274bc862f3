"""Encounters that load, but would not be the fight that their author meant."""

from rulewright.base.diagnostics import Findings
from rulewright.book.model import Entry
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.lints.formulas import maneuvers_of
from rulewright.program.maneuvers import Offer


def check(entry: Entry, encounter: LoweredEncounter, findings: Findings) -> None:
    _check_sides(entry, encounter, findings)
    _check_policies(entry, encounter, findings)


def _check_sides(entry: Entry, encounter: LoweredEncounter, findings: Findings) -> None:
    sides, manned = entry.entries("sides"), {one.side for one in encounter.entrants}
    if len(manned) < 2:
        message = f"{'only one side' if manned else 'no side'} has fighters, so there is nobody to fight"
        hint = (
            "add a side, at the same indent as the first; if that is meant, add # rulewright: ignore no-fight"
        )
        findings.warning(entry.children["sides"].key.span, "no-fight", message, hint)
    if not encounter.rounds:
        message = "the fight stops before its first round"
        findings.warning(entry["rounds"].span, "no-fight", message, "allow 1 or more, or remove 'rounds'")
    for fighter in (fighter for side in sides.values() for fighter in side.entries().values()):
        if (count := fighter.get("count")) and not int(count.text):
            message = f"with a count of 0, '{fighter.name}' is not in the fight"
            findings.warning(count.span, "no-effect", message, "raise the count, or remove the fighter")


def _check_policies(entry: Entry, encounter: LoweredEncounter, findings: Findings) -> None:
    program = encounter.program
    actions = (effect.action for maneuver in maneuvers_of(program) for effect in maneuver.effects)
    offered = {name for action in actions if isinstance(action, Offer) for name in action.maneuvers}
    for who in entry.entries("policies").values():
        for name, policy in who.values().items():
            if name not in offered and not program.maneuvers[name].is_trigger:
                message = f"nothing offers '{name}', so this policy is never asked"
                hint = "give a policy to a maneuver that a fighter can choose"
                findings.warning(policy.key.span, "no-effect", message, hint)
