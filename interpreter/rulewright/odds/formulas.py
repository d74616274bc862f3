"""Makes functions of the terms that throw no dice of their own.

Each takes a frame: a list that starts with one state, and ends with what is the same for every state. From its
end, that is the `Work`, the arguments, and then loop variables and slots without chance.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.terms import Term
from rulewright.odds.work import Work
from rulewright.program import operations as ops
from rulewright.program.nodes import Interval
from rulewright.roll.expressions import sorted_items
from rulewright.roll.trace import UNSET

Frame = list[Any]
Formula = Callable[[Frame], Any]

_PLACED_AT_THE_CALLER = ("no-row", "out-of-bounds")


class Need(Exception):
    """A formula has come to a slot with chance that this state lacks. Its argument is the slot's position."""


class Formulas:
    def __init__(self, arguments: int) -> None:
        self._end = 1 + arguments
        self._arguments = arguments
        self._made: dict[Term, tuple[Formula, int, int]] = {}
        self.variables: dict[int, int] = {}
        """Positions in the frame, by bit."""
        self.reads = 0
        """A bit for each position in the state that the formulas made since it was cleared may read."""
        self.cost = 0
        """Likewise, the operations that they may take."""

    def blanks(self) -> Frame:
        """What a new frame has between the state and the arguments."""
        return [UNSET] * (self._end - 1 - self._arguments)

    def position_of(self, term: Term) -> int:
        """Where a state keeps a term with chance."""
        raise AssertionError("only a state can hold chance")

    def stands_apart(self, term: Term) -> bool:
        """Whether a term is kept in the state, instead of being worked out by the formula around it."""
        return term.chance and term.kind in ("slot", "lasting")

    def __call__(self, term: Term) -> Formula:
        if term not in self._made:
            reads, cost = self.reads, self.cost
            self.reads, self.cost = 0, 1
            formula = self._kept(term) if self.stands_apart(term) else self.inline(term)
            self._made[term] = formula, self.reads, 1 if term.kind == "slot" else self.cost
            self.reads, self.cost = reads, cost
        formula, reads, cost = self._made[term]
        self.reads |= reads
        self.cost += cost
        return formula

    def inline(self, term: Term) -> Formula:
        kind, data = term.kind, term.data
        if kind == "const":
            return lambda frame: data
        if kind == "param":
            return itemgetter(-2 - data)
        if kind == "apply":
            return self._apply(term)
        if kind == "var":
            position = self.variables[data]
            self.reads |= 1 << position if position > 0 else 0
            return itemgetter(position)
        if kind == "peek":
            position = self.position_of(term.parts[0])
            self.reads |= 1 << position
            return itemgetter(position)
        if kind == "if":
            test, then, otherwise = map(self, term.parts)
            return lambda frame: then(frame) if test(frame) else otherwise(frame)
        if kind == "slot":
            return self._slot(term)
        if kind == "call":
            return self._call(term)
        if kind == "each":
            return self._each(term)
        key, *rows = map(self, term.parts)
        find = row_finder(data)
        self.cost = 8
        return lambda frame: rows[find(key(frame))](frame)

    def _spare_position(self) -> int:
        self._end += 1
        return -self._end

    def _kept(self, term: Term) -> Formula:
        position = self.position_of(term)
        self.reads |= 1 << position

        def kept(frame: Frame) -> Any:
            value = frame[position]
            if value is UNSET:
                raise Need(position)
            return value

        return kept

    def _slot(self, term: Term) -> Formula:
        position, body = self._spare_position(), self(term.parts[0])

        def once(frame: Frame) -> Any:
            value = frame[position]
            if value is UNSET:
                value = frame[position] = body(frame)
            return value

        return once

    def _apply(self, term: Term) -> Formula:
        operation, span = term.data, term.span
        parts = list(map(self, term.parts))
        if operation is ops.gather:
            return gathered(parts)
        if operation in ops.METERED:
            parts.insert(0, itemgetter(-1))
            self.cost += 3
        elif len(parts) == 2 and term.parts[1].kind == "const" and term.safe:
            left, fixed = parts[0], term.parts[1].data
            return lambda frame: operation(left(frame), fixed)
        elif len(parts) == 2 and operation in _NEVER_FAIL:
            left, right = parts
            return lambda frame: operation(left(frame), right(frame))
        arguments = gathered(parts)

        def apply(frame: Frame) -> Any:
            try:
                return operation(*arguments(frame))
            except Fault as fault:
                raise fault.at(span) from None

        return apply

    def _call(self, term: Term) -> Formula:
        callee, span = term.data, term.span
        arguments = gathered(list(map(self, term.parts)))

        def call(frame: Frame) -> Any:
            values = arguments(frame)
            try:
                return callee.value(frame[-1], values)
            except Fault as fault:
                if fault.code in _PLACED_AT_THE_CALLER:
                    fault.span = span
                raise

        return call

    def _each(self, term: Term) -> Formula:
        bit, sorts = term.data
        source = self(term.parts[0])
        position = self.variables.setdefault(bit, self._spare_position())
        test, order, item = map(self, term.parts[1:])
        cost = 1 + self.cost // 2

        def each(frame: Frame) -> Any:
            members = source(frame)
            frame[-1].spend(len(members) * cost)
            items = []
            for frame[position] in members:
                if test(frame):
                    items.append((order(frame), item(frame)) if sorts else item(frame))
            return sorted_items(items) if sorts else tuple(items)

        return each


_NEVER_FAIL = {
    ops.add, ops.subtract, ops.equal, ops.unequal, ops.less, ops.at_most, ops.more, ops.at_least,
    ops.smaller, ops.larger, ops.field, ops.add_pools, ops.dice_pool,
}  # fmt: skip


def gathered(parts: Sequence[Formula]) -> Formula:
    # The short ones are spelt out, which halves the time of the innermost loops.
    if len(parts) == 1:
        (a,) = parts
        return lambda frame: (a(frame),)
    if len(parts) == 2:
        a, b = parts
        return lambda frame: (a(frame), b(frame))
    if len(parts) == 3:
        a, b, c = parts
        return lambda frame: (a(frame), b(frame), c(frame))
    if len(parts) == 4:
        a, b, c, d = parts
        return lambda frame: (a(frame), b(frame), c(frame), d(frame))
    return lambda frame: tuple([part(frame) for part in parts])


def row_finder(rows: Sequence[Interval]) -> Callable[[Any], int]:
    """Gives the position of the row that holds a key; one past the last if none does."""
    lows = [(row.low, row.low_open) for row in rows[1:]]

    def find(key: Any) -> int:
        at = bisect_right(lows, (key, False))
        return at if rows and rows[at].holds(key) else len(rows)

    return find


class Function:
    """A term without chance, as a function of its parameters."""

    def __init__(self, term: Term, arguments: int, variable: int = 0) -> None:
        """With the bit of a `variable`, the last argument is its value."""
        formulas = Formulas(arguments)
        formulas.variables[variable] = -1 - arguments
        self._formula = formulas(term)
        self._blanks = formulas.blanks()
        self._cost = 2 + formulas.cost // 2

    def __call__(self, work: Work, arguments: Sequence[Any]) -> Any:
        work.spend(self._cost)
        return self._formula([*self._blanks, *arguments[::-1], work])
