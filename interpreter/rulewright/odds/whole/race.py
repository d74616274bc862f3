"""Shares the work among the ways to an answer, since there is no telling beforehand which is short."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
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
_GROWTH = 4
_LEAST_SHARE = 8
_FIRST_FORMULA = 250_000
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
        listed = sorted([dice.throws for dice in running.dice if dice.is_listed])
        self.least, self.most = prod(listed[-2:]) * _WORK_A_THROW, prod(listed) * _WORK_A_THROW
        """What listing should take: if it never holds more than two throws at once, and if it holds them all."""
        self._is_cut, self._span = work.cut, root.span
        whole, counts, singles = without_twins(running, whole)
        running.pay()
        sweeps = [Sweep(running, whole, order) for order in orders_of(counts, singles)]
        self._sweeps: dict[Sweep, Iterator[None]] = {sweep: sweep.steps() for sweep in sweeps}
        self._first = sweeps[0]

    def within(self, allowed: int) -> Spread | None:
        work, floor = self._work, self._work.left - allowed
        work.cut, work.at = self._is_cut, self._span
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
    """`listing` is the usual way, which has not finished within `tried`. It is given ever more, in turn with the faces.

    What it should take is only a guess, so it always has a share. The race takes no more than can be refunded.
    """
    start, spare, before = work.left + tried, work.refundable, (work.cut, work.fault, work.at)
    faces, refusal = None, None
    try:
        while (room := spare - start + work.left) > 0:
            last, tried = tried, min(tried * _GROWTH, room)
            allowed = max(tried, _FIRST_FORMULA)
            faces = faces or work.within(allowed, partial(_Faces, work, root, arguments, brief))
            if faces is None:
                # A formula that is so long to write is seldom short to sweep.
                tried, allowed = allowed, 2 * allowed
            else:
                # Once the faces have cost as much as listing can, listing is the better bet.
                is_due = last < faces.most <= tried
                tried = faces.most if is_due else tried
                if found := faces.within(room if refusal else tried):
                    return found
                share = tried // (2 if tried >= faces.least else _LEAST_SHARE)
                allowed = work.left // 2 if is_due else share
            work.cut, work.fault, work.at = before
            try:
                if not refusal and (found := _only_listed(work, min(allowed, work.left // 2), listing)):
                    return found
            except TooBig as too_big:
                refusal = too_big
    except (Unsuited, TooBig, RecursionError):
        pass
    faces = None  # Its memory is wanted.
    work.cut, work.fault, work.at = before
    if refusal and refusal.limit == "outcomes":
        raise refusal
    work.refund(start - work.left)
    return listing()


def _only_listed(work: Work, allowed: int, listing: Callable[[], Spread]) -> Spread | None:
    """Races within it would take its share for the faces again."""
    refundable, work.refundable = work.refundable, 0
    try:
        return work.within(allowed, listing)
    finally:
        work.refundable = refundable
