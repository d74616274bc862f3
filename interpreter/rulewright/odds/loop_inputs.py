"""A loop's inputs: which are known as it starts, which matter, and what one pass makes of them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.odds.columns import Unsuited
from rulewright.odds.formulas import Function
from rulewright.odds.lowering import Linker, Lowering, last
from rulewright.odds.problems import Problem
from rulewright.odds.terms import Bits, Term, applied, const, next_state, parameters, slot
from rulewright.odds.work import Work
from rulewright.program import operations as ops
from rulewright.program.fields import Fields
from rulewright.program.nodes import Const, Ref
from rulewright.program.rules import Rule
from rulewright.roll.trace import UNSET
from rulewright.values.types import INTEGER


class Pass(NamedTuple):
    test: Term
    next_state: Term
    result: Term
    bits: Bits


class Usual(NamedTuple):
    """A loop once all its inputs are known. They go by their positions."""

    idle: set[int]
    """The inputs that do not matter."""
    counters: set[int]
    """Those that are only added to, and that only the result reads."""
    one_pass: Pass


def _if_worked_out(held: Any, new: Any) -> Any:
    return held if held is UNSET else new


class LoopInputs:
    """An input that has not been needed yet is `UNSET` in a state, and one that no longer matters is None."""

    def __init__(
        self, linker: Linker, rule: Rule, given: Sequence[str], fields: Fields, *, is_eager: bool
    ) -> None:
        """If it `is_eager`, a default that nothing can change is worked out at the start."""
        assert rule.repeat
        self._linker, self._rule, self._given, self._fields = linker, rule, given, fields
        self._repeat = rule.repeat
        self._given_keys = [rule.inputs[name].slot for name in given]
        used = {node.slot for node in rule.reach(*rule.roots()) if isinstance(node, Ref)}.union(
            self._given_keys
        )
        # The first place is for `STOPPED`, so there is always one.
        self.keys = [key for key, held in rule.slots.items() if held.lasting and key in used] or [""]
        self.changing = {key for update in self._repeat.updates for key in (update.slot, update.modified)}
        bodies = {key: held.body for key, held in rule.slots.items() if held.lasting}
        self._defaults = {"": None} | {
            key: body.value for key, body in bodies.items() if isinstance(body, Const)
        }
        unknown = [key for key in self.keys if key not in self._defaults and key not in self._given_keys]
        self._early = {key: early for key in unknown if is_eager and (early := self._if_settled(key))}
        self.late = [key for key in unknown if key not in self._early]
        """The inputs that are worked out when first needed, in whichever pass that is."""

    def _if_settled(self, key: str) -> Function | None:
        """For an input that comes to the same whenever it is worked out: as a function of those that are given."""
        body, slots = self._rule.slots[key].body, self._rule.slots
        if body is None or any(
            isinstance(node, Ref) and node.slot in self.changing for node in self._rule.reach(body)
        ):
            return None
        given = {
            name: Term("param", at, (), body.span, slots[name].type == INTEGER)
            for at, name in enumerate(self._given_keys)
        }
        term = Lowering(self._linker, self._rule, given, None)(body)
        return None if term.chance else Function(term, len(given))

    def first_state(self, work: Work, arguments: tuple[Any, ...]) -> tuple[Any, ...] | None:
        """None if an input is out of bounds. Raises `Unsuited` if it was too eager, as no roll may need a default that fails."""
        values = self._defaults | dict(zip(self._given_keys, arguments, strict=True))
        for key, function in self._early.items():
            try:
                values[key] = function(work, arguments)
            except Fault:
                raise Unsuited from None
        start = tuple([values.get(key, UNSET) for key in self.keys])
        if any(self._rule.inputs[name].check for name in self._given):
            return next(iter(self._start.solve(work, start).weights), None)
        return start

    def lowering(self, known: Sequence[bool], fixed: Mapping[int, Any] | None = None) -> Lowering:
        """With the values of some inputs `fixed`, short rules are written out too."""
        span, slots = self._rule.origin.span, self._rule.slots
        given = {
            key: Term("param", at, (), span, key in slots and slots[key].type == INTEGER)
            for at, key in enumerate(self.keys)
            if known[at]
        }
        given |= {self.keys[at]: const(value, span) for at, value in (fixed or {}).items()}
        return Lowering(
            self._linker, self._rule, given, self._fields, self.keys, writes_out=fixed is not None
        )

    def _held(self, lowering: Lowering, key: str) -> Term:
        term = lowering.slot(key)
        return Term("peek", None, (term,), term.span) if term.kind == "lasting" else term

    @cached_property
    def _start(self) -> Problem:
        """Judges the bounds, which may work out other inputs."""
        lowering = self.lowering([key not in self.late for key in self.keys])
        held = [self._held(lowering, key) for key in self.keys]
        state = applied(ops.gather, self._rule.origin.span, *held)
        return Problem(last(lowering.checks(self._given), state), len(self.keys), lowering.bits)

    @cached_property
    def usual(self) -> Usual:
        lowering = self.lowering([True] * len(self.keys))
        idle, counters = self._roles(lowering)
        return Usual(idle, counters, self.one_pass(lowering, idle))

    def _roles(self, lowering: Lowering) -> tuple[set[int], set[int]]:
        everything = range(len(self.keys))
        values = [lowering(update.value) for update in self._repeat.updates]
        updates = {
            self.keys.index(key): value
            for update, value in zip(self._repeat.updates, values, strict=True)
            for key in (update.slot, update.modified)
            if key in self.keys
        }

        def needed(*roots: Term) -> set[int]:
            found: set[int] = set()
            while more := parameters(*roots) - found:
                found |= more
                roots = tuple(updates[at] for at in more if at in updates)
            return found

        # An input that is worked out late may read, and may be needed by, more than shows here.
        late = self._read_late()
        roots = [lowering(self._repeat.test), *[Term("param", at, (), self._repeat.test.span) for at in late]]
        roots += [value for value in values if late and parameters(value) & late]
        risky = [value for value in values if not value.safe]
        live = needed(*roots, *risky, lowering(self._rule.result, self._fields))
        steady = needed(*roots)
        counters = {at for at in live - steady if at in updates and _only_adds(updates[at], at)}
        for at in live:
            counters -= parameters(updates[at]) - {at} if at in updates else set()
        return set(everything) - live, counters

    def _read_late(self) -> set[int]:
        bodies = filter(None, [self._rule.slots[key].body for key in self.late])
        read = {node.slot for node in self._rule.reach(*bodies) if isinstance(node, Ref)}
        return {at for at, key in enumerate(self.keys) if key in read or key in self.late}

    def one_pass(self, lowering: Lowering, idle: set[int]) -> Pass:
        span = self._repeat.test.span
        values = {key: self._held(lowering, key) for at, key in enumerate(self.keys) if at not in idle}
        first = []
        for update in self._repeat.updates:
            value = lowering(update.value)
            is_late = update.modified in values and values[update.modified].kind == "peek"
            uses = (update.slot in values) + (update.modified in values)
            if value.chance and (uses > 1 or value.lasts):
                value = slot(lowering.bits, value)
            if value.lasts or not (uses or value.safe):
                first.append(value)
            if update.slot in values:
                values[update.slot] = value
            if update.modified in values:
                held = values[update.modified]
                values[update.modified] = applied(_if_worked_out, span, held, value) if is_late else value
        state = applied(next_state, span, *[values.get(key) or const(None, span) for key in self.keys])
        # What has been worked out is looked at only once every update has been.
        going = applied(ops.last, span, *first, const(None, span), state) if first else state
        return Pass(
            lowering(self._repeat.test), going, lowering(self._rule.result, self._fields), lowering.bits
        )


def _only_adds(term: Term, position: int) -> bool:
    """Whether it is the input at this position, plus something that does not depend on that input."""
    if term.kind == "param":
        return bool(term.data == position)
    if term.kind == "slot":
        return _only_adds(term.parts[0], position)
    reading = [part for part in term.parts if part.params >> position & 1]
    if term.kind == "if":
        return reading == list(term.parts[1:]) and all(_only_adds(part, position) for part in reading)
    takes_from_it = term.applies(ops.subtract) and reading == [term.parts[0]]
    adds = term.applies(ops.add, ops.add_numbers) or takes_from_it
    return adds and len(reading) == 1 and _only_adds(reading[0], position)
