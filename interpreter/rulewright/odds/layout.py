"""Chooses the steps for a term, and the positions of its slots in a state."""

from collections.abc import Callable
from functools import reduce
from operator import not_, or_
from typing import Any

from rulewright.odds.formulas import Formulas
from rulewright.odds.steps import Branch, Combine, Compute, Draw, Fold, Loop, Step
from rulewright.odds.terms import Term, applied, const, next_state
from rulewright.program import operations as ops
from rulewright.program.nodes import Operation


def _merged(items: tuple[Any, ...], more: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(items + more))


def _largest(items: tuple[Any, ...], more: tuple[Any, ...]) -> tuple[Any, ...]:
    return max(items, more)


def _smallest(items: tuple[Any, ...], more: tuple[Any, ...]) -> tuple[Any, ...]:
    return min(items, more) if items and more else items or more


# For each operation on a list, a shorter or less varied list for which it gives the same.
SHORTENED: dict[Operation, Operation] = {
    ops.largest_of: _largest, ops.any_of: _largest, ops.smallest_of: _smallest, ops.all_of: _smallest,
    ops.rising: _merged, ops.highest: _merged, ops.lowest: _merged, ops.sum_of: _merged, ops.length: _merged,
}  # fmt: skip


def _throws_for_each(term: Term) -> bool:
    return term.kind == "each" and any(part.fresh for part in term.parts[1:])


def _is_folded(term: Term) -> bool:
    return term.kind == "each" and isinstance(term.data[-1], Fold)


def _is_quick(term: Term) -> bool:
    if term.kind == "slot" and (term.chance or term.safe):
        return True
    is_open_ended = term.kind in ("each", "slot") or term.applies(ops.numbers_from)
    if term.fresh or is_open_ended or (term.kind == "call" and not term.data.safe):
        return False
    return all(map(_is_quick, term.parts))


def _folded(term: Term) -> Term:
    """An operation on a list whose members throw dice, as an `each` that keeps no more than it needs."""
    each = term.parts[0]
    source, test, order, item = each.parts
    if each.data[1]:
        item = applied(ops.last, item.span, order, item, is_whole=item.is_whole)
    if term.data is ops.length:
        one = const(1, item.span)
        item = one if item.safe else applied(ops.last, item.span, item, one, is_whole=True)
    is_sum = term.data in (ops.length, ops.sum_of) and item.is_whole
    fold = Fold(0, ops.add, True) if is_sum else Fold((), SHORTENED[term.data])
    each = Term("each", (each.data[0], False, fold), (source, test, order, item), each.span, is_sum)
    return each if is_sum else term.with_parts((each, *term.parts[1:]))


class Layout(Formulas):
    def __init__(self, arguments: int) -> None:
        super().__init__(arguments)
        self.slots: list[Any] = [None]
        """The step that fills each position; None where a loop does."""
        self.quick: dict[int, Compute] = {}
        """By position, the slots that throw no dice of their own, and cost little to work out needlessly."""
        self._positions: dict[Term, int] = {}
        self._steps: dict[Term, Step] = {}
        self._passing = 0
        """The positions that hold something only while a loop is at one member."""

    @property
    def size(self) -> int:
        return len(self._steps) + len(self._written)

    def stands_apart(self, term: Term) -> bool:
        return super().stands_apart(term) or (term.fresh and self._maker(term) is not None)

    def position_of(self, term: Term) -> int:
        if term not in self._positions:
            reads, cost, is_slot = self.reads, self.cost, term.kind in ("slot", "lasting")
            is_quick = term.kind == "slot" and not term.lasts and _is_quick(term.parts[0])
            step = self.step(term.parts[0] if is_slot else term)
            if is_quick:
                quick = step if isinstance(step, Compute) else self.compute(term.parts[0])
                self.quick[len(self.slots)] = quick
            self.reads, self.cost = reads, cost
            self._passing |= 0 if is_slot else 1 << len(self.slots)
            self._positions[term] = len(self.slots)
            self.slots.append(step)
        return self._positions[term]

    def step(self, term: Term) -> Step:
        if term not in self._steps:
            self._steps[term] = (self._maker(term) or self.compute)(term)
        return self._steps[term]

    def _maker(self, term: Term) -> Callable[[Term], Step] | None:
        """None if a formula will do."""
        if term.kind == "draw":
            return self._draw
        if term.kind in ("if", "switch") and any(part.chance for part in term.parts[1:]):
            return self._branch
        if _throws_for_each(term) or _is_folded(term):
            return self._loop
        if term.kind == "apply" and term.fresh:
            if term.data in SHORTENED and _throws_for_each(term.parts[0]) and not _is_folded(term.parts[0]):
                return lambda term: self.step(_folded(term))
            is_pair = len(term.parts) == 2 and all(part.chance for part in term.parts)
            if is_pair and term.data is not next_state:
                return self._combine
        return None

    def compute(self, term: Term) -> Compute:
        self.reads = self.cost = 0
        is_slot = term.kind in ("slot", "lasting")
        formula = self.formula(term)
        copies = self._positions[term] if is_slot and term.chance else 0
        return Compute(term.span, self.reads, formula, 1 + self.cost // 4, copies)

    def _draw(self, term: Term) -> Step:
        arguments = self.step(applied(ops.gather, term.span, *term.parts))
        return Draw(term.span, arguments.reads, arguments, term.data)

    def _branch(self, term: Term) -> Step:
        test, *ways = steps = [self.step(part) for part in term.parts]
        way_for = not_ if term.kind == "if" else ops.row_finder(term.data)
        return Branch(term.span, reduce(or_, [step.reads for step in steps]), test, way_for, ways)

    def _combine(self, term: Term) -> Step:
        left, right = term.parts
        # The second is worked out state by state, so it should be the one that the states matter less to.
        swapped = bool(right.slots) and not left.slots
        first, second = [self.step(part) for part in ((right, left) if swapped else (left, right))]
        are_whole = left.is_whole and right.is_whole
        return Combine(term.span, first.reads | second.reads, term.data, first, second, swapped, are_whole)

    def _loop(self, term: Term) -> Step:
        bit, sorts, *folds = term.data
        source, test, order, item = term.parts
        if sorts:
            pairs = source, test, const(True, term.span), applied(ops.gather, item.span, order, item)
            return self.step(applied(ops.in_order, term.span, Term("each", (bit, False), pairs, term.span)))
        fold: Fold = folds[0] if folds else Fold((), ops.join)
        if not fold.are_whole:
            item = applied(ops.gather, item.span, item)
        if test.kind != "const" or not test.data:
            item = Term("if", None, (test, item, const(fold.start, term.span)), term.span)
        listed = self.step(source)
        variable = self.variables.setdefault(bit, len(self.slots))
        if variable == len(self.slots):
            self.slots += None, None
        body = self.step(item)
        outer, waiting = 0, body.reads
        while waiting:
            position = waiting.bit_length() - 1
            waiting ^= 1 << position
            if self._passing >> position & 1:
                waiting |= self.slots[position].reads
            elif position != variable:
                outer |= 1 << position
        return Loop(term.span, listed.reads | outer, listed, body, fold, variable, outer)
