"""Shares the work among the ways to an answer, since there is no telling beforehand which is short."""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from rulewright.odds.terms import Term
from rulewright.odds.whole.forms import ALL, VOID, Opaque, Unsuited
from rulewright.odds.whole.lists import NeedsOrder
from rulewright.odds.whole.orders import orders_of, without_twins
from rulewright.odds.whole.running import Running
from rulewright.odds.whole.scalars import UNFINISHED
from rulewright.odds.whole.sweeps import Sweep
from rulewright.odds.work import Spread, TooBig, Work

_FEW_THROWS = 300
_MANY_ROLLS = 1_000_000
_WORK_A_THROW = 20
_SHARE = 4
_MISGUESSED = object()


class _Failed(NamedTuple):
    code: int
    mark: object = VOID
    """Keeps it apart from any list."""


class _Faces:
    """One call's formula, with its sweeps so far."""

    def __init__(self, work: Work, root: Term, arguments: Sequence[Any], brief: Collection[Term]) -> None:
        self._work = work
        for together in (False, True):
            try:
                running, whole = _formula(Running(work, brief, False, together), root, arguments)
            except NeedsOrder:
                running, whole = _formula(Running(work, brief, True, together), root, arguments)
            rolls = prod(
                [len(one.weights) for one in running.singles.values() if one.value not in running.as_dice]
            )
            if rolls < _MANY_ROLLS:
                break
        self._running = running
        if (
            prod([dice.throws for dice in running.dice]) * (rolls if len(running.singles) > 2 else 1)
            < _FEW_THROWS
        ):
            raise Unsuited
        self.listed = prod([dice.throws for dice in running.dice if dice.is_listed])
        """How many throws the other way would have to go through."""
        whole, counts, singles = without_twins(running, whole)
        running.pay()
        sweeps = [Sweep(running, whole, order) for order in orders_of(counts, singles)]
        self._sweeps: dict[Sweep, Iterator[None]] = {sweep: sweep.steps() for sweep in sweeps}
        self._first = sweeps[0]

    def within(self, allowed: int) -> Spread | None:
        work, floor = self._work, self._work.left - allowed
        while work.left > floor:
            sweep = min(self._sweeps, key=self._pace)
            try:
                next(self._sweeps[sweep])
            except StopIteration:
                return self._answer(sweep.spread)
            except TooBig as too_big:
                del self._sweeps[sweep]
                if too_big.limit != "outcomes" or not self._sweeps:
                    raise
        return None

    def _pace(self, sweep: Sweep) -> int:
        """The order that gets on fastest is given the most work, and the first has the benefit of the doubt."""
        return (sweep.spent + 2_000) * (1_000 if sweep is self._first else 6_000) // (sweep.done + 3) ** 2

    def _answer(self, spread: Spread) -> Spread:
        weights = {value: ways for value, ways in spread.weights.items() if ways and value is not _MISGUESSED}
        failures = [value for value in weights if type(value) is _Failed]
        if _Failed(UNFINISHED) in failures:
            raise Unsuited
        for failure in failures:
            del weights[failure]
            self._work.fail(self._running.faults[failure.code])
        return Spread(weights, spread.total)


def _formula(running: Running, root: Term, arguments: Sequence[Any]) -> tuple[Running, Any]:
    value, code = running.guarded(running.value, root, running.frame(arguments))
    failure = running.applied(Opaque(_Failed), [code])
    value = running.choice(running.test(code, 1, None), failure, running.single(value))
    return running, running.choice(running.joined(ALL, running.guesses), value, _MISGUESSED)


def raced(
    work: Work,
    root: Term,
    arguments: Sequence[Any],
    brief: Collection[Term],
    listing: Callable[[], Spread],
    tried: int,
) -> Spread:
    """`listing` is the usual way, which has not finished within `tried`. It is given ever more, in turn with the faces."""
    start, cut, fault, at = work.left + tried, work.cut, work.fault, work.at
    refusal: TooBig | None = None
    try:
        faces = _Faces(work, root, arguments, brief)
        is_cut = work.cut
        while True:
            least = min(faces.listed * _WORK_A_THROW, start)
            tried = max(tried * _SHARE, least)
            work.cut, work.at = is_cut, root.span
            if found := faces.within(tried if refusal is None else start):
                return found
            work.cut = cut
            try:
                # Once the faces have cost as much as listing is known to, listing is the better bet.
                allowed = work.left // 2 if tried == least else min(tried // 2, work.left // 4)
                if found := work.within(allowed, listing):
                    return found
            except TooBig as too_big:
                refusal = too_big
    except (Unsuited, TooBig, RecursionError):
        faces = None  # Its memory is wanted.
    work.cut, work.fault, work.at = cut, fault, at
    if refusal and refusal.limit == "outcomes":
        raise refusal
    work.refund(start - work.left)
    return listing()
