"""Modifiers that work from `value` as it was before any modifier, where others alter it too."""

from rulewright.base.progress import worked
from rulewright.book.model import Entry
from rulewright.lints.formulas import rules_and_roots
from rulewright.lints.subject import Subject
from rulewright.lints.together import can_hold_together
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, Node, Ref, walk
from rulewright.program.rules import Adjustment, Rule, Slot
from rulewright.values.dice import Pool

_SUMS = (ops.add, ops.subtract, ops.add_numbers, ops.add_pools, ops.subtract_pools, ops.join, ops.add_rolls)
_BOUNDS = ("at_least", "at_most")
_MOST_MODIFIERS = 100


def check(subject: Subject) -> None:
    told: set[str] = set()
    for rule, _ in rules_and_roots(subject.program):
        for slot in rule.slots.values():
            for one in slot.adjustments[:_MOST_MODIFIERS]:
                entry = subject.model["modifiers"][one.modifier]
                if one.modifier not in told and _Target(subject, rule, slot).warn(one, entry):
                    told.add(one.modifier)


class _Target:
    def __init__(self, subject: Subject, rule: Rule, slot: Slot) -> None:
        self._subject = subject
        self._rule = rule
        self._slot = slot
        self._name = f"{rule.name}.{slot.label}"

    def warn(self, one: Adjustment, entry: Entry) -> bool:
        operand = self._rule.slots[one.operand].body
        if one.operation == "then" or operand is None:
            return False
        return self._of_operand(one, entry, operand) or self._of_test(one, entry)

    def _of_operand(self, one: Adjustment, entry: Entry, operand: Node) -> bool:
        written = entry[one.operation]
        if written.layer is not self._subject.top:
            return False
        if one.operation == "set" and isinstance(operand, Const) and _is_nothing(operand):
            other = self._other(one, "add")
            message = f"'{self._name}' does not stay {written.text}: '{other}' still adds to it afterwards"
            hint = f"write 'then: {written.text}' in place of 'set', to act after the other modifiers"
        elif not self._reads_value(operand):
            return False
        elif one.operation == "set" and (other := self._other(one, "set")):
            message = f"where '{other}' applies too, this 'set' takes its place: 'value' is '{self._name}' before both"
            hint = "write 'then' in place of 'set', so that each works on what the other has left"
        elif one.operation in ("set", *_BOUNDS) and self._is_an_offset(operand):
            # So much more comes to the same before or after other additions, and as a bound it is meant to cap them.
            return False
        elif one.operation == "add" and any(
            isinstance(node, Call) and self._reads_value(node) for node in walk(operand)
        ):
            # A bonus that is looked up by the plain value, such as a difficulty's level, is likely meant to be.
            return False
        else:
            other = self._other(one, "add") or self._other(one, "set")
            message = self._leaves_out(other)
            hint = f"write 'then: {_as_then(one.operation, written.text)}' in place of '{one.operation}', to work from the total"
        if other:
            self._subject.findings.warning(written.span, "unmodified-value", message, hint)
        return bool(other)

    def _of_test(self, one: Adjustment, entry: Entry) -> bool:
        written, test = entry.get("when"), self._rule.slots[one.when].body if one.when else None
        if not (written and written.layer is self._subject.top and test and self._reads_value(test)):
            return False
        if other := self._other(one, "add") or self._other(one, "set") or self._other(one, "multiply"):
            then = _as_then(one.operation, entry.text(one.operation))
            hint = f"write 'then: {then}' in place of '{one.operation}'; its 'when' then sees the total"
            self._subject.findings.warning(written.span, "unmodified-value", self._leaves_out(other), hint)
        return bool(other)

    def _leaves_out(self, other: str) -> str:
        return f"'value' here is '{self._name}' before any modifier, so it leaves out what '{other}' does to that"

    def _other(self, one: Adjustment, operation: str) -> str:
        """Another modifier with this operation, which can apply at the same time. A later `set` is meant to win."""
        adjustments = self._slot.adjustments[:_MOST_MODIFIERS]
        worked("looking for likely mistakes", 100 * len(adjustments))
        if operation == one.operation == "set":
            adjustments = adjustments[: adjustments.index(one)]
        others = (
            other for other in adjustments if other.operation == operation and other.modifier != one.modifier
        )
        rivals = (other for other in others if not (one.group and one.group == other.group))
        return next(
            (other.modifier for other in rivals if can_hold_together(self._rule, one.when, other.when)), ""
        )

    def _is_value(self, node: Node) -> bool:
        return isinstance(node, Ref) and node.slot == self._slot.base

    def _reads_value(self, root: Node) -> bool:
        return any(map(self._is_value, walk(root)))

    def _is_an_offset(self, node: Node) -> bool:
        """`value`, plus or minus things that do not depend on it."""
        while isinstance(node, Apply) and (node.operation in _SUMS or node.operation is ops.total):
            reading = [part for part in node.arguments if self._reads_value(part)]
            is_taken_away = (
                node.operation in (ops.subtract, ops.subtract_pools) and reading[0] is not node.arguments[0]
            )
            if len(reading) > 1 or is_taken_away:
                return False
            node = reading[0]
        return self._is_value(node)


def _is_nothing(operand: Const) -> bool:
    return operand.type.kind in ("integer", "number", "pool") and operand.value in (0, Pool())


def _as_then(operation: str, operand: str) -> str:
    text = " ".join(operand.split())
    term = text if text.isidentifier() or text.isalnum() else f"({text})"
    forms = {"add": f"value + {term}", "multiply": f"value * {term}"}
    return (forms | {"at_least": f"max(value, {text})", "at_most": f"min(value, {text})"}).get(
        operation, text
    )
