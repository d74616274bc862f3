"""Recognises what is read from a throw, however it is written: a sum over its dice, or its best few."""

from collections.abc import Collection
from typing import Any

from rulewright.odds.terms import Bits, Term, applied, const
from rulewright.program import operations as ops

# The space keeps these apart from the names of symbols.
TOTAL, NUMBERS, DICE = "the total", "the numbers", "the dice"

Tally = dict[Any, int]
"""Multiples of: one of the three above, a symbol, or a formula of a face with the bit of its variable."""

COUNTING = (ops.sum_of, ops.length, ops.any_of, ops.all_of)
"""The operations on a list that follow from a sum over its members."""

_OF_TWO_SUMS = (ops.add, ops.subtract, *ops.COMPARISONS)
_OF_DICE = (ops.faces, ops.keep, ops.rising, ops.highest, ops.lowest)


def seen_through(term: Term) -> Term:
    while term.kind == "slot":
        term = term.parts[0]
    return term


def is_dice(term: Term) -> bool:
    """Whether it is a throw, or a list made from its faces, of which something less may be read."""
    term = seen_through(term)
    return term.kind == "throw" or (
        (term.kind == "each" or term.applies(*_OF_DICE)) and is_dice(term.parts[0])
    )


def is_known(term: Term, variable: int = 0) -> bool:
    return term.safe and not term.chance and not term.free & ~variable


def judged(operation: Any, count: Term) -> Term:
    """`any` is decided by a count of the members that hold, and `all` by a count of those that do not."""
    if operation in (ops.sum_of, ops.length):
        return count
    test = ops.more if operation is ops.any_of else ops.equal
    return applied(test, count.span, count, const(0, count.span))


def _tally(throw: Term, tally: Tally, at: Term) -> Term:
    return Term("tally", tally, (throw,), at.span, True)


def _best(throw: Term, keep: Term, top: bool, summed: bool, at: Term) -> Term:
    return Term("best", (top, summed), (throw, keep), at.span, summed)


def _tally_in(term: Term, factor: int) -> tuple[Term, Tally, list[tuple[int, Term]]] | None:
    """Takes a sum apart: a throw, a multiple of what is read from it, and of the plain numbers added to that."""
    rest: list[tuple[int, Term]] = []
    while len(rest) < 8:
        term = seen_through(term)
        if term.kind == "tally":
            return term.parts[0], {what: times * factor for what, times in term.data.items()}, rest
        if not (term.applies(ops.add, ops.subtract) and term.is_whole):
            break
        (left, right), sign = term.parts, factor if term.data is ops.add else -factor
        if right.is_settled:
            term = left
            rest.append((sign, right))
        elif left.is_settled:
            rest.append((factor, left))
            term, factor = right, sign
        else:
            break
    return None


class Patterns:
    """Rewrites a term with `tally` and `best`. Each throw's data becomes the term that it was."""

    def __init__(self, bits: Bits, left_whole: Collection[Term]) -> None:
        self._bits = bits
        self._left_whole = left_whole
        self._done: dict[Term, Term] = {}
        self._repeated: set[Term] = set()
        self.in_slots: set[Term] = set()
        """The throws that are made once for a slot, so that any number of readers may share them."""

    def __call__(self, term: Term, owner: str = "") -> Term:
        if not term.throws:
            return term
        if term not in self._done:
            owner = "slot" if term.kind == "slot" else owner
            parts = list(term.parts)
            for at, part in enumerate(parts):
                if part.throws:
                    parts[at] = self(part, "each" if term.kind == "each" and at else owner)
            if term.kind == "throw":
                new = Term("throw", term, tuple(parts), term.span)
                if owner:
                    (self.in_slots if owner == "slot" else self._repeated).add(new)
            else:
                new = term.with_parts(tuple(parts))
            read = (self._of_sums(new) or self._of_throw(new)) if new.kind == "apply" else None
            self._done[term] = read or new
        return self._done[term]

    def _throw_in(self, roll: Term) -> Term | None:
        roll = seen_through(roll)
        return roll if roll.kind == "throw" and roll.data not in self._left_whole else None

    def _throw_listed(self, faces: Term) -> Term | None:
        """The throw whose faces these are, lowest first."""
        faces = seen_through(faces)
        if faces.applies(ops.rising):
            return self._throw_listed(faces.parts[0])
        return self._throw_in(faces.parts[0]) if faces.applies(ops.faces) else None

    def _of_sums(self, term: Term) -> Term | None:
        """A sum, a difference or a comparison of two readings of one throw is one reading."""
        operation, span = term.data, term.span
        if operation is ops.multiply:
            factor, other = term.parts if term.parts[0].kind == "const" else term.parts[::-1]
            other = seen_through(other)
            if factor.kind == "const" and factor.is_whole and other.kind == "tally":
                return _tally(other.parts[0], {what: n * factor.data for what, n in other.data.items()}, term)
        if operation not in _OF_TWO_SUMS:
            return None
        left, right = _tally_in(term.parts[0], 1), _tally_in(term.parts[1], 1 if operation is ops.add else -1)
        if not (left and right and left[0] is right[0] and all(abs(n) == 1 for n, _ in left[2] + right[2])):
            return None
        both = {what: left[1].get(what, 0) + right[1].get(what, 0) for what in left[1] | right[1]}
        total = _tally(left[0], both, term)
        for sign, plain in left[2] + right[2]:
            total = applied(ops.add if sign > 0 else ops.subtract, span, total, plain, is_whole=True)
        return applied(operation, span, total, const(0, span)) if operation in ops.COMPARISONS else total

    def _of_throw(self, term: Term) -> Term | None:
        operation, parts, span = term.data, term.parts, term.span
        inner = seen_through(parts[0])
        if operation in (ops.total, ops.count_symbol) and (throw := self._throw_in(inner)):
            return _tally(throw, {TOTAL if operation is ops.total else parts[1].data: 1}, term)
        if operation in (ops.total, ops.faces) and inner.applies(ops.keep):
            return self._kept(inner, operation is ops.total)
        if operation is ops.sum_of and (best := best_listed(inner)):
            return _best(best.parts[0], best.parts[1], best.data[0], True, term)
        if operation in COUNTING and (count := self._over_faces(inner, operation)):
            return judged(operation, count)
        if operation is ops.contains and is_known(parts[0]) and (throw := self._throw_listed(parts[1])):
            bit = 1 << next(self._bits)
            same = applied(ops.equal, span, Term("var", bit, (), span), parts[0])
            return judged(ops.any_of, _tally(throw, {(same, bit): 1}, term))
        if operation in (ops.highest, ops.lowest, ops.item_at, ops.largest_of, ops.smallest_of):
            keep = parts[1] if len(parts) > 1 else const(1, span)
            if is_known(keep) and (throw := self._throw_listed(inner)):
                few = _best(throw, keep, operation in (ops.highest, ops.largest_of), False, term)
                return term.with_parts((few, *parts[1:]))
        return None

    def _kept(self, kept: Term, summed: bool) -> Term | None:
        (roll, how, count), throw = kept.parts, self._throw_in(kept.parts[0])
        if throw is None:
            return None
        best = _best(throw, count, how.data[1] == "h", summed, roll)
        if how.data[0] == "k":
            return best
        if not summed or throw in self._repeated:
            return None
        return applied(ops.subtract, kept.span, _tally(throw, {NUMBERS: 1}, kept), best, is_whole=True)

    def _over_faces(self, items: Term, operation: Any) -> Term | None:
        """The sum or length of a list made from faces; for `any` and `all`, a count of the deciding ones."""
        if throw := self._throw_listed(items):
            return _tally(throw, {NUMBERS if operation is ops.sum_of else DICE: 1}, items)
        if items.kind != "each" or not (throw := self._throw_listed(items.parts[0])):
            return None
        bit, (_, test, _, item), span = items.data[0], items.parts, items.span
        if not all(is_known(part, bit) for part in items.parts[1:]):
            return None
        if operation is ops.length:
            item = const(1, span)
        elif operation is ops.all_of:
            item = applied(ops.invert, span, item)
        elif operation is ops.sum_of and not item.is_whole:
            return None
        return _tally(throw, {(Term("if", None, (test, item, const(0, span)), span), bit): 1}, items)


def best_listed(items: Term) -> Term | None:
    """The reading whose dice are exactly those in this list."""
    if items.applies(ops.highest, ops.lowest):
        few = items.parts[0]
        return few if few.kind == "best" and few.parts[1] is items.parts[1] else None
    return items if items.kind == "best" else None
