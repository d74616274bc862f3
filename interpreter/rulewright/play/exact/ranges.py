"""Works a formula out where some of what it reads is known only to lie in a range."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.limits import Meter
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.nodes import Apply, Call, Const, If, Node, Operation, Ref, Switch, Throw, Var
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.values.dice import Pool


@dataclass(frozen=True, slots=True)
class Range:
    """No and yes are 0 and 1, a ladder's word is its rank, and a roll its total. Any other value stands for itself."""

    low: Any
    high: Any


ANY = Range(-inf, inf)
_MOST_NODES, _MOST_FACES = 20_000, 10_000
_LARGEST = 10**100
"""Anything larger might not go with an infinite float."""


def range_of(value: Any) -> Range:
    if isinstance(value, int | Fraction) and -_LARGEST < value < _LARGEST:
        return Range(value, value)
    return value if isinstance(value, Range) else ANY


def either(one: Any, other: Any) -> Any:
    if not isinstance(one, Range) and one == other:
        return one
    one, other = range_of(one), range_of(other)
    return Range(min(one.low, other.low), max(one.high, other.high))


def _sum(one: Range, other: Range) -> Range:
    return Range(one.low + other.low, one.high + other.high)


def _product(one: Range, other: Range) -> Range:
    ends = [a and b and a * b for a in (one.low, one.high) for b in (other.low, other.high)]
    return Range(min(ends), max(ends)) if all(abs(end) == inf or abs(end) < _LARGEST for end in ends) else ANY


def _thrown(pool: Pool) -> Range:
    total = range_of(pool.flat)
    for die, count in (pair for pair in pool.dice if pair[1] > 0):
        faces: Any = die.faces
        if die.symbols or len(faces) > _MOST_FACES or min(faces) < 0:
            return ANY
        total = _sum(total, _product(range_of(count), Range(min(faces), inf if die.explodes else max(faces))))
    return total


def _applied_to_ranges(operation: Operation, one: Range, other: Range) -> Any:
    match operation:
        case ops.add | ops.add_numbers:
            return _sum(one, other)
        case ops.subtract:
            return _sum(one, Range(-other.high, -other.low))
        case ops.multiply:
            return _product(one, other)
        case ops.larger | ops.smaller:
            return Range(operation(one.low, other.low), operation(one.high, other.high))
        case ops.less | ops.at_most | ops.more | ops.at_least:
            return either(operation(one.low, other.high), operation(one.high, other.low))
    return ANY


class Ranging:
    def __init__(self, program: Program, field: Callable[[Any, int], Any]) -> None:
        """`field` gives what a record's field may be."""
        self._program, self._field = program, field
        self._nodes_left = _MOST_NODES

    def value(self, rule: Rule, node: Node, known: dict[str, Any]) -> Any:
        """`known` has the values of variables and slots, and is added to. Other slots are worked out."""
        self._nodes_left -= 1
        if self._nodes_left < 0:
            return ANY
        match node:
            case Const():
                return node.value
            case Var():
                return known.get(node.name, ANY)
            case Ref():
                if node.slot not in known:
                    body = rule.slots[node.slot].body
                    known[node.slot] = self.value(rule, body, known) if body else ANY
                return known[node.slot]
            case If():
                test = self.value(rule, node.test, known)
                if isinstance(test, Range):
                    return either(self.value(rule, node.then, known), self.value(rule, node.otherwise, known))
                return self.value(rule, node.then if test else node.otherwise, known)
            case Switch() if not isinstance(key := self.value(rule, node.key, known), Range):
                rows = [row.value for row in node.rows if row.keys.holds(key)]
                return self.value(rule, rows[0], known) if rows else ANY
            case Throw() if isinstance(pool := self.value(rule, node.pool, known), Pool):
                return _thrown(pool)
            case Call() if not (called := self._program.rules[node.rule]).repeat:
                given = {
                    called.inputs[name].slot: self.value(rule, one, known) for name, one in node.arguments
                }
                return self.value(called, called.result, given)
            case Apply() if node.operation not in (ops.pay, ops.from_event):
                return self._applied(node, [self.value(rule, part, known) for part in node.arguments])
        return ANY

    def _applied(self, node: Apply, parts: list[Any]) -> Any:
        operation = node.operation
        if operation is ops.last or (operation is ops.total and isinstance(parts[0], Range)):
            return parts[-1]
        if operation is ops.field:
            return ANY if isinstance(parts[0], Range) else self._field(*parts)
        if operation is totals.offset and not isinstance(parts[1], Range) and not totals.offsets_of(parts[1]):
            return parts[0]
        if not any(isinstance(part, Range) for part in parts):
            try:
                return operation(*[Meter(self._program.limits)] * (operation in ops.METERED), *parts)
            except Fault:
                return ANY
        is_plain = all(part.type.is_numeric or part.type.kind == "ladder" for part in node.arguments)
        return _applied_to_ranges(operation, *map(range_of, parts)) if is_plain and len(parts) == 2 else ANY

    def inputs_of(self, rule: Rule) -> Mapping[str, Range]:
        """What each may be in any call, by its bounds."""
        found = {given.slot: ANY for given in rule.inputs.values()}
        for given in rule.inputs.values():
            if given.check and given.required and given.type.is_numeric:
                low, high = (range_of(self.value(rule, end, dict(found))) for end in given.check.parts()[1:3])
                found[given.slot] = Range(low.low, high.high)
        return found
