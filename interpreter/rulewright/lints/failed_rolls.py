"""A bonus to a step that is 0 where the roll fails, which turns every failure into a small success."""

from rulewright.lints.formulas import rules_and_roots
from rulewright.lints.reading import slots_in
from rulewright.lints.subject import Subject
from rulewright.program.nodes import Const, If, Ref
from rulewright.program.rules import Adjustment, Rule, Slot


def check(subject: Subject) -> None:
    own = {entry.name for entry in subject.own("modifiers")}
    for rule, _ in rules_and_roots(subject.program) if own else ():
        for slot in rule.slots.values():
            for one in slot.adjustments:
                if one.modifier in own and (test := _forgotten_test(subject, rule, slot, one)):
                    own.remove(one.modifier)
                    entry = subject.model["modifiers"][one.modifier]
                    message = f"'{rule.name}.{slot.label}' is 0 unless '{test}', but this applies either way"
                    fix = f"'and {test}' to its 'when'" if entry.get("when") else f"'when: {test}'"
                    hint = f"add {fix}; if it is meant, add # rulewright: ignore even-on-failure"
                    subject.findings.warning(entry[one.operation].span, "even-on-failure", message, hint)


def _forgotten_test(subject: Subject, rule: Rule, slot: Slot, one: Adjustment) -> str | None:
    match rule.slots[slot.base].body if slot.base and one.operation == "add" else None:
        case If(test=Ref(slot=test), otherwise=Const(value=0)) if rule.name in subject.model["rules"]:
            reading = subject.reading(subject.model["rules"][rule.name])
            read = slots_in(rule.slots[one.operand].body, rule.slots[one.when].body if one.when else None)
            # Whoever reads any part of the roll has thought about how it went.
            if reading.has_chance(test) and not any(map(reading.has_chance, read)):
                return rule.slots[test].label
    return None
