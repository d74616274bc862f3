"""Comparisons that always come out the same way."""

import math
import re
from typing import NamedTuple

from rulewright.base.positions import Span
from rulewright.lints.bounds import Bounds, End
from rulewright.lints.subject import Subject
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, If, Node, Ref
from rulewright.source.quoting import written
from rulewright.values.types import BOOLEAN

_SIGN = re.compile("[<>≤≥≠=]")
_LONGEST_SHOWN = 40


class _Verdict(NamedTuple):
    truth: bool
    hint: str


def check(subject: Subject) -> None:
    # A modifier's formula is lowered once for each target, and must be idle in all of them.
    verdicts: dict[Span, list[_Verdict | None]] = {}
    # `and` and `or` are lowered with a true or false that borrows the place of their left side.
    borrowed: set[Node] = set()
    for node in subject.nodes:
        if node.type != BOOLEAN or not subject.is_own(node.span):
            continue
        if isinstance(node, Apply) and node.operation in ops.COMPARISONS:
            verdicts.setdefault(node.span, []).append(_judge(subject, node))
        elif isinstance(node, If):
            borrowed.update(branch for branch in (node.then, node.otherwise) if branch.span == node.test.span)
        elif (
            isinstance(node, Const) and node not in borrowed and _SIGN.search(written(node.span).lstrip(">"))
        ):
            verdicts.setdefault(node.span, []).append(_Verdict(node.value, "neither side can vary"))
    for span, (first, *others) in verdicts.items():
        if first and all(other and other.truth == first.truth for other in others):
            message = f"this comparison is always {str(first.truth).lower()}"
            subject.findings.warning(span, "fixed-comparison", message, first.hint)


def _judge(subject: Subject, node: Apply) -> _Verdict | None:
    left, right = node.arguments
    if isinstance(left, Ref) and isinstance(right, Ref) and left.slot == right.slot:
        return _Verdict(node.operation(0, 0), "both sides are the same")
    if not (left.type.is_numeric or left.type.kind == "ladder"):
        return None
    one, other = subject.bounds_of(left), subject.bounds_of(right)
    if node.operation in (ops.equal, ops.unequal):
        apart = one.high < other.low or other.high < one.low
        truths = {node.operation is ops.unequal} if apart else {True, False}
    else:
        truths = {node.operation(one.low, other.high), node.operation(one.high, other.low)}
    if len(truths) > 1:
        return None
    sides = [(side, bounds) for side, bounds in ((left, one), (right, other)) if not isinstance(side, Const)]
    hint = " and ".join(_described(subject, side, bounds) for side, bounds in sides)
    if any(0 < bounds.low == bounds.high < 1 for bounds in (one, other)) and (one.thrown or other.thrown):
        hint += "; 30% means 0.3, so against a d100 write 30"
    return _Verdict(truths.pop(), hint)


def _described(subject: Subject, node: Node, bounds: Bounds) -> str:
    def shown(end: End) -> str:
        return subject.program.ladders[node.type.name][int(end)] if node.type.kind == "ladder" else str(end)

    text = " ".join(written(node.span).split())
    is_whole = len(text) <= _LONGEST_SHOWN and text.count("(") == text.count(")")
    name = f"'{text}'" if is_whole else "one side"
    if bounds.low == bounds.high:
        return f"{name} is {shown(bounds.low)}"
    if bounds.is_finite:
        return f"{name} runs from {shown(bounds.low)} to {shown(bounds.high)}"
    if bounds.high == math.inf:
        return f"{name} is at least {shown(bounds.low)}"
    return f"{name} is at most {shown(bounds.high)}"
