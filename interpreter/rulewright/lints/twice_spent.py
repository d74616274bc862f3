"""A field that a modifier pays from in mid-roll, after the maneuver has told the rule how much it holds."""

from rulewright.check.chance import paid_from
from rulewright.check.places import reads_place
from rulewright.lints.formulas import nodes_of, roots_of
from rulewright.lints.subject import Subject
from rulewright.program.maneuvers import Do, Maneuver, Place
from rulewright.program.nodes import Call
from rulewright.program.rules import reach_through_calls


def check(subject: Subject) -> None:
    if not any(entry.part("costs") for entry in subject.own("modifiers")):
        return
    program, told = subject.program, set()
    for maneuver in program.maneuvers.values():
        done = [
            program.maneuvers[one.action.maneuver] for one in maneuver.effects if isinstance(one.action, Do)
        ]
        paid_later = {place for other in done for place in other.costs}
        for call in nodes_of(maneuver.rule, roots_of(maneuver)) if paid_later else ():
            if not (isinstance(call, Call) and (callee := program.rules[call.rule]).choice):
                continue
            for payment in reach_through_calls(program.rules, callee, *callee.roots()):
                if not (place := paid_from(payment)) or place not in paid_later:
                    continue
                is_news = subject.is_own(payment.span) and payment.span not in told
                if is_news and _is_handed(subject, maneuver, call, place):
                    told.add(payment.span)
                    message = (
                        f"the last of '{place.name}' can be spent twice: '{maneuver.name}' tells"
                        f" '{callee.name}' how much there is before this is paid, and pays for its own use afterwards"
                    )
                    hint = "give this modifier a field of its own; if that is rare enough, add # rulewright: ignore spent-twice"
                    subject.findings.warning(payment.span, "spent-twice", message, hint)


def _is_handed(subject: Subject, maneuver: Maneuver, call: Call, place: Place) -> bool:
    numbers = [argument for argument in call.parts() if argument.type.is_numeric]
    return any(
        reads_place(node, place)
        for node in reach_through_calls(subject.program.rules, maneuver.rule, *numbers)
    )
