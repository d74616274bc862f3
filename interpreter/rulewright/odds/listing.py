"""Tells when a plan lists dice, which may take long. Only once it has is `whole` imported, to go through the faces."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from rulewright.odds.holding import MAKING_LISTS, gives_list, reads_faces
from rulewright.odds.patterns import COUNTING
from rulewright.odds.readings import WHOLE_ROLL
from rulewright.odds.terms import Term, chances_within, const, within
from rulewright.odds.work import Spread, TooBig, Weights, Work
from rulewright.program import operations as ops

_Found = TypeVar("_Found")

_READING_LISTS = {*MAKING_LISTS, ops.item_at, ops.largest_of, ops.smallest_of, ops.contains}

# The work that listing is allowed first: for whole throws, and where only a part of each is kept.
_SHORT_TRY, _LONG_TRY = 12_000, 100_000


class Solving(Protocol):
    def solve_each(self, work: Work, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Weights, int]]: ...


def patiently(plan: Solving, root: Term, with_draws: Term) -> Solving:
    """The plan solves `root`, which has become `with_draws`."""
    allowed, listed, counted, apart = 0, set(), set(), []
    for term in chances_within(with_draws):
        if term.kind == "apply":
            if term.data in COUNTING:
                counted.add(term.parts[0])
            elif term.data in _READING_LISTS:
                allowed = allowed or _LONG_TRY
        elif term.kind == "each" and term not in counted:
            allowed = _SHORT_TRY
        elif term.kind == "draw" and term is not root:
            if term.data is WHOLE_ROLL:
                listed.add(term.span)
            if term.data is WHOLE_ROLL or gives_list(term):
                allowed = _SHORT_TRY
            elif getattr(term.data, "may_be_long", False):
                allowed = allowed or _LONG_TRY
            elif hasattr(term.data, "root"):
                apart.append(term.data.root)
    if not allowed and len(apart) > 2 and sum(map(reads_faces, apart)) > 2:
        allowed = _LONG_TRY
    return _Patient(plan, root, listed, allowed) if allowed else plan


class _Patient:
    def __init__(self, plan: Solving, root: Term, listed: set[Any], allowed: int) -> None:
        self._plan, self._root, self._listed, self._allowed = plan, root, listed, allowed

    def solve_each(self, work: Work, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Weights, int]]:
        if solved := _tried(work, self._allowed * len(calls), partial(self._plan.solve_each, work, calls)):
            return solved
        from rulewright.odds.whole.race import raced

        root = self._root
        brief = {term for term in within(root) if term.kind == "throw" and term.span not in self._listed}
        return [
            raced(work, root, call, brief, partial(self._listing, work, call), self._allowed)
            for call in calls
        ]

    def _listing(self, work: Work, call: tuple[Any, ...]) -> Spread:
        return Spread(*self._plan.solve_each(work, [call])[0])


def loop_patiently(
    work: Work, loop: Any, arguments: tuple[Any, ...], listing: Callable[[], Spread]
) -> Spread:
    if solved := _tried(work, _LONG_TRY, listing):
        return solved
    from rulewright.odds.whole.race import raced

    span = loop.written[1].origin.span
    root = Term("loop", loop, tuple([const(value, span) for value in arguments]), span)
    return raced(work, root, (), (), listing, _LONG_TRY)


def _tried(work: Work, allowed: int, solve: Callable[[], _Found]) -> _Found | None:
    if not work.refundable:
        return solve()
    before = work.cut, work.fault, work.at
    try:
        return work.within(allowed, solve)
    except TooBig as too_big:
        if too_big.limit != "outcomes":
            raise
        work.cut, work.fault, work.at = before
        return None
