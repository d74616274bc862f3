"""Puts, in the place of each throw, a draw of just what is read from it."""

from collections.abc import Sequence
from functools import partial
from math import gcd
from operator import itemgetter
from typing import Any

from rulewright.odds import throws
from rulewright.odds.formulas import Function
from rulewright.odds.linear import score_of
from rulewright.odds.patterns import DICE, NUMBERS, TOTAL, Patterns, Tally, best_listed, seen_through
from rulewright.odds.states import merged
from rulewright.odds.terms import Bits, Term, applied, const, hoisted, slot, within
from rulewright.odds.work import Spread, Work
from rulewright.program import operations as ops
from rulewright.values.dice import Face


class _WholeRoll:
    safe = reads_a_pool = True

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(throws.rolls, arguments[0])


class _Total:
    safe = reads_a_pool = True

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        pool = arguments[0]
        weights, total = spread = work.solved(throws.totals, throws.dice_of(work, pool))
        if not pool.flat:
            return spread
        work.spend(len(weights))
        return Spread({value + pool.flat: weight for value, weight in weights.items()}, total)


WHOLE_ROLL, TOTAL_OF_ROLL = _WholeRoll(), _Total()
_FALLING = itemgetter(slice(None, None, -1))
_FEW_MORE = 3


class _Reading:
    """Its arguments are the pool, how many of the best dice to keep, and what its formulas of a face need."""

    safe = reads_a_pool = True

    def __init__(
        self, tallies: Sequence[Tally], best: tuple[bool, bool] | None, arguments: list[Term]
    ) -> None:
        """Adds to `arguments`."""
        self._tallies = tallies
        self._best = best
        self.width = len(tallies) + (best is not None)
        """How many things it gives. Several make a tuple."""
        formulas = {what for tally in tallies for what in tally if isinstance(what, tuple)}
        self.may_be_long = len(formulas) > 2 or (best is not None and not best[1])
        """Whether what it gives can be nearly as much as the whole throw."""
        bodies = {what: hoisted(what[0], arguments, what[1]) for what in formulas}
        self._formulas = {what: Function(body, len(arguments) + 1, what[1]) for what, body in bodies.items()}

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        pool, keep = arguments[:2]
        scores = [partial(self._score, work, tally, arguments) for tally in self._tallies]
        flats = [tally.get(TOTAL, 0) * pool.flat for tally in self._tallies]
        best = throws.Best(keep, *self._best) if self._best else None
        if best and not scores:
            # Every reading of just the best few shares what has been worked out.
            dice = throws.dice_of(work, pool)
            best = best._replace(keep=min(keep, sum([count for _, count in dice])))
            return work.solved(_best_few, (dice, best))
        return throws.read(work, throws.dice_of(work, pool), scores, flats, best)

    def _score(self, work: Work, tally: Tally, arguments: tuple[Any, ...], face: Face) -> int:
        if isinstance(face, tuple):
            return score_of(tally, face)
        score = score_of(tally, face) + tally.get(DICE, 0)
        for what, formula in self._formulas.items():
            if what in tally:
                score += tally[what] * formula(work, (*arguments, face))
        return score


def _best_few(work: Work, asked: tuple[Any, throws.Best]) -> Spread:
    return throws.read(work, asked[0], [], [], asked[1])


class _AllBut:
    """The sum of a throw's numbers, less its best few. Its arguments are the pool, and how many those are."""

    safe = True

    def __init__(self, top: bool) -> None:
        self._top = top

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return work.solved(self._solve, arguments)

    def _solve(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        dice, dropped = throws.dice_of(work, arguments[0]), max(arguments[1], 0)
        rest = max(sum([count for die, count in dice if not die.symbols]) - dropped, 0)
        if rest <= dropped + _FEW_MORE:
            return throws.read(work, dice, [], [], throws.Best(rest, not self._top, True))
        every = [partial(score_of, {NUMBERS: 1})]
        weights, total = throws.read(work, dice, every, [0], throws.Best(dropped, self._top, True))
        return Spread(merged([numbers - best for numbers, best in weights], weights), total)


def _is_all_but(term: Term, readers: dict[Term, list[Term]]) -> bool:
    """Whether it takes the best few from the sum of a throw, and nothing else reads that throw."""
    if not term.applies(ops.subtract):
        return False
    every, few = term.parts
    if (every.kind, few.kind) != ("tally", "best") or every.data != {NUMBERS: 1} or not few.data[1]:
        return False
    return set(readers[every.parts[0]]) == {every, few}


def _whole_record(term: Term) -> Term:
    """A record of all that a reading gives, in the same order, is that reading."""
    if not (term.applies(ops.gather) and term.parts and all(part.applies(ops.field) for part in term.parts)):
        return term
    held = term.parts[0].parts[0]
    reading = seen_through(held).data
    places = [(part.parts[0], part.parts[1].data) for part in term.parts]
    if not (isinstance(reading, _Reading) and len(places) > 1):
        return term
    return held if places == [(held, at) for at in range(reading.width)] else term


def _lowest_terms(tally: Tally) -> tuple[Tally, int]:
    factor = gcd(*tally.values()) or 1
    factor *= -1 if next(iter(tally.values())) < 0 else 1
    return {what: times // factor for what, times in tally.items()}, factor


def _readers(root: Term) -> dict[Term, list[Term]]:
    readers: dict[Term, list[Term]] = {root: [root]} if root.kind == "throw" else {}
    # Backwards, readers that stand side by side come in the order that they are written.
    for term in reversed(within(root)):
        for part in term.parts:
            if part.kind == "throw":
                readers.setdefault(part, []).append(term)
    return readers


def _needs_whole(readers: Sequence[Term]) -> bool:
    ends = {reader.data[0] for reader in readers if reader.kind == "best"}
    return len(ends) > 1 or any(reader.kind not in ("tally", "best") for reader in readers)


def _with_totals(root: Term) -> Term | None:
    """Most terms read nothing but totals, and need not be searched for patterns."""
    done: dict[Term, Term] = {}
    totals: dict[Term, Term] = {}
    others: list[Term] = []

    def visit(term: Term) -> Term:
        if not term.throws or others:
            return term
        if term not in done:
            if term.kind == "throw":
                others.append(term)
            is_total = term.data is ops.total and seen_through(term.parts[0]).kind == "throw"
            done[term] = total(term.parts[0]) if is_total else term.rebuilt(visit)
        return done[term]

    def total(roll: Term) -> Term:
        if roll not in totals:
            if roll.kind == "slot":
                totals[roll] = Term("slot", roll.data, (total(roll.parts[0]),), roll.span, True)
            else:
                totals[roll] = Term("draw", TOTAL_OF_ROLL, (visit(roll.parts[0]),), roll.span, True)
        return totals[roll]

    found = visit(root)
    return None if others else found


def with_draws(root: Term, bits: Bits) -> Term:
    if plain := _with_totals(root):
        return plain
    patterns = Patterns(bits, ())
    marked = patterns(root)
    readers = _readers(marked)
    whole = {throw.data for throw, those in readers.items() if _needs_whole(those)}
    if whole:
        patterns = Patterns(bits, whole)
        marked = patterns(root)
        readers = _readers(marked)
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if not term.throws:
            return term
        if term not in done:
            if term.kind == "throw":
                done[term] = Term("draw", WHOLE_ROLL, (visit(term.parts[0]),), term.span)
            elif term.kind in ("tally", "best"):
                throw = term.parts[0]
                shared = throw in patterns.in_slots or len(readers[throw]) > 1
                done.update(_read(readers[throw], throw, visit(throw.parts[0]), bits if shared else None))
            elif _is_all_but(term, readers):
                throw, few = term.parts[1].parts
                parts = visit(throw.parts[0]), visit(few)
                draw = Term("draw", _AllBut(term.parts[1].data[0]), parts, throw.span, True)
                done[term] = slot(bits, draw) if throw in patterns.in_slots else draw
            elif term.applies(ops.highest, ops.lowest) and best_listed(term):
                # Just those dice were drawn, lowest first.
                few = visit(term.parts[0])
                done[term] = few if term.data is ops.lowest else applied(_FALLING, term.span, few)
            else:
                done[term] = _whole_record(term.rebuilt(visit))
        return done[term]

    return visit(marked)


def _read(readers: Sequence[Term], throw: Term, pool: Term, bits: Bits | None) -> dict[Term, Term]:
    """What each reader of one throw becomes. With `bits`, they share a slot."""
    span = throw.span
    reduced = {reader: _lowest_terms(reader.data) for reader in readers if reader.kind == "tally"}
    bests = [reader for reader in readers if reader.kind == "best"]
    tallies: list[Tally] = []
    for tally, _ in reduced.values():
        tallies += [] if tally in tallies else [tally]
    summed = len(bests) == 1 and bests[0].data[1]
    is_single = len(tallies) + bool(bests) == 1
    if tallies == [{TOTAL: 1}] and not bests:
        draw = Term("draw", TOTAL_OF_ROLL, (pool,), span, True)
    else:
        none = const(0, span)
        keep = applied(ops.larger, span, none, *[best.parts[1] for best in bests]) if bests else none
        arguments = [pool, keep]
        reading = _Reading(tallies, (bests[0].data[0], summed) if bests else None, arguments)
        draw = Term("draw", reading, tuple(arguments), span, is_single and (summed or not bests))
    draw = draw if bits is None else slot(bits, draw)

    def part(position: int, is_whole: bool) -> Term:
        if is_single:
            return draw
        return applied(ops.field, span, draw, const(position, span), is_whole=is_whole)

    terms = {}
    for reader, (tally, factor) in reduced.items():
        value = part(tallies.index(tally), True)
        terms[reader] = (
            value if factor == 1 else applied(ops.multiply, span, value, const(factor, span), is_whole=True)
        )
    for reader in bests:
        (top, wants_sum), value = reader.data, part(len(tallies), summed)
        if len(bests) > 1:
            value = applied(ops.highest if top else ops.lowest, span, value, reader.parts[1])
            value = applied(ops.sum_of if wants_sum else ops.rising, span, value, is_whole=wants_sum)
        terms[reader] = value
    return terms
