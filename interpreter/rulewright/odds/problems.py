"""A term with chance, as a function from its arguments to the spread of its values."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.cuts import cut_short
from rulewright.odds.formulas import Function
from rulewright.odds.holding import lists_rolls
from rulewright.odds.independence import separated, with_joint_updates
from rulewright.odds.layout import Layout
from rulewright.odds.linear import linear
from rulewright.odds.listing import Solving, patiently
from rulewright.odds.per_die import die_by_die
from rulewright.odds.readings import with_draws
from rulewright.odds.stages import in_stages, may_have_stages
from rulewright.odds.states import Liveness, merged
from rulewright.odds.steps import Compute, Context, Draw, drawn, for_each
from rulewright.odds.switches import decided, switches_of
from rulewright.odds.tabulating import Tabulator
from rulewright.odds.terms import Bits, Term, applied, chances_within, hoisted, surely_within
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program import operations as ops
from rulewright.roll.trace import UNSET

Arguments = tuple[Any, ...]
_Solved = tuple[Weights, int]

_WORK_A_TERM = 100
_WORK_A_PLAN = 500
_WORK_A_RUN = 60
_MOST_PLANS = 256
_RUNS_BEFORE_COMPILING = 6
_FEW_VALUES = 32


class Problem:
    """It is planned when it is first solved, so a branch that no roll takes costs nothing."""

    def __init__(
        self, root: Term, arguments: int, bits: Bits, is_a_stage: bool = False, may_cut: bool = False
    ) -> None:
        """`may_cut` is for the pass of a loop, whose states may then stand in the middle of it."""
        self._is_a_stage, self._may_cut = is_a_stage, may_cut
        self.root = root
        self._arguments = arguments
        self._bits = bits
        self._plans: dict[tuple[bool, ...], Solving] = {}
        self.safe = root.safe

    @cached_property
    def _switches(self) -> tuple[list[Term], Function | None]:
        tests = switches_of(self.root)
        together = applied(ops.gather, self.root.span, *tests)
        return tests, Function(together, self._arguments) if tests else None

    def spread(self, work: Work, arguments: Arguments) -> Spread:
        return work.solved(self.solve, arguments)

    def solve(self, work: Work, arguments: Arguments) -> Spread:
        return Spread(*self.solve_each(work, [arguments])[0])

    def solve_each(self, work: Work, calls: Sequence[Arguments]) -> list[tuple[Weights, int]]:
        settings = self._switches[1]
        if settings is None:
            return self._plan(work, ()).solve_each(work, calls)
        found = settings.for_each(work, calls)
        return by_kind(found, calls, lambda setting, alike: self._plan(work, setting).solve_each(work, alike))

    def _plan(self, work: Work, setting: tuple[bool, ...]) -> Solving:
        plan = self._plans.get(setting)
        if plan is None:
            root = self.root
            if setting:
                root = decided(root, dict(zip(self._switches[0], setting, strict=True)))
            plan = self._planned(root)
            work.spend(_WORK_A_PLAN)
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            self._plans[setting] = plan
        return plan

    def _planned(self, root: Term) -> Solving:
        if draw := _as_one_draw(root):
            return _Plan(draw, self._arguments)
        root = separated(
            with_joint_updates(root, self._bits), partial(apart, bits=self._bits, in_a_loop=root.lasts)
        )
        may_be_staged = not self._is_a_stage and may_have_stages(root)
        drawing = self._with_draws(root)
        plan = _Plan(drawing, self._arguments, partial(self._staged, root) if may_be_staged else None)
        return patiently(plan, root, drawing)

    def _staged(self, root: Term) -> Term | None:
        staged = in_stages(root, self._bits, partial(Problem, bits=self._bits, is_a_stage=True))
        return None if staged is root else self._with_draws(staged)

    def _with_draws(self, root: Term) -> Term:
        if root.loops:
            root = die_by_die(root, partial(Problem, bits=self._bits))
        root = with_draws(root, self._bits) if root.throws else root
        if self._may_cut and root.lasts:
            return cut_short(root, partial(Problem, bits=self._bits, may_cut=True))
        return root


class _Plan:
    """Solves a term as a table for as long as that suits it, and otherwise by compiled steps."""

    def __init__(self, root: Term, arguments: int, staged: Callable[[], Term | None] | None = None) -> None:
        """`staged` gives the same in stages, which pay once the term is solved again, or is too big for a table."""
        self._root, self._arguments, self._staged = root, arguments, staged
        self._tabulator = Tabulator(root, arguments)
        self._function = None if root.chance else Function(root, arguments)
        self._steps: _Steps | _Plan | None = None
        self._runs = 0

    def _suits_a_table(self, calls: Sequence[Arguments]) -> bool:
        if self._staged:
            return self._runs == 1
        if self._runs <= _RUNS_BEFORE_COMPILING or (len(calls) == 1 and not self._root.lasts):
            return True
        # Compiled, a plain formula of one draw takes less for each call.
        draw = self._tabulator.only_draw
        return not draw or any(
            term.kind == "slot" and term.parts[0] is not draw for term in chances_within(self._root)
        )

    def solve_each(self, work: Work, calls: Sequence[Arguments]) -> list[_Solved]:
        if self._function:
            with suppress(Fault):
                values = self._function.for_each(work, calls)
                work.spend(4 * len(calls))
                work.made(values[-1], len(values))
                return [({value: 1}, 1) for value in values]
        if self._steps is None:
            self._runs += 1
            if self._suits_a_table(calls) and (solved := self._tabulator.solve_each(work, calls)):
                return solved
            if stage := self._staged:
                root, self._staged = stage(), None
                self._steps = _Plan(root, self._arguments) if root else None
                return self.solve_each(work, calls)
            self._steps = steps = _Steps(self._root, self._arguments)
            work.spend(steps.size * _WORK_A_TERM)
        return self._steps.solve_each(work, calls)


class _Steps:
    def __init__(self, root: Term, arguments: int) -> None:
        layout = Layout(arguments)
        self._root = layout.step(root)
        self._slots = layout.slots
        liveness = Liveness([slot.reads if slot else 0 for slot in layout.slots], list(layout.quick))
        self._shared = layout.slots, liveness.pruned, liveness.worth_filling, layout.quick
        self._start = (0, *[UNSET] * (len(layout.slots) - 1))
        self._blank = [*self._start, *layout.blanks()]
        self.size = layout.size
        draws = self._slots[1:]
        has_one_draw = len(draws) == 1 and any(term.kind == "draw" for term in surely_within(root))
        self._is_direct = isinstance(self._root, Compute) and has_one_draw and isinstance(draws[0], Draw)

    def solve_each(self, work: Work, calls: Sequence[Arguments]) -> list[tuple[Weights, int]]:
        if self._is_direct:
            with suppress(Fault):
                return self._directly(work, calls)
        solved = []
        for arguments in calls:
            work.spend(_WORK_A_RUN)
            context = Context(work, [*self._blank, *arguments[::-1], work], *self._shared)
            rows, scale = self._root.run(context, {self._start: 1}, 0)
            solved.append((rows.get(self._start, {}), scale))
        return solved

    def _directly(self, work: Work, calls: Sequence[Arguments]) -> list[tuple[Weights, int]]:
        """Most passes of a loop are one formula of one draw, and need no states."""
        assert isinstance(self._root, Compute)
        formula, cost, copies, blank = self._root.formula, self._root.cost, self._root.copies, self._blank
        work.spend(len(calls) * (4 + cost))
        draw = self._slots[1]
        asked = draw.arguments.formula
        spreads: dict[Arguments, Spread] = {}
        solved, made = [], 0
        for arguments in calls:
            frame = [*blank, *arguments[::-1], work]
            if (spread := spreads.get(key := asked(frame))) is None:
                spread = spreads[key] = drawn(work, draw.source, key, draw.span)
            weights, total = spread
            if len(weights) > _FEW_VALUES and not copies:
                work.spend(len(weights) * cost)
                weights = merged(for_each(work, formula, frame, 1, weights), weights)
            elif not copies:
                after: Weights = {}
                for frame[1], weight in weights.items():
                    if (value := formula(frame)) in after:
                        weight += after[value]
                    after[value] = weight
                weights = after
                if (made := made + len(after)) > _FEW_VALUES:
                    work.spend(made * cost)
                    work.made(value, made)
                    made = 0
            solved.append((weights, total))
        return solved


def by_kind(
    kinds: Sequence[Any],
    calls: Sequence[Arguments],
    solve: Callable[[Any, Sequence[Arguments]], list[_Solved]],
) -> list[_Solved]:
    """Solves the calls of each kind together."""
    if kinds.count(kinds[0]) == len(kinds):
        return solve(kinds[0], calls)
    alike: dict[Any, list[Arguments]] = {kind: [] for kind in kinds}
    for kind, arguments in zip(kinds, calls, strict=True):
        alike[kind].append(arguments)
    solved = {kind: iter(solve(kind, those)) for kind, those in alike.items()}
    return list(map(next, map(solved.__getitem__, kinds)))


def _as_one_draw(term: Term) -> Term | None:
    """For what needs no planning."""
    if term.kind == "draw" and all(part.safe and not part.chance for part in term.parts):
        return term
    sums = linear(term)
    return Term("draw", sums, tuple(sums.parts), term.span, term.is_whole) if sums else None


def apart(term: Term, bits: Bits, *, in_a_loop: bool = False) -> Term:
    """A draw that stands for a term which shares no dice with what is around it.

    In a loop, even what can fail is worked out beforehand if every roll needs it, or no two states would share.
    """
    # A list of rolls stays in sight, since its reader may want only how many show each face.
    if not lists_rolls(term) and (draw := _as_one_draw(term)):
        return draw
    arguments: list[Term] = []
    sure = surely_within(term) if in_a_loop and not term.safe else ()
    body = hoisted(term, arguments, early={part for part in sure if part.is_settled and not part.safe})
    return Term("draw", Problem(body, len(arguments), bits), tuple(arguments), term.span, term.is_whole)
