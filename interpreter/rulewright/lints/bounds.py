"""The least and the most that each node can give. Bounds may be too wide, but never too narrow.

A whole-number constant, a step that is a plain number and a table's cell count as unbounded: they are dials for
a house rule to turn, so a formula that copes with other values is not at fault.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulewright.lints.formulas import nodes_of, rules_and_roots
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, If, Node, Operation, Ref, Throw, walk
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.values.dice import Pool

End = int | Fraction | float
"""A float is infinite."""

_HUGE = 10**18


class Bounds(NamedTuple):
    low: End = -math.inf
    high: End = math.inf
    thrown: bool = False
    """Whether dice have a part in it."""

    @property
    def is_finite(self) -> bool:
        return self.low > -math.inf and self.high < math.inf


_ANY = Bounds()


def hull(parts: Sequence[Bounds]) -> Bounds:
    return _made(min(part.low for part in parts), max(part.high for part in parts), *parts)


def _made(low: End, high: End, *parts: Bounds) -> Bounds:
    """Gives up on long numbers, so that no book can make the analysis slow."""

    def is_short(end: End) -> bool:
        return not isinstance(end, float) and abs(end.numerator) < _HUGE and end.denominator < _HUGE

    thrown = any(part.thrown for part in parts)
    return Bounds(low if is_short(low) else -math.inf, high if is_short(high) else math.inf, thrown)


def _add(one: Bounds, other: Bounds) -> Bounds:
    return _made(one.low + other.low, one.high + other.high, one, other)


def _negate(one: Bounds) -> Bounds:
    return _made(-one.high, -one.low, one)


def _multiply(one: Bounds, other: Bounds) -> Bounds:
    corners = [a * b if a and b else 0 for a in one[:2] for b in other[:2]]
    return _made(min(corners), max(corners), one, other)


def _divide(one: Bounds, other: Bounds) -> Bounds:
    if not other.is_finite or other.low <= 0 <= other.high:
        return _ANY
    return _multiply(one, Bounds(1 / Fraction(other.high), 1 / Fraction(other.low), other.thrown))


def _rising(operation: Operation) -> Callable[[Bounds], Bounds]:
    def bounds(one: Bounds) -> Bounds:
        low, high = (end if isinstance(end, float) else operation(end) for end in (one.low, one.high))
        return _made(low, high, one)

    return bounds


def _larger(one: Bounds, other: Bounds) -> Bounds:
    return _made(max(one.low, other.low), max(one.high, other.high), one, other)


def _smaller(one: Bounds, other: Bounds) -> Bounds:
    return _made(min(one.low, other.low), min(one.high, other.high), one, other)


_OPERATIONS: dict[Operation, Callable[..., Bounds]] = {
    ops.add: _add,
    ops.add_numbers: _add,
    ops.add_rolls: _add,
    ops.subtract: lambda one, other: _add(one, _negate(other)),
    ops.negate: _negate,
    ops.multiply: _multiply,
    ops.divide: _divide,
    ops.floor_divide: lambda one, other: _rising(ops.floor)(_divide(one, other)),
    ops.floor: _rising(ops.floor),
    ops.ceil: _rising(ops.ceil),
    ops.round_away: _rising(ops.round_away),
    ops.absolute: lambda one: _larger(_larger(one, _negate(one)), Bounds(0, 0)),
    ops.larger: _larger,
    ops.smaller: _smaller,
    ops.clamp: lambda one, low, high: _smaller(_larger(one, low), high),
    ops.total: lambda roll: roll,
    ops.flat_roll: lambda flat: flat,
    ops.last: lambda *parts: parts[-1] if parts else _ANY,
    ops.length: lambda items: Bounds(0),
    ops.count_symbol: lambda roll, symbol: Bounds(0),
}


def _thrown(pool: Pool) -> Bounds:
    total = _made(pool.flat, pool.flat, Bounds(thrown=True))
    for die, count in pool.dice:
        if die.symbols:
            continue
        # A plain die's faces are a range, which may be very long.
        faces = (die.faces[0], die.faces[-1]) if isinstance(die.faces, range) else die.faces
        numbers = [face for face in faces if isinstance(face, int)]
        one = _made(min(numbers), max(numbers))
        if die.explodes:
            one = Bounds(one.low if one.low >= 0 else -math.inf, math.inf if one.high > 0 else one.high)
        total = _add(total, _multiply(one, _made(max(count, 0), max(count, 0))))
    return total


def _kept(roll: Node, how: Node, count: Node) -> Bounds:
    if not (isinstance(roll, Throw) and isinstance(roll.pool, Const) and len(roll.pool.value.dice) == 1):
        return _ANY
    assert isinstance(how, Const) and isinstance(count, Const)
    ((die, size),) = roll.pool.value.dice
    kept = min(count.value, size) if how.value in ("kh", "kl") else size - count.value
    return _thrown(Pool(((die, kept),)))


def _is_dial(bounds: Bounds) -> bool:
    """A fraction is left as it is, since it is what shows a percentage set against whole dice."""
    return bounds.low == bounds.high and bounds.low == int(bounds.low)


class Analysis:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._nodes: dict[Node, Bounds] = {}
        self._results: dict[str, Bounds] = {}
        self._waiting = {rule: (place, roots) for place, (rule, roots) in enumerate(rules_and_roots(program))}

    def cover(self, rule: Rule) -> None:
        """Looks at a rule and all that it calls. A house rule seldom needs more of its game than that."""
        needed, reached = [], [rule]
        while reached:
            if found := self._waiting.pop(one := reached.pop(), None):
                needed.append((*found, one))
                calls = (node for node in nodes_of(one, found[1]) if isinstance(node, Call))
                reached += [self._program.rules[call.rule] for call in calls]
        # Rules and slots are stored after those that they need, so one pass is enough.
        for _, roots, one in sorted(needed):
            self._rule(one, roots)

    def of(self, node: Node) -> Bounds:
        """Its rule must have been covered."""
        return self._nodes.get(node, _ANY)

    def _rule(self, rule: Rule, roots: list[Node]) -> None:
        slots: dict[str, Bounds] = {}
        updates = rule.repeat.updates if rule.repeat else ()
        updated = {slot for update in updates for slot in (update.slot, update.modified)}
        checks = {given.slot: given.check for given in rule.inputs.values()}
        for key, slot in rule.slots.items():
            bounds = self._formula(slot.body, slots) if slot.body else _ANY
            if key in updated or (slot.role == "step" and key != "result" and _is_dial(bounds)):
                bounds = _ANY
            elif key in checks:
                given = self._given(checks[key]) if rule.kind != "sheet" else _ANY
                bounds = hull([given, bounds]) if slot.body else given
            slots[key] = bounds
        for root in roots:
            self._formula(root, slots)
        result = self.of(rule.result)
        self._results[rule.id] = _ANY if rule.kind == "table" or _is_dial(result) else result

    def _given(self, check: Node | None) -> Bounds:
        if not isinstance(check, Apply) or check.type.kind not in ("integer", "number", "ladder"):
            return _ANY
        low, high = (end.value if isinstance(end, Const) else None for end in check.arguments[1:3])
        return _made(-math.inf if low is None else low, math.inf if high is None else high)

    def _formula(self, root: Node, slots: dict[str, Bounds]) -> Bounds:
        for node in reversed(list(walk(root))):
            if node.type.is_numeric:
                self._nodes[node] = self._node(node, slots)
            elif node.type.kind == "ladder":
                top = len(self._program.ladders[node.type.name]) - 1
                self._nodes[node] = self._node(node, slots) if isinstance(node, Const) else Bounds(0, top)
        return self.of(root)

    def _node(self, node: Node, slots: dict[str, Bounds]) -> Bounds:
        match node:
            case Const(value=int() | Fraction() as value):
                return _made(value, value)
            case Ref():
                return slots.get(node.slot, _ANY)
            case Call():
                return self._results.get(node.rule, _ANY)
            case If():
                return hull([self.of(node.then), self.of(node.otherwise)])
            case Throw(pool=Const(value=pool)):
                return _thrown(pool)
            case Apply() if node.operation is ops.keep:
                return _kept(*node.arguments)
            case Apply() if node.operation in _OPERATIONS:
                return _OPERATIONS[node.operation](*map(self.of, node.arguments))
        return _ANY
