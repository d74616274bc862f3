"""Sums and differences of several throws, or a record of such, worked out as one throw of all their dice."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.odds import throws
from rulewright.odds.patterns import NUMBERS, TOTAL, Tally, seen_through
from rulewright.odds.sums import convolve
from rulewright.odds.terms import Term
from rulewright.odds.work import Spread, Work
from rulewright.program import operations as ops
from rulewright.values.dice import Die, Face, pool_of

_LARGEST_FACTOR = 1_000
_MOST_TERMS = 200

_Dice = tuple[tuple[Die, int], ...]


class _Sum:
    """One whole number: multiples of what is read from each throw, and of what the arguments decide."""

    def __init__(self) -> None:
        self.tallies: dict[Term, Tally] = {}
        self.plain: list[tuple[int, Term]] = []
        self._room = _MOST_TERMS

    def add(self, term: Term, factor: int) -> bool:
        """False if it is no such sum."""
        self._room -= 1
        if not term.chance:
            self.plain.append((factor, term))
            return term.is_whole
        term = seen_through(term)
        if term.applies(ops.field) and (record := seen_through(term.parts[0])).applies(ops.gather):
            return (
                self._room > 0
                and term.parts[1].kind == "const"
                and self.add(record.parts[term.parts[1].data], factor)
            )
        if term.kind != "apply" or self._room < 0:
            return False
        operation, (first, *others) = term.data, term.parts
        if operation is ops.add or operation is ops.subtract:
            sign = 1 if operation is ops.add else -1
            return term.is_whole and self.add(first, factor) and self.add(others[0], factor * sign)
        if operation is ops.total:
            return self._read(first, TOTAL, factor)
        if operation is ops.count_symbol:
            return self._read(first, others[0].data, factor)
        if operation is ops.sum_of and (listed := seen_through(first)).applies(ops.faces):
            return self._read(listed.parts[0], NUMBERS, factor)
        if operation is ops.negate:
            return self.add(first, -factor)
        if operation is ops.multiply:
            times, other = term.parts if first.kind == "const" else term.parts[::-1]
            if times.kind == "const" and times.is_whole and abs(factor * times.data) <= _LARGEST_FACTOR:
                return self.add(other, factor * times.data)
        return False

    def _read(self, roll: Term, what: str, factor: int) -> bool:
        roll = seen_through(roll)
        if roll.kind != "throw" or roll.parts[0].chance:
            return False
        tally = self.tallies.setdefault(roll, {})
        tally[what] = tally.get(what, 0) + factor
        return True


class Linear:
    """Its arguments are the values of its `parts`: each throw's pool, and then the plain numbers."""

    safe = True

    def __init__(self, sums: Sequence[_Sum], is_record: bool, span: Span) -> None:
        thrown = list({throw: None for one in sums for throw in one.tallies})
        self._tallies = [[one.tallies.get(throw, {}) for one in sums] for throw in thrown]
        self._factors = [[factor for factor, _ in one.plain] for one in sums]
        self._is_record, self._span = is_record, span
        self._spans = [throw.span for throw in thrown]
        self.parts = [throw.parts[0] for throw in thrown] + [term for one in sums for _, term in one.plain]

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        pools, numbers = arguments[: len(self._tallies)], iter(arguments[len(self._tallies) :])
        flats = [sum([factor * next(numbers) for factor in factors]) for factors in self._factors]
        thrown = []
        for pool, tallies, span in zip(pools, self._tallies, self._spans, strict=True):
            try:
                thrown.append(throws.dice_of(work, pool))
            except Fault as fault:
                raise fault.at(span) from None
            for at, tally in enumerate(tallies):
                flats[at] += tally.get(TOTAL, 0) * pool.flat
        if self._is_record or any(tally.keys() - {TOTAL, NUMBERS} for (tally,) in self._tallies):
            work.at = self._spans[0] if len(thrown) == 1 else self._span
            return self._jointly(work, thrown, flats)
        return self._of_totals(work, thrown, flats[0])

    def _jointly(self, work: Work, thrown: Sequence[_Dice], flats: Sequence[int]) -> Spread:
        dice: list[tuple[Die, int]] = []
        scores: list[Sequence[throws.Score]] = []
        for kinds, tallies in zip(thrown, self._tallies, strict=True):
            dice += kinds
            scores += [[partial(score_of, tally) for tally in tallies]] * len(kinds)
        weights, total = throws.read_each(work, dice, scores, flats, None)
        if self._is_record and len(flats) == 1:
            weights = {(value,): weight for value, weight in weights.items()}
        return Spread(weights, total)

    def _of_totals(self, work: Work, thrown: Sequence[_Dice], flat: int) -> Spread:
        """Totals come up again and again in other sums, so each is remembered on its own."""
        alike: dict[int, tuple[_Dice, Span]] = {}
        for dice, (tally,), span in zip(thrown, self._tallies, self._spans, strict=True):
            if (factor := sum(tally.values())) in alike:
                alike[factor] = pool_of(alike[factor][0] + dice).dice, self._span
            elif factor:
                alike[factor] = dice, span
        weights, total = {flat: 1}, 1
        for at, (factor, (dice, work.at)) in enumerate(alike.items()):
            part, sides = work.solved(throws.totals, dice)
            work.at = self._span
            work.spend(len(part))
            if factor != 1 or flat:
                part = {value * factor + flat: weight for value, weight in part.items()}
            weights, total, flat = convolve(work, weights, part) if at else part, total * sides, 0
        return Spread(weights, total)


def score_of(tally: Tally, face: Face) -> int:
    if isinstance(face, tuple):
        return sum([tally.get(symbol, 0) for symbol in face])
    return (tally.get(TOTAL, 0) + tally.get(NUMBERS, 0)) * face


def linear(root: Term) -> Linear | None:
    """For a term that cannot fail, so that it does not matter in what order its parts are worked out."""
    if not (root.safe and root.chance):
        return None
    root = seen_through(root)
    is_record = root.applies(ops.gather)
    sums = []
    for part in root.parts if is_record else [root]:
        sums.append(_Sum())
        if not sums[-1].add(part, 1):
            return None
    return Linear(sums, is_record, root.span)
