"""A term with chance, as a function from its arguments to the spread of its values."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.cuts import cut_short
from rulewright.odds.formulas import Function
from rulewright.odds.independence import separated, with_joint_updates
from rulewright.odds.layout import Layout
from rulewright.odds.linear import linear
from rulewright.odds.per_die import die_by_die
from rulewright.odds.readings import with_draws
from rulewright.odds.stages import in_stages
from rulewright.odds.states import Liveness, merged
from rulewright.odds.steps import Compute, Context, Draw, drawn, for_each
from rulewright.odds.switches import decided, switches_of
from rulewright.odds.tabulating import Tabulator
from rulewright.odds.terms import Bits, Term, applied, hoisted, surely_within, within
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program import operations as ops
from rulewright.roll.trace import UNSET

Arguments = tuple[Any, ...]
_Solved = tuple[Weights, int]

_WORK_A_TERM = 100
_WORK_A_PLAN = 500
_WORK_A_RUN = 60
_MOST_PLANS = 256
_FEW_VALUES = 32


class Problem:
    """It is planned when it is first solved, so a branch that no roll takes costs nothing."""

    def __init__(
        self, root: Term, arguments: int, bits: Bits, is_a_stage: bool = False, may_cut: bool = False
    ) -> None:
        """`may_cut` is for the pass of a loop, whose states may then stand in the middle of it."""
        self._is_a_stage, self._may_cut = is_a_stage, may_cut
        self._root = root
        self._arguments = arguments
        self._bits = bits
        self._plans: dict[tuple[bool, ...], _Plan] = {}
        self.safe = root.safe

    @cached_property
    def _switches(self) -> tuple[list[Term], Function | None]:
        tests = switches_of(self._root)
        together = applied(ops.gather, self._root.span, *tests)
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

    def _plan(self, work: Work, setting: tuple[bool, ...]) -> "_Plan":
        plan = self._plans.get(setting)
        if plan is None:
            root = self._root
            if setting:
                root = decided(root, dict(zip(self._switches[0], setting, strict=True)))
            plan = _Plan(self._with_draws(root), self._arguments)
            work.spend(_WORK_A_PLAN)
            if len(self._plans) >= _MOST_PLANS:
                self._plans.clear()
            self._plans[setting] = plan
        return plan

    def _with_draws(self, root: Term) -> Term:
        if draw := _as_one_draw(root):
            return draw
        root = separated(with_joint_updates(root, self._bits), partial(apart, bits=self._bits))
        if not self._is_a_stage:
            root = in_stages(root, self._bits, partial(Problem, bits=self._bits, is_a_stage=True))
        if root.loops:
            root = die_by_die(root, partial(Problem, bits=self._bits))
        root = with_draws(root, self._bits) if root.throws else root
        if self._may_cut and root.lasts:
            return cut_short(root, partial(Problem, bits=self._bits, may_cut=True))
        return root


class _Plan:
    """Solves a term as a table for as long as that suits it, and otherwise by compiled steps."""

    def __init__(self, root: Term, arguments: int) -> None:
        self._root, self._arguments = root, arguments
        self._tabulator = Tabulator(root)
        self._function = None if root.chance else Function(root, arguments)
        self._steps: _Steps | None = None

    def _is_run_often(self, calls: Sequence[Arguments]) -> bool:
        return self._root.lasts or len(calls) > 1

    def solve_each(self, work: Work, calls: Sequence[Arguments]) -> list[tuple[Weights, int]]:
        if self._function:
            with suppress(Fault):
                values = self._function.for_each(work, calls)
                work.spend(4 * len(calls))
                work.made(values[-1], len(values))
                return [({value: 1}, 1) for value in values]
        if self._steps is None:
            if not (self._is_run_often(calls) and _has_one_draw(self._root)):
                solved = self._tabulator.solve_each(work, calls)
                if solved:
                    return solved
            self._steps = _Steps(self._root, self._arguments)
            work.spend(self._steps.size * _WORK_A_TERM)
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
        formula, cost, blank = self._root.formula, self._root.cost, self._blank
        work.spend(len(calls) * (4 + cost))
        draw = self._slots[1]
        asked = draw.arguments.formula
        spreads: dict[Arguments, Spread] = {}
        solved = []
        for arguments in calls:
            frame = [*blank, *arguments[::-1], work]
            if (key := asked(frame)) not in spreads:
                spreads[key] = drawn(work, draw.source, key, draw.span)
            weights, total = spreads[key]
            if self._root.copies:
                solved.append((weights, total))
                continue
            work.spend(len(weights) * cost)
            if len(weights) > _FEW_VALUES:
                values = for_each(work, formula, frame, 1, weights)
            elif values := [formula(frame) for frame[1] in weights]:
                work.made(values[-1], len(values))
            solved.append((merged(values, weights), total))
        return solved


def _has_one_draw(root: Term) -> bool:
    """And is sure to make it. Compiled, that takes less for each call than a table does."""
    draws = [term for term in within(root) if term.kind == "draw"]
    return len(draws) == 1 and draws[0] in surely_within(root)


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
    return sums and Term("draw", sums, tuple(sums.parts), term.span, term.is_whole)


def apart(term: Term, bits: Bits) -> Term:
    """A draw that stands for a term which shares no dice with what is around it."""
    if draw := _as_one_draw(term):
        return draw
    arguments: list[Term] = []
    body = hoisted(term, arguments)
    return Term("draw", Problem(body, len(arguments), bits), tuple(arguments), term.span, term.is_whole)
