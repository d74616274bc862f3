"""A rule with `repeat`, as a Markov chain whose states are the values of its inputs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.clouds import Clouds, Tracks
from rulewright.odds.columns import Unsuited
from rulewright.odds.exploring import STOPPED, Control, Explorer, Passes, State
from rulewright.odds.lowering import Fields, Linker, Lowering, last
from rulewright.odds.problems import Problem, by_kind
from rulewright.odds.terms import Term, applied, const, next_state, slot, within
from rulewright.odds.tracks import with_tests_apart
from rulewright.odds.work import Spread, TooBig, Weights, Work
from rulewright.program import operations as ops
from rulewright.program.nodes import Call, Const, Ref
from rulewright.program.rules import Rule
from rulewright.roll.trace import UNSET
from rulewright.values.types import INTEGER

_MANY_STATES = 500


def _if_worked_out(held: Any, new: Any) -> Any:
    return held if held is UNSET else new


class Repeating:
    """An input that has not been needed yet is `UNSET` in a state, and one that no longer matters is None."""

    safe = False

    def __init__(self, linker: Linker, rule: Rule, given: Sequence[str], fields: Fields) -> None:
        assert rule.repeat
        self._linker, self._rule, self._given, self._fields = linker, rule, given, fields
        self._repeat = rule.repeat
        used = {node.slot for node in rule.reach(*rule.roots()) if isinstance(node, Ref)}
        used |= {rule.inputs[name].slot for name in given}
        # The first place is for `STOPPED`, so there is always one.
        self._keys = [key for key, held in rule.slots.items() if held.lasting and key in used] or [""]
        bodies = {key: held.body for key, held in rule.slots.items() if held.lasting}
        constants = {key: body.value for key, body in bodies.items() if isinstance(body, Const)}
        for key, body in bodies.items():
            if isinstance(body, Call) and body.rule.startswith("constant:") and key in used:
                named = linker.call(body, (), None)
                constants |= {key: named.data} if named.kind == "const" else {}
        self._defaults = {"": None} | constants
        known = self._defaults.keys() | {rule.inputs[name].slot for name in given}
        self._late = [key for key in self._keys if key not in known]
        """The inputs that are worked out when first needed, in whichever pass that is."""
        self._passes: dict[tuple[bool, ...] | None, Problem] = {}

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _lowering(self, known: Sequence[bool], writes_out: bool = False) -> Lowering:
        span, slots = self._rule.origin.span, self._rule.slots
        given = {
            key: Term("param", at, (), span, key in slots and slots[key].type == INTEGER)
            for at, key in enumerate(self._keys)
            if known[at]
        }
        return Lowering(self._linker, self._rule, given, self._fields, self._keys, writes_out=writes_out)

    def _held(self, lowering: Lowering, key: str) -> Term:
        term = lowering.slot(key)
        return Term("peek", None, (term,), term.span) if term.kind == "lasting" else term

    @cached_property
    def _start(self) -> Problem:
        """Judges the bounds, which may work out other inputs."""
        lowering = self._lowering([key not in self._late for key in self._keys])
        held = [self._held(lowering, key) for key in self._keys]
        state = applied(ops.gather, self._rule.origin.span, *held)
        return Problem(last(lowering.checks(self._given), state), len(self._keys), lowering.bits)

    @cached_property
    def _roles(self) -> tuple[set[int], set[int]]:
        """The positions of the inputs that do not matter, and of counters that only the result reads."""
        everything = range(len(self._keys))
        lowering = self._lowering([True for _ in everything])
        values = [lowering(update.value) for update in self._repeat.updates]
        updates = {
            self._keys.index(key): value
            for update, value in zip(self._repeat.updates, values, strict=True)
            for key in (update.slot, update.modified)
            if key in self._keys
        }

        def needed(*roots: Term) -> set[int]:
            found: set[int] = set()
            while more := _parameters(*roots) - found:
                found |= more
                roots = tuple(updates[at] for at in more if at in updates)
            return found

        # An input that is worked out late may read, and may be needed by, more than shows here.
        late = self._read_late()
        roots = [lowering(self._repeat.test), *[Term("param", at, (), self._repeat.test.span) for at in late]]
        roots += [value for value in values if _parameters(value) & late]
        risky = [value for value in values if not value.safe]
        live = needed(*roots, *risky, lowering(self._rule.result, self._fields))
        steady = needed(*roots)
        counters = {at for at in live - steady if at in updates and _only_adds(updates[at], at)}
        for at in live:
            counters -= _parameters(updates[at]) - {at} if at in updates else set()
        return set(everything) - live, counters

    def _read_late(self) -> set[int]:
        bodies = filter(None, [self._rule.slots[key].body for key in self._late])
        read = {node.slot for node in self._rule.reach(*bodies) if isinstance(node, Ref)}
        return {at for at, key in enumerate(self._keys) if key in read or key in self._late}

    def _plan_pass(self, known: tuple[bool, ...]) -> Problem:
        lowering, span = self._lowering(known), self._repeat.test.span
        test, going, result = self._pass(lowering)
        stopped = applied(ops.gather, span, const(STOPPED, span), result)
        if test.chance and not going.chance:
            # A loop that only tries again: the try seldom depends on the counter, so it is set apart.
            stopped = slot(lowering.bits, Term("if", None, (test, const(None, span), stopped), span))
            test = applied(ops.equal, span, stopped, const(None, span))
        root = Term("if", None, (test, going, stopped), span)
        return Problem(root, len(self._keys), lowering.bits, may_cut=not (self._late or self._roles[1]))

    @cached_property
    def _tracks(self) -> Tracks | None:
        """Worth having where dice wear down two inputs, or more."""
        idle, counters = self._roles
        slots = [self._rule.slots.get(key) for at, key in enumerate(self._keys) if at not in idle | counters]
        if self._late or sum([held is not None and held.type == INTEGER for held in slots]) < 2:
            return None
        lowering = self._lowering([True] * len(self._keys), writes_out=True)
        test, going, result = self._pass(lowering)
        if not (going.applies(next_state) and going.chance):
            return None
        root = with_tests_apart(Term("if", None, (test, going, result), test.span))
        try:
            return Tracks(root, len(self._keys), lowering.bits)
        except Unsuited:
            return None

    def _pass(self, lowering: Lowering) -> tuple[Term, Term, Term]:
        """The test, the next state, and the result."""
        span, idle = self._repeat.test.span, self._roles[0]
        values = {key: self._held(lowering, key) for at, key in enumerate(self._keys) if at not in idle}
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
        state = applied(next_state, span, *[values.get(key) or const(None, span) for key in self._keys])
        # What has been worked out is looked at only once every update has been.
        going = applied(ops.last, span, *first, const(None, span), state) if first else state
        return lowering(self._repeat.test), going, lowering(self._rule.result, self._fields)

    def _passes_from(self, work: Work, states: Sequence[State]) -> list[tuple[Weights, int]]:
        kinds: list[Any]
        if self._late:
            kinds = [tuple([value is not UNSET for value in state]) for state in states]
        else:
            kinds = [state[0] if type(state[0]) is Problem else None for state in states]
        solved = by_kind(kinds, states, partial(self._passes_alike, work))
        work.at = self._repeat.test.span
        return solved

    def _passes_alike(self, work: Work, kind: Any, states: Sequence[State]) -> list[tuple[Weights, int]]:
        """`kind` is the rest of a pass that has been cut; or which inputs are known, unless all are."""
        if type(kind) is Problem:
            return kind.solve_each(work, [state[1:] for state in states])
        if kind not in self._passes:
            self._passes[kind] = self._plan_pass(kind or (True,) * len(self._keys))
        return self._passes[kind].solve_each(work, states)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        rule, (idle, counters) = self._rule, self._roles
        slots = [rule.inputs[name].slot for name in self._given]
        values = self._defaults | dict(zip(slots, arguments, strict=True))
        start = tuple([values.get(key, UNSET) for key in self._keys])
        if any(rule.inputs[name].check for name in self._given):
            checked = self._start.solve(work, start).weights
            if not checked:
                return Spread({}, 1)
            (start,) = checked
        start, control = _blanked(idle, start), partial(_blanked, counters, blank=0) if counters else None
        if self._tracks:
            before = work.fault, work.cut
            with suppress(Unsuited, Fault):
                clouds = Clouds(work, self._tracks, start, as_chances=bool(control))
                spread = self._followed(work, clouds.passes, start, control, may_be_cut=bool(control))
                # Tracks are worked out whether or not a roll needs them, so they cannot say how often one fails.
                if work.fault is before[0]:
                    return spread
            work.fault, work.cut = before
        return self._followed(work, partial(self._passes_from, work), start, control)

    def _followed(
        self, work: Work, passes: Passes, start: State, control: Control | None, *, may_be_cut: bool = True
    ) -> Spread:
        explorer = Explorer(work, passes, start)
        try:
            if not explorer.everything(control):
                if not may_be_cut:
                    raise Unsuited
                self._keep_to_likely(work, explorer, passes, control)
            spread, is_endless = explorer.results()
        except TooBig as too_big:
            # Whichever step was at hand, it is the loop that has grown.
            if len(explorer.states) > _MANY_STATES:
                too_big.span = self._repeat.test.span
            raise

        if is_endless:
            work.fail(self._endless())
        return spread.in_lowest_terms()

    def _keep_to_likely(
        self, work: Work, explorer: Explorer, passes: Passes, control: Control | None
    ) -> None:
        trapped = self._trapped(work, passes, control, explorer.states[0]) if control else set()
        explorer.likely((lambda state: control(state) in trapped) if control and trapped else None)
        if trapped:
            work.fail(self._endless())

    def _trapped(self, work: Work, passes: Passes, control: Control, start: State) -> set[State]:
        """With its counters held at nought the loop may have few states, which show where it cannot stop."""

        def held(states: Sequence[State]) -> list[tuple[Weights, int]]:
            return [
                ({(STOPPED, None) if to[0] is STOPPED else control(to): 1 for to in targets}, 2)
                for targets, _ in passes(states)
            ]

        # The result may fail at a count that it never really sees.
        fault = work.fault
        explorer = Explorer(work, held, control(start))
        is_finite = explorer.everything(None)
        work.fault = fault
        return explorer.trapped() if is_finite else set()

    def _endless(self) -> Fault:
        return Fault(
            "endless",
            f"the loop of rule '{self._rule.name.removesuffix(' within')}' can never stop",
            "make sure that 'with' can always lead to inputs for which 'while' is false",
            self._repeat.test.span,
        )


def _blanked(positions: set[int], state: State, blank: Any = None) -> State:
    return tuple([blank if at in positions else value for at, value in enumerate(state)])


def _parameters(*roots: Term) -> set[int]:
    return {term.data for term in within(*roots) if term.kind == "param"}


def _only_adds(term: Term, position: int) -> bool:
    """Whether it is the input at this position, plus something that does not depend on that input."""
    if term.kind == "param":
        return bool(term.data == position)
    if term.kind == "slot":
        return _only_adds(term.parts[0], position)
    reading = [part for part in term.parts if position in _parameters(part)]
    if term.kind == "if":
        return reading == list(term.parts[1:]) and all(_only_adds(part, position) for part in reading)
    takes_from_it = term.applies(ops.subtract) and reading == [term.parts[0]]
    adds = term.applies(ops.add, ops.add_numbers) or takes_from_it
    return adds and len(reading) == 1 and _only_adds(reading[0], position)
