"""Whether some tests of one rule can all hold at once. Where that is not plain, they are taken to."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import islice, product
from typing import Any, NamedTuple

from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, If, Node, Ref
from rulewright.program.rules import Rule

_MOST_WAYS = 64
_MOST_LOOKED_AT = 400
_MIRRORED = {ops.less: ops.more, ops.more: ops.less, ops.at_most: ops.at_least, ops.at_least: ops.at_most}


class _Fact(NamedTuple):
    subject: Hashable
    relation: Callable[[Any, Any], Any]
    other: Any
    holds: bool


_Ways = list[tuple[_Fact, ...]]
"""Any one of them is enough, and needs all its facts."""


def can_hold_together(rule: Rule, *tests: str | None) -> bool:
    """Each test is the name of a slot, or None for one that always holds."""
    reading = _Reading(rule)
    ways = _joined(
        *(
            reading.ways(body, True)
            for test in tests
            if test and (body := rule.slots[test].body) and rule.slots[test].role != "input"
        )
    )
    return any(map(_is_possible, ways))


def _joined(*parts: _Ways) -> _Ways:
    ways = [sum(way, ()) for way in islice(product(*parts), _MOST_WAYS + 1)]
    return ways if len(ways) <= _MOST_WAYS else [()]


def _is_among(value: Any, items: Any) -> bool:
    return value in items


class _Reading:
    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._left = _MOST_LOOKED_AT

    def ways(self, node: Node, holds: bool) -> _Ways:
        self._left -= 1
        if self._left < 0:
            return [()]
        if isinstance(node, Const):
            return [()] if node.value == holds else []
        if isinstance(node, If):
            taken = _joined(self.ways(node.test, True), self.ways(node.then, holds))
            return taken + _joined(self.ways(node.test, False), self.ways(node.otherwise, holds))
        if isinstance(node, Apply) and node.operation is ops.invert:
            return self.ways(node.arguments[0], not holds)
        ways: _Ways = [(self._fact(node, holds),)]
        slot = self._rule.slots[node.slot] if isinstance(node, Ref) else None
        return (
            _joined(ways, self.ways(slot.body, holds))
            if slot and slot.body and slot.role != "input"
            else ways
        )

    def _fact(self, node: Node, holds: bool) -> _Fact:
        if isinstance(node, Apply) and (node.operation in ops.COMPARISONS or node.operation is ops.contains):
            (left, right), relation = node.arguments, node.operation
            if relation is ops.contains:
                if isinstance(right, Const):
                    return _Fact(self._key(left), _is_among, right.value, holds)
            elif isinstance(right, Const):
                return _Fact(self._key(left), relation, right.value, holds)
            elif isinstance(left, Const):
                return _Fact(self._key(right), _MIRRORED.get(relation, relation), left.value, holds)
            else:
                return _Fact(("the difference", self._key(left), self._key(right)), relation, 0, holds)
        return _Fact(self._key(node), ops.equal, True, holds)

    def _key(self, node: Node) -> Hashable:
        """The same for two nodes that must have the same value."""
        self._left -= 1
        if isinstance(node, Ref):
            return node.slot
        if isinstance(node, Const):
            return node.type, repr(node.value)
        if self._left > 0 and isinstance(node, Apply | Call):
            return node.rule if isinstance(node, Call) else node.operation, *map(self._key, node.parts())
        return node


def _is_possible(facts: tuple[_Fact, ...]) -> bool:
    by_subject: dict[Hashable, list[_Fact]] = defaultdict(list)
    for fact in facts:
        by_subject[fact.subject].append(fact)
    return all(map(_has_a_value, by_subject.values()))


def _has_a_value(facts: list[_Fact]) -> bool:
    """If there is one, it is among those that are named, or just beside one."""
    named = [one for fact in facts for one in (fact.other if fact.relation is _is_among else [fact.other])]
    if len(facts) == 1 or len(named) > _MOST_LOOKED_AT:
        return True
    beside = (Fraction(-1, 1000), Fraction(1, 1000))
    others = [one + by for one in named if type(one) in (int, Fraction) for by in beside]
    values = [*named, *others] if others else [*named, False, None]
    return any(
        all(bool(fact.relation(value, fact.other)) == fact.holds for fact in facts) for value in values
    )
