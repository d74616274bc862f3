"""Goes through formulas with only what is sure to hold, to see which cells they may read and write."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.limits import Meter
from rulewright.base.progress import worked
from rulewright.play.exact.forgetting.facts import (
    ANY,
    COUNTED,
    UNREAD,
    WHOLE,
    Among,
    Facts,
    Field,
    Partly,
    View,
    either,
    is_known,
    members,
)
from rulewright.play.exact.forgetting.summaries import Notes, Summary
from rulewright.play.things import holds_things
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.maneuvers import OLD_VALUE, THING, Place
from rulewright.program.nodes import Apply, Call, Const, Each, If, Node, Ref, Switch, Var
from rulewright.program.rules import Rule
from rulewright.program.whole import Program

_MOST_NODES = 800_000
_NODES_A_REPORT, _WORK_A_NODE = 1_000, 30
LONGEST_UNROLLED = 16
_SUMS: set[Any] = {ops.add, ops.add_numbers}
_NEVER_FAIL: set[Any] = {*_SUMS, ops.subtract, ops.negate, ops.smaller, ops.larger, ops.join, ops.gather}
_NARROWING: set[Any] = {*_SUMS, *ops.COMPARISONS, ops.modulo, ops.smaller, ops.larger}


class TooIntricate(Exception):
    pass


@dataclass(eq=False)
class Scope:
    """One call of a rule."""

    rule: Rule
    given: dict[str, Any]
    is_blind: bool = False
    """Its steps may have been worked out from other values than they would be now."""
    steps: dict[str, Any] = field(default_factory=dict)
    asked: dict[tuple[str, View], Summary] = field(default_factory=dict)
    variables: dict[str, Any] = field(default_factory=dict)


class Sorting(NamedTuple):
    node: Each
    scope: Scope
    variables: dict[str, Any]
    source: Any
    cells: int


class Reader(Notes):
    def __init__(self, program: Program, facts: Facts, supposed: Mapping[int, Any]) -> None:
        """Cells that are `supposed` to have a value are read as that."""
        super().__init__()
        self.nodes = 0
        self.program, self.facts, self.supposed = program, facts, supposed
        self.round = facts.field("fight", "round")
        self.calls: dict[Any, Summary] = {}
        self.sortings: list[Sorting] = []

    def read(self, record: Any, field: Field, view: View = WHOLE) -> Any:
        cells = self.facts.cells_of(record, field)
        if cells and view != UNREAD:
            self.reads |= cells & ~self.overwrites
            self.facts.note_view(field, view)
        return self.supposed[cells] if cells in self.supposed else self.facts.value(record, field)

    def write(self, record: Any, place: Place, value: Any = ANY) -> None:
        field = place.sheet, place.position
        if not is_known(value) or value != self.facts.value(record, field):
            self.writes |= (cells := self.facts.cells_of(record, field))
            self.facts.note_change(cells)

    def call(self, rule: Rule, given: Mapping[str, Any], view: View = WHOLE) -> Any:
        key = rule, tuple(given.items()), view
        if not (found := self.calls.get(key) or self.calls.get((key, self.least))):
            found = self.apart(self._run, rule, given, view)
            self.calls[key if found.least is None else (key, self.least)] = found
        return self.then(found)

    def _run(self, rule: Rule, given: Mapping[str, Any], view: View) -> Any:
        scope = self.enter(rule, given, is_blind=bool(rule.repeat))
        if rule.repeat:
            scope.given |= {update.slot: ANY for update in rule.repeat.updates if update.slot in scope.given}
            for node in (rule.repeat.test, *(update.value for update in rule.repeat.updates)):
                self.value(node, scope)
        self.check_inputs(scope)
        return self.value(rule.result, scope, view)

    def enter(self, rule: Rule, given: Mapping[str, Any], *, is_blind: bool = False) -> Scope:
        return Scope(rule, {rule.inputs[name].slot: value for name, value in given.items()}, is_blind)

    def check_inputs(self, scope: Scope) -> None:
        for one in scope.rule.inputs.values():
            if one.check and one.slot in scope.given:
                self.value(one.check, scope)

    def slot(self, name: str, scope: Scope, view: View = WHOLE) -> Any:
        if name in scope.given or not (body := scope.rule.slots[name].body):
            return scope.given.get(name, ANY)
        if view == UNREAD and scope.rule.kind in ("maneuver", "condition"):
            # It is kept for later effects, by when what it read may have been overwritten.
            view = WHOLE
        if (name, view) not in scope.asked:
            scope.asked[name, view] = self.apart(self.value, body, scope, view)
        # A step keeps the value of its first use, though more may be known of the round by a later one.
        value = self.then(scope.asked[name, view])
        return ANY if scope.is_blind else scope.steps.setdefault(name, value)

    def value(self, node: Node, scope: Scope, view: View = WHOLE) -> Any:
        """`view` is what will be made of it."""
        self.nodes += 1
        if self.nodes > _MOST_NODES:
            raise TooIntricate
        if not (self.nodes % _NODES_A_REPORT or self.facts.are_settled):
            worked("going through the rules", _WORK_A_NODE * _NODES_A_REPORT)
        match node:
            case Const():
                return node.value
            case Ref():
                return self.slot(node.slot, scope, view)
            case Apply():
                return self._apply(node, scope, view)
            case Var() if node.name == OLD_VALUE:
                return self.read(scope.variables[THING], scope.variables[OLD_VALUE], view)
            case Var():
                return scope.variables.get(node.name, ANY)
            case If():
                test = self.value(node.test, scope)
                if is_known(test):
                    return self.value(node.then if test else node.otherwise, scope, view)
                return either([self.value(node.then, scope, view), self.value(node.otherwise, scope, view)])
            case Call():
                given = {name: self.value(argument, scope) for name, argument in node.arguments}
                return self.call(self.program.rules[node.rule], given, view)
            case Each():
                return self._each(node, scope)
            case Switch():
                cuts = frozenset(end for row in node.rows for end in row.keys[:2] if end is not None)
                key = self.value(node.key, scope, View(cuts=cuts))
                rows = [row.value for row in node.rows if not is_known(key) or row.keys.holds(key)]
                return either([self.value(row, scope, view) for row in rows] or [ANY])
        for part in node.parts():
            self.value(part, scope)
        return ANY

    def _apply(self, node: Apply, scope: Scope, view: View) -> Any:
        operation, parts = node.operation, node.arguments
        if field := field_of(node):
            return self.read(self.value(parts[0], scope), field, view)
        if view == UNREAD and operation in _NEVER_FAIL and node.type.kind != "sheet":
            values = [self.value(part, scope, view) for part in parts]
        elif operation in _NARROWING and len(parts) == 2 and all(map(_is_number, parts)):
            values = self._operands(node, scope, view)
        elif operation is ops.length and parts[0].type.of and not parts[0].type.innermost.is_record:
            values = [self.value(parts[0], scope, COUNTED)]
        else:
            values = [self.value(part, scope) for part in parts]
        if operation is ops.gather and node.type.kind == "sheet":
            # A record that is stored becomes a thing, as do those inside it.
            held = [ANY if one and holds_things(parts[at].type) else one for at, one in enumerate(values)]
            self.facts.note_record(node.type.name, held)
        elif operation is ops.from_event:
            return dict(values[0]).get(values[1], ANY) if isinstance(values[0], tuple) else ANY
        elif operation is ops.pay:
            self.read(values[0], (values[1].sheet, values[1].position))
            self.write(values[0], values[1])
            return True
        elif operation in (totals.offset, totals.offsets_of) and not self.facts.knows_totals:
            return ANY
        if not all(map(is_known, values)):
            return _despite_unknowns(operation, values)
        try:
            return operation(*[Meter(self.program.limits)] * (operation in ops.METERED), *values)
        except Fault:
            return ANY

    def _operands(self, node: Apply, scope: Scope, view: View) -> list[Any]:
        """Beside a number that is known, the other may be seen only in part."""
        operation, (left, right) = node.operation, node.arguments
        is_turned = operation is not ops.modulo and not left.parts() and not isinstance(left, Ref | Var)
        moving, fixed = (right, left) if is_turned else (left, right)
        number, inner = self.value(fixed, scope), WHOLE
        if isinstance(number, int | Fraction):
            if operation in ops.COMPARISONS:
                inner = View(cuts=frozenset([number]))
            elif operation is ops.modulo:
                inner = View(modulus=number) if isinstance(number, int) and number > 0 else WHOLE
            elif operation is ops.smaller:
                inner = View(number)
            elif view.modulus == 1 if operation is ops.larger else number >= 0:
                inner = view.before_rising()
        is_about_round = operation in ops.COMPARISONS and field_of(moving) == self.round
        self.minds_round |= is_about_round
        if is_about_round and inner.cuts and self.least > number:
            value = self.least
        else:
            value = self.value(moving, scope, inner if moving.type.kind != "number" else WHOLE)
        return [number, value] if is_turned else [value, number]

    def _each(self, node: Each, scope: Scope) -> Any:
        source, outer = self.value(node.source, scope), scope.variables
        is_listed = isinstance(source, tuple) and len(source) <= LONGEST_UNROLLED
        is_sure, pairs, keyed = is_listed, [], 0
        items = source if is_listed else members(source)
        for item in items if len(items) <= LONGEST_UNROLLED else (ANY,):
            scope.variables = {**outer, node.variable: item}
            if test := self.value(node.test, scope) if node.test else True:
                key = self.apart(self.value, node.order, scope) if node.order else Summary(0)
                keyed, self.peeks = keyed | key.reads, self.peeks | key.reads
                self.then(key if key.writes else key._replace(reads=0, sorts=key.reads | key.sorts))
                pairs.append((key.value, self.value(node.item, scope)))
                is_sure = is_sure and is_known(test) and is_known(key.value)
        scope.variables = outer
        if keyed and not self.facts.are_settled:
            self.sortings.append(Sorting(node, scope, outer, source, keyed))
        if is_sure or not pairs:
            found = ops.in_order(pairs)
            return found if all(map(is_known, found)) else Partly(found)
        return Among(members(tuple([item for _, item in pairs])))


def field_of(node: Node) -> Field | None:
    if isinstance(node, Apply) and node.operation is ops.field:
        record, at = node.arguments
        if record.type.kind == "sheet" and isinstance(at, Const):
            return record.type.name, at.value
    return None


def _is_number(node: Node) -> bool:
    return node.type.kind in ("integer", "number", "ladder")


def _despite_unknowns(operation: Any, values: list[Any]) -> Any:
    first, last = values[0], values[-1]
    if operation is ops.gather:
        return Partly(values)
    if operation in (ops.weighed, ops.last):
        return last
    if operation is totals.with_offsets and isinstance(first, Partly) and all(map(is_known, values[1:])):
        return Partly(operation(*values))
    if operation is ops.field and isinstance(first, Partly) and is_known(last):
        return first[last]
    if operation is ops.length and isinstance(first, Partly):
        return len(first)
    if operation is ops.contains and last == ():
        return False
    if operation is ops.item_at:
        return either(members(first))
    if operation in (ops.without, ops.join):
        items = members(first) + (members(last) if operation is ops.join else ())
        return Among(members(items)) if items else ()
    return ANY
