"""Looks ahead from dice that are about to be thrown: which others go with them, and what is read of them all.

It goes through the rule with the values that are known by now, and with stand-ins for the rolls to come. Whatever it
cannot follow counts as reading every face, so it may ask for too much, but never for too little.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.limits import Meter
from rulewright.program import operations as ops
from rulewright.program.maneuvers import WorkOut, formulas_in
from rulewright.program.nodes import Apply, Call, Choose, Const, Each, If, Node, Ref, Switch, Throw
from rulewright.program.rules import Rule, Slot, reach
from rulewright.roll.by_hand.sight import TOTAL, Part, Reading, Scene, Sight
from rulewright.roll.trace import Visit
from rulewright.values.dice import Pool, Roll

_MOST_NODES, _MOST_TOGETHER = 20_000, 60
_UNKNOWN: Any = object()
_SIGNS = {ops.add: (1, 1), ops.add_numbers: (1, 1), ops.subtract: (1, -1), ops.negate: (-1,)}


@dataclass
class _Rolls:
    parts: tuple[int, ...]
    is_sure: bool = True
    """If not, it may be another roll instead."""


@dataclass
class _Sum:
    weights: dict[tuple[int, str], int]


@dataclass
class _Record:
    fields: Sequence[Any]


class _TooFar(Exception):
    pass


def _is_known(value: Any) -> bool:
    return value is not _UNKNOWN and not isinstance(value, _Rolls | _Sum | _Record)


def _holds_rolls(value: Any) -> bool:
    return isinstance(value, _Rolls) or (isinstance(value, _Record) and any(map(_holds_rolls, value.fields)))


def foresee(scene: Scene, known: Mapping[int, Roll] | None = None, most: int = _MOST_TOGETHER) -> Sight:
    """`known` has the rolls of some of its parts, of which it takes no more than `most`."""
    looker = _Looker(scene, known or {}, most)
    with suppress(_TooFar, RecursionError):
        if looker.look():
            return looker.sight
    return every_face(scene)


def every_face(scene: Scene) -> Sight:
    return Sight([Part(_in_hand(scene.pool), "")], [], {0: ""})


def _in_hand(pool: Pool) -> Pool:
    return Pool(tuple(one for one in pool.dice if one[1] > 0), pool.flat)


class _Looker:
    def __init__(self, scene: Scene, known: Mapping[int, Roll], most: int) -> None:
        self.scene, self.known, self.most, self.sight = scene, known, most, Sight()
        self.throw: Any = scene.tracer.open_events[-1].what
        self.meter, self.room = Meter(scene.tracer.limits), _MOST_NODES
        self.doubt = 0
        """How many of the branches and loops around the node at hand may be passed over."""
        self.is_open = False
        """Whether a throw that is met now is surely the very next thing to be asked for."""
        self.steps: list[Slot] = []
        self.purposes: list[object] = []
        self.awaited: tuple[Node | None, Any] = (None, None)
        """The call that the dice are thrown within, and what it will give."""

    def look(self) -> bool:
        """False if it has lost track of the rolls."""
        visits = self.scene.tracer.open_visits[self.scene.tracer.interrupted :]
        for at in reversed(range(len(visits))):
            self.visit = visit = visits[at]
            result = self._through(visit)
            if self.awaited[0]:
                return False
            if not self.sight.parts:
                continue  # A trigger may be the first to need a step of its cause.
            if at == 0 or not _holds_rolls(result):
                self._read(result, loosely=visit.rule.kind == "query")
                return True
            if not (call := self._call_of(visit, visits[at - 1])):
                return False
            self.is_open, self.awaited = False, (call, result)
        return False

    def _call_of(self, visit: Visit, caller: Visit) -> Node | None:
        events = self.scene.tracer.open_events
        nearest = [events[events.index(visit.root) - 1].what]
        for nodes in (nearest, caller.rule.reach(*caller.rule.roots())):
            calls = {node for node in nodes if isinstance(node, Call) and node.rule == visit.rule.id}
            if len(calls) == 1:
                return calls.pop()
        return None

    def _through(self, visit: Visit) -> Any:
        rule, keys = visit.rule, {slot: key for key, slot in visit.rule.slots.items()}
        self.rule, self.values = rule, dict(visit.given)
        for done in visit.passes:
            fresh = (event for event in done if event.what in keys)
            self.values |= {
                keys[event.what]: event.value  # type: ignore[index]
                for event in fresh
                if done is visit.passes[-1] or getattr(event.what, "lasting", False)
            }
        # In a maneuver, things change between one formula and the next.
        self.is_steady = rule.kind not in ("maneuver", "condition")
        if not self.is_steady:
            return self._through_a_maneuver(rule, keys)
        if not rule.repeat:
            return self._value(rule.result)
        for update in rule.repeat.updates:
            self.values |= dict.fromkeys(filter(None, [update.slot, update.modified]), _UNKNOWN)
        self._read(self._value(rule.repeat.test))
        self._read(_Record([self._maybe(update.value) for update in rule.repeat.updates]))
        return self._maybe(rule.result)

    def _through_a_maneuver(self, rule: Rule, keys: Mapping[Slot, str]) -> Any:
        maneuver = next((one for one in reversed(self.scene.maneuvers) if one.rule is rule), None)
        if maneuver is None:
            raise _TooFar
        for event in self.scene.tracer.open_events:
            if isinstance(event.what, Slot) and event.what in keys:
                self._slot(keys[event.what])
                break
        self.is_open = False
        for effect in maneuver.effects:
            for node in formulas_in(effect):
                value = self._maybe(node)
                if not (isinstance(effect.action, WorkOut) and node is effect.action.step.node):
                    self._read(value)
        reads = [node for waiting in maneuver.listeners.values() for node in waiting.reads.values()]
        self._read(_Record([self._maybe(node) for node in (*reads, rule.result)]))
        return _UNKNOWN

    def _step(self) -> str:
        labels = (slot.label for slot in reversed(self.steps))
        return next((label for label in labels if label not in ("result", "previous")), "")

    def _read(self, value: Any, *, loosely: bool = False) -> Any:
        """`loosely`, a roll is read only for its total and the count of each symbol."""
        if isinstance(value, _Sum):
            weights = {what: weight for what, weight in value.weights.items() if weight}
            self.sight.readings.append(Reading(weights, self._step()))
        elif isinstance(value, _Record):
            for part in value.fields:
                self._read(part, loosely=loosely)
        elif isinstance(value, _Rolls) and loosely:
            pools = (self.sight.parts[at].pool for at in value.parts)
            for name in {TOTAL, *(name for pool in pools for die, _ in pool.dice for name in die.symbols)}:
                self._read(self._counted(value, name))
        elif isinstance(value, _Rolls):
            self.sight.whole = dict.fromkeys(value.parts, self._step()) | self.sight.whole
        return value if _is_known(value) else _UNKNOWN

    def _counted(self, rolls: _Rolls, name: str) -> Any:
        if rolls.is_sure:
            return _Sum(dict(Counter((at, name) for at in rolls.parts)))
        return self._read(_Record([_Sum({(at, name): 1}) for at in rolls.parts]))

    def _maybe(self, node: Node) -> Any:
        self.doubt += 1
        value = self._value(node)
        self.doubt -= 1
        return value

    def _one_of(self, nodes: Sequence[Node]) -> Any:
        values = [self._maybe(node) for node in nodes]
        self._read(_Record([value for value in values if not isinstance(value, _Rolls)]))
        parts = [at for value in values if isinstance(value, _Rolls) for at in value.parts]
        return _Rolls(tuple(parts), False) if parts else _UNKNOWN

    def _throw_either_way(self, node: If) -> None:
        """A step that both branches need is in no doubt, if it is the only chance in them."""
        if self.is_open and not self.doubt:
            ahead = reach(self.rule.slots, node.then, node.otherwise, given=self.values)
            chance = [one for one in ahead if isinstance(one, Throw | Choose) or self._may_ask(one)]
            for key in self._needed(node) if len(chance) == 1 else ():
                if self.rule.slots[key].body is chance[0]:
                    self._slot(key)

    def _needed(self, node: Node) -> set[str]:
        """The slots that it surely works out."""
        self._spend()
        if (
            isinstance(node, Ref)
            and node.slot not in self.values
            and (body := self.rule.slots[node.slot].body)
        ):
            return {node.slot} | self._needed(body)
        if isinstance(node, If):
            return self._needed(node.test) | (self._needed(node.then) & self._needed(node.otherwise))
        return set().union(*map(self._needed, node.parts()[: 1 if isinstance(node, Each | Switch) else None]))

    def _may_ask(self, node: Node) -> bool:
        if isinstance(node, Call):
            return self.scene.rules[node.rule].chance or self.scene.rules[node.rule].choice
        return isinstance(node, Apply) and node.operation in (ops.pay, ops.from_event)

    def _spend(self) -> None:
        self.room -= 1
        if self.room < 0:
            raise _TooFar

    def _value(self, node: Node) -> Any:
        self._spend()
        match node:
            case Const():
                return node.value
            case Ref():
                return self._slot(node.slot)
            case Apply():
                return self._applied(node, [self._value(part) for part in node.arguments])
            case Throw():
                return self._thrown(node, self._read(self._value(node.pool)))
            case Call():
                return self._called(node, {name: self._value(part) for name, part in node.arguments})
            case If():
                if _is_known(test := self._read(self._value(node.test))):
                    return self._value(node.then if test else node.otherwise)
                self._throw_either_way(node)
                return self._one_of([node.then, node.otherwise])
            case Switch():
                key = self._read(self._value(node.key))
                return (
                    self._one_of([row.value for row in node.rows])
                    if key is _UNKNOWN
                    else self._row(node, key)
                )
            case Each():
                self._read(_Record([self._value(node.source), *map(self._maybe, node.parts()[1:])]))
            case Choose():
                self._read(_Record([self._value(part) for part in node.parts()]))
                self.is_open = False
        return _UNKNOWN

    def _row(self, node: Switch, key: Any) -> Any:
        return self._value(next((row.value for row in node.rows if row.keys.holds(key)), node.missing))

    def _slot(self, key: str) -> Any:
        slot = self.rule.slots[key]
        if key not in self.values:
            self.steps.append(slot)
            value = self._value(slot.body) if slot.body else _UNKNOWN
            # A step's value is shown, so it must be the true one.
            self.values[key] = self._read(value) if isinstance(value, _Sum) else value
            self.steps.pop()
        return self.values[key]

    def _thrown(self, node: Node, pool: Any) -> Any:
        parts, purposes = self.sight.parts, [self.scene.purpose(self.visit, slot) for slot in self.steps]
        purposes = list(filter(None, purposes))
        if node is self.throw and not parts:
            pool, self.is_open, self.purposes = self.scene.pool, not self.doubt, purposes
        elif pool is not _UNKNOWN and all(count <= 0 for _, count in pool.dice):
            return Roll((), pool.flat)
        else:
            is_next = self.is_open and not self.doubt and pool is not _UNKNOWN and len(parts) < self.most
            is_few = is_next and sum(max(count, 0) for _, count in pool.dice) <= _MOST_TOGETHER
            self.is_open = is_few and purposes == self.purposes
            if not self.is_open:
                return _UNKNOWN
        parts.append(Part(_in_hand(pool), self._step()))
        return self.known.get(len(parts) - 1, _Rolls((len(parts) - 1,)))

    def _called(self, node: Call, arguments: Mapping[str, Any]) -> Any:
        if node is self.awaited[0]:
            result, self.awaited = self.awaited[1], (None, None)
            return result
        rule, given = self.scene.rules[node.rule], list(arguments.values())
        self.is_open &= not self._may_ask(node)
        is_plain = not (self._may_ask(node) or rule.repeat) and self._can_be_used(given)
        if not (is_plain and (all(map(_is_known, given)) or any(map(_holds_rolls, given)))):
            return self._read(_Record(given))
        outer = self.rule, self.values
        given = [self._read(value) if isinstance(value, _Sum) else value for value in given]
        self.rule, self.values = (
            rule,
            {rule.inputs[name].slot: one for name, one in zip(arguments, given, strict=True)},
        )
        result = self._value(rule.result)
        self.rule, self.values = outer
        return result

    def _can_be_used(self, values: Sequence[Any]) -> bool:
        return self.is_steady or not any(isinstance(value, list) for value in values)

    def _applied(self, node: Apply, values: list[Any]) -> Any:
        operation, first = node.operation, values[0] if values else None
        if self._may_ask(node):
            self.is_open = False
        elif all(map(_is_known, values)) and self._can_be_used(values):
            with suppress(Fault):
                return operation(*[self.meter] * (operation in ops.METERED), *values)
        elif operation is ops.gather:
            return _Record(values)
        elif operation is ops.last:
            return values[-1]
        elif operation is ops.field and isinstance(first, _Record) and _is_known(values[1]):
            return first.fields[values[1]]
        elif operation in (ops.total, ops.count_symbol) and isinstance(first, _Rolls):
            return self._counted(first, values[1] if values[1:] else TOTAL)
        elif operation is ops.add_rolls and (rolls := [one for one in values if isinstance(one, _Rolls)]):
            return _Rolls(tuple(at for one in rolls for at in one.parts), all(one.is_sure for one in rolls))
        elif operation is ops.keep and isinstance(node.arguments[0], Throw) and isinstance(first, _Rolls):
            if all(map(_is_known, values[1:])):
                at = first.parts[0]
                self.sight.parts[at] = self.sight.parts[at]._replace(keeping=(values[1], values[2]))
                return first
        elif operation in _SIGNS and any(isinstance(value, _Sum) for value in values):
            weights: Counter[tuple[int, str]] = Counter()
            for value, sign in zip(values, _SIGNS[operation], strict=True):
                if isinstance(value, _Sum):
                    weights.update({what: weight * sign for what, weight in value.weights.items()})
            return _Sum(dict(weights))
        return self._read(_Record(values))
