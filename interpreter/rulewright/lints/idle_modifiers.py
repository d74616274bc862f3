"""Modifiers that alter nothing, or that another always overrules."""

from rulewright.book.model import Entry
from rulewright.book.shapes import OPERATIONS
from rulewright.book.targets import targets_of
from rulewright.lints.formulas import rules_and_roots
from rulewright.lints.subject import Subject
from rulewright.program.nodes import Const
from rulewright.program.rules import Adjustment, Rule, Slot
from rulewright.values.dice import Pool

_NEUTRAL = {"add": (0, Pool(), ()), "multiply": (1,)}


def check(subject: Subject) -> None:
    idle: dict[tuple[str, str], list[bool]] = {}
    for rule, _ in rules_and_roots(subject.program):
        for slot in rule.slots.values():
            for one in slot.adjustments:
                idle.setdefault((one.modifier, one.operation), []).append(_is_neutral(rule, one))
            _check_sets(subject, rule, slot)
    for entry in subject.model["modifiers"].values():
        operations = [operation for operation in OPERATIONS if entry.get(operation)]
        written = entry[operations[0]]
        # Changing what a modifier adds to nothing is a way to switch it off.
        is_new = written.layer is subject.top and not written.changed
        if is_new and all(all(idle.get((entry.name, operation), [False])) for operation in operations):
            message = f"the modifier '{entry.name}' leaves its target as it is"
            subject.findings.warning(written.span, "no-effect", message, "change it, or remove it")


def _is_neutral(rule: Rule, adjustment: Adjustment) -> bool:
    operand = rule.slots[adjustment.operand]
    if adjustment.operation not in _NEUTRAL:
        is_first_value = adjustment.operation == "set" and _is_alone(rule, adjustment)
        return operand.text.strip() == "value" and (is_first_value or adjustment.operation == "then")
    return isinstance(operand.body, Const) and operand.body.value in _NEUTRAL[adjustment.operation]


def _is_alone(rule: Rule, adjustment: Adjustment) -> bool:
    return any(slot.adjustments == (adjustment,) for slot in rule.slots.values())


def _check_sets(subject: Subject, rule: Rule, slot: Slot) -> None:
    sets = [one for one in slot.adjustments if one.operation == "set"]
    last = max((place for place, one in enumerate(sets) if one.when is None), default=0)
    for lost in sets[:last]:
        loser, winner = (subject.model["modifiers"][one.modifier] for one in (lost, sets[last]))
        _report_lost_set(subject, f"{rule.name}.{slot.label}", loser, winner)


def _report_lost_set(subject: Subject, target: str, loser: Entry, winner: Entry) -> None:
    """To overrule a book underneath is what a house rule is for, so that is not reported."""
    if loser.layer is winner.layer is subject.top and len(targets_of(subject.model, loser)) == 1:
        message = f"'{loser.name}' never sets '{target}', because '{winner.name}' comes later and always does"
        subject.findings.warning(
            loser.span, "no-effect", message, f"move it below '{winner.name}', or remove it"
        )
    elif loser.layer.index not in winner.layer.sees and subject.can_mend(winner.layer):
        message = (
            f"'{target}' is set both here and by '{loser.name}' at {loser.span.place}; this one always wins"
        )
        subject.findings.warning(
            winner.span, "clash", message, "give this one a 'when', or drop one of the two"
        )
