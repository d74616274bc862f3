"""Conditions that nothing gives, and those that nothing ends."""

from rulewright.lints.formulas import effects_of
from rulewright.lints.subject import Subject
from rulewright.program.maneuvers import FIGHT, End, Give, Set


def check(subject: Subject) -> None:
    if not (conditions := subject.own("conditions")):
        return
    actions = [effect.action for effect in effects_of(subject.program)]
    # A roster entry or a default can start with a condition, so any formula that makes one counts.
    made = [call for call in subject.calls if call.rule.startswith("sheet:")]
    given = {action.condition.node.type.innermost.name for action in actions if isinstance(action, Give)}
    timed = {call.type.name for call in made if "lasts" in dict(call.arguments)}
    ended = {action.conditions.node.type.item.name for action in actions if isinstance(action, End)}
    places = [action.place for action in actions if isinstance(action, Set)]
    timed.update(place.sheet for place in places if place.name == "lasts")
    has_clock = any((place.sheet, place.name) == (FIGHT, "time") for place in places)
    ever_made = {call.type.name for call in made} | subject.in_examples
    for entry in conditions:
        name = entry.name
        ends = (
            name in ended or entry.entries("until") or (has_clock and (name in timed or entry.get("lasts")))
        )
        if name not in ever_made and not subject.used_above(name):
            hint = "add an effect with 'give'; if the GM gives it, add # rulewright: ignore never-given"
            subject.findings.warning(entry.span, "never-given", f"nothing gives the condition '{name}'", hint)
        elif name in given and not ends and not subject.used_above(name):
            hint = "add 'lasts', 'until' or an effect with 'end'; if it is for good, add # rulewright: ignore never-ends"
            subject.findings.warning(entry.span, "never-ends", f"nothing ends the condition '{name}'", hint)
