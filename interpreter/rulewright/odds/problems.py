"""A term with chance, as a function from its arguments to the spread of its values."""

from collections.abc import Collection
from functools import cached_property, partial
from typing import Any, NamedTuple

from rulewright.odds.independence import separated
from rulewright.odds.layout import Layout
from rulewright.odds.readings import with_draws
from rulewright.odds.states import Liveness, State
from rulewright.odds.steps import Context, Step
from rulewright.odds.terms import Bits, Term, hoisted
from rulewright.odds.work import Spread, Work
from rulewright.roll.trace import UNSET


class _Plan(NamedTuple):
    layout: Layout
    root: Step
    liveness: Liveness
    start: State


class Problem:
    """It is planned when it is first solved, so a branch that no roll takes costs nothing."""

    def __init__(self, root: Term, arguments: int, bits: Bits, staying: Collection[Term] = ()) -> None:
        self._root = root
        self._arguments = arguments
        self._bits = bits
        self._staying = staying
        self.safe = root.safe

    @cached_property
    def _plan(self) -> _Plan:
        root = separated(self._root, partial(apart, bits=self._bits), self._staying)
        layout = Layout(self._arguments)
        step = layout.step(with_draws(root, self._bits))
        liveness = Liveness([slot.reads if slot else 0 for slot in layout.slots])
        return _Plan(layout, step, liveness, (0, *[UNSET] * (len(layout.slots) - 1)))

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self.solve, arguments)

    def solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        layout, root, liveness, start = self._plan
        frame = [*start, *layout.blanks(), *arguments[::-1], work]
        rows, scale = root.run(Context(work, frame, layout.slots, liveness.pruned), {start: 1}, 0)
        return Spread(rows.get(start, {}), scale)


def apart(term: Term, bits: Bits) -> Term:
    """A draw that stands for a term which shares no dice with what is around it."""
    arguments: list[Term] = []
    body = hoisted(term, arguments)
    return Term("draw", Problem(body, len(arguments), bits), tuple(arguments), term.span, term.is_whole)
