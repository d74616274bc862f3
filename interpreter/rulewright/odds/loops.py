"""A rule with `repeat`, as a Markov chain whose states are the values of its inputs."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.clouds import Clouds
from rulewright.odds.columns import Unsuited
from rulewright.odds.exploring import STOPPED, Control, Explorer, Passes, State, leaping
from rulewright.odds.listing import loop_patiently
from rulewright.odds.loop_inputs import LoopInputs
from rulewright.odds.lowering import Linker
from rulewright.odds.problems import Problem, by_kind
from rulewright.odds.terms import Term, applied, chances_within, const, next_state, parameters, slot
from rulewright.odds.tracks import Tracks, with_tests_apart
from rulewright.odds.work import Spread, TooBig, Weights, Work
from rulewright.program import operations as ops
from rulewright.program.fields import Fields
from rulewright.program.rules import Rule
from rulewright.roll.trace import UNSET
from rulewright.values.types import INTEGER

_MANY_STATES = 500


class Repeating:
    safe = False

    def __init__(
        self, linker: Linker, rule: Rule, given: Sequence[str], fields: Fields, *, is_eager: bool = True
    ) -> None:
        assert rule.repeat
        self._rule, self._repeat = rule, rule.repeat
        self._inputs = LoopInputs(linker, rule, given, fields, is_eager=is_eager)
        self._lazily = partial(Repeating, linker, rule, given, fields, is_eager=False)
        self.written = linker, rule, given, fields
        left_out = [rule.slots[one.slot] for name, one in rule.inputs.items() if name not in given]
        self._holds_dice = is_eager and any(held.type.kind in ("list", "roll") for held in left_out)
        self._passes: dict[tuple[bool, ...] | None, Problem] = {}

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve_patiently if self._holds_dice else self._solve, arguments)

    def _solve_patiently(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        """Where an input's default throws the dice that the loop goes through, each throw is a state."""
        return loop_patiently(work, self, arguments, partial(self._solve, work, arguments))

    @cached_property
    def _lazy(self) -> "Repeating":
        return self._lazily()

    @cached_property
    def _may_part(self) -> bool:
        """Whether two numbers or more change, and what is thrown does not depend on them."""
        inputs, (idle, counters, (_, going, _, _)) = self._inputs, self._inputs.usual
        plain = {at for at in counters if not (going.applies(next_state) and going.parts[at].chance)}
        changing = {at for at, key in enumerate(inputs.keys) if key in inputs.changing} - idle - plain
        if inputs.late or sum([self._rule.slots[inputs.keys[at]].type == INTEGER for at in changing]) < 2:
            return False
        throwing = [term for term in chances_within(going) if term.kind in ("throw", "draw")]
        deciding = [
            part for term in throwing for part in term.parts if part.kind != "param" and not part.chance
        ]
        return going.applies(next_state) and going.chance and not parameters(*deciding) & changing

    @cached_property
    def _running_total(self) -> int | None:
        """The position of a whole number that dice are added to, if they bear on nothing else."""
        _, counters, (test, going, _, _) = self._inputs.usual
        if not counters or self._inputs.late or test.chance or not going.applies(next_state):
            return None
        at, *others = [at for at, part in enumerate(going.parts) if part.chance] or [-1]
        return at if at in counters and going.parts[at].is_whole and not others else None

    def _tracks(self, start: State) -> Tracks:
        """Inputs that never change are constants to them. Raises `Unsuited`."""
        inputs = self._inputs
        fixed = {at: start[at] for at, key in enumerate(inputs.keys) if key not in inputs.changing}
        test, going, result, bits = inputs.one_pass(
            inputs.lowering([True] * len(start), fixed), inputs.usual.idle
        )
        if not going.applies(next_state):
            raise Unsuited
        return Tracks(with_tests_apart(Term("if", None, (test, going, result), test.span)), len(start), bits)

    def _plan_pass(self, known: tuple[bool, ...]) -> Problem:
        inputs, span, usual = self._inputs, self._repeat.test.span, self._inputs.usual
        test, going, result, bits = (
            usual.one_pass if all(known) else inputs.one_pass(inputs.lowering(known), usual.idle)
        )
        stopped = applied(ops.gather, span, const(STOPPED, span), result)
        if test.chance and not going.chance:
            # A loop that only tries again: the try seldom depends on the counter, so it is set apart.
            stopped = slot(bits, Term("if", None, (test, const(None, span), stopped), span))
            test = applied(ops.equal, span, stopped, const(None, span))
        root = Term("if", None, (test, going, stopped), span)
        return Problem(
            root,
            len(self._inputs.keys),
            bits,
            may_cut=not (self._inputs.late or usual.counters),
        )

    def _passes_from(self, work: Work, states: Sequence[State]) -> list[tuple[Weights, int]]:
        kinds: list[Any]
        if self._inputs.late:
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
            self._passes[kind] = self._plan_pass(kind or (True,) * len(self._inputs.keys))
        return self._passes[kind].solve_each(work, states)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        try:
            start = self._inputs.first_state(work, arguments)
        except Unsuited:
            return self._lazy.spread(work, arguments)
        if start is None:
            return Spread({}, 1)
        idle, counters, _ = self._inputs.usual
        start, control = _blanked(idle, start), partial(_blanked, counters, blank=0) if counters else None
        passes: Passes = partial(self._passes_from, work)
        if self._running_total is not None:
            passes = leaping(work, passes, start, self._running_total)
        elif self._may_part:
            before, going = (work.fault, work.cut), self._inputs.usual.one_pass.next_state
            # Where dice are added up without end, the clouds would be as many as the totals.
            may_be_cut = bool(counters) and not any(going.parts[at].chance for at in counters)
            with suppress(Unsuited, Fault):
                clouds = Clouds(work, self._tracks(start), as_chances=may_be_cut)
                spread = self._followed(work, clouds.passes, start, control, may_be_cut=may_be_cut)
                # Tracks are worked out whether or not a roll needs them, so they cannot say how often one fails.
                if work.fault is before[0]:
                    return spread
            work.fault, work.cut = before
        return self._followed(work, passes, start, control)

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
