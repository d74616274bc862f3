"""Solves a small term as a table, with weighted rows for the ways that the dice have fallen so far.

Each draw starts a factor of its own, and factors are joined only when a part of the term reads several. What can
be worked out becomes a column, and rows merge where they agree in every column that is still read. Nothing is
compiled, which for most terms would take longer than solving them. What grows large, or fails, is left to `steps`.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import count, islice, product
from math import gcd, prod
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.columns import MOST_ROWS, Column, Rows, Unsuited, down
from rulewright.odds.factors import Factor
from rulewright.odds.pairs import QUICK, paired
from rulewright.odds.patterns import seen_through
from rulewright.odds.states import Mixture, added_by_value
from rulewright.odds.steps import drawn
from rulewright.odds.tables import LAZY, Table, drawn_whole
from rulewright.odds.terms import Term, applied, chances_within, const, surely_within, with_arguments, within
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program import operations as ops

_MOST_STEPS = 64
_MANY_ROWS = 100
_FEW_DRAWS, _FEW_ROWS, _FEW_FACES = 3, 130, 40
_WORK_A_STEP = 100


class Tabulator:
    def __init__(self, root: Term, arguments: int) -> None:
        self._root, self._arguments, self._is_suited = root, arguments, True
        self._first_bit = 0
        """For columns, above those of the term's own variables."""
        draws: list[Term] = []
        self._draws = draws
        for term in within(root) if root.loops else chances_within(root):
            if term.kind == "draw":
                draws.append(term)
            elif term.kind == "each":
                self._first_bit = max(self._first_bit, term.data[0].bit_length())
                self._is_suited &= not any(part.fresh for part in term.parts[1:])
            elif term.kind in ("lasting", "peek"):
                self._is_suited = False
        self._are_few = (
            1 < len(draws) <= _FEW_DRAWS
            and not root.loops
            and all(part.safe and part.is_settled for draw in draws for part in draw.parts)
        )
        self.only_draw = (
            draws[0] if len(draws) == 1 and (draws[0] is root or draws[0] in self._sure) else None
        )
        """Where there is just one, which every roll makes."""

    def solve_each(self, work: Work, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Weights, int]] | None:
        """None from the first time on that it is not suited."""
        before = work.fault, work.cut
        try:
            if self._is_suited:
                if len(calls) == 1:
                    return [self._alone(work, calls[0])]
                return (
                    self._each_drawing(work, self.only_draw, calls)
                    if self.only_draw
                    else self._together(work, calls)
                )
        except (Fault, Unsuited):
            work.fault, work.cut = before
            self._is_suited = False
        return None

    def _alone(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        fixed, draw = Rows(work, arguments, {}, 1), self.only_draw
        if draw is None:
            return self._at_once(fixed) or _solved(Table(self._root, fixed, count(self._first_bit)))
        weights, total = spread = drawn(
            work, draw.data, tuple([fixed.value(part) for part in draw.parts]), draw.span
        )
        if draw is seen_through(self._root) or not weights:
            return spread
        if len(weights) > MOST_ROWS:
            raise Unsuited
        work.spend(_WORK_A_STEP + len(weights))
        values = Rows(work, arguments, {draw: Column(weights)}, len(weights)).column(self._root)
        return Spread(added_by_value(values, weights.values()), total)

    @cached_property
    def _sure(self) -> list[Term]:
        return surely_within(self._root)

    def _at_once(self, fixed: Rows) -> Spread | None:
        """A few small draws are quicker to join at the start than to keep apart."""
        if not self._are_few:
            return None
        work, calls = fixed.work, [tuple([fixed.value(part) for part in draw.parts]) for draw in self._draws]
        if not all(
            _is_slight(draw, call) or draw in self._sure
            for draw, call in zip(self._draws, calls, strict=True)
        ):
            return None
        spreads = [drawn_whole(work, draw, call) for draw, call in zip(self._draws, calls, strict=True)]
        if work.fault or (size := prod([len(weights) for weights, _ in spreads])) > _FEW_ROWS:
            return None
        work.spend(_WORK_A_STEP + 2 * size)
        columns = zip(*product(*[weights for weights, _ in spreads]), strict=True)
        rows = Rows(work, fixed.arguments, dict(zip(self._draws, map(Column, columns), strict=True)), size)
        ways = map(prod, product(*[weights.values() for weights, _ in spreads]))
        return Spread(added_by_value(rows.column(self._root), ways), prod([total for _, total in spreads]))

    def _each_drawing(
        self, work: Work, draw: Term, calls: Sequence[tuple[Any, ...]]
    ) -> list[tuple[Weights, int]]:
        rows = Rows(work, list(map(Column, zip(*calls, strict=True))), {}, len(calls))
        keys = list(zip(*map(rows.column, draw.parts), strict=True)) or [()] * len(calls)
        known = {key: drawn(work, draw.data, key, draw.span) for key in dict.fromkeys(keys)}
        spreads = list(map(known.__getitem__, keys))
        rows = rows.repeated([len(weights) for weights, _ in spreads])
        if not rows.size:
            raise Unsuited
        work.spend(_WORK_A_STEP + 2 * rows.size)
        rows.held[draw] = Column([value for weights, _ in spreads for value in weights])
        values = iter(rows.column(self._root))
        return [
            (added_by_value(islice(values, len(weights)), weights.values()), total)
            for weights, total in spreads
        ]

    @cached_property
    def _numbered(self) -> Term:
        """With a column for each parameter, and beside its value the number of the call."""
        span, bits = self._root.span, [1 << self._first_bit + at for at in range(self._arguments + 1)]
        whole = {term.data for term in within(self._root) if term.kind == "param" and term.is_whole}
        number, *columns = [Term("var", bit, (), span, at in whole) for at, bit in enumerate(bits, -1)]
        return applied(ops.gather, span, number, with_arguments(self._root, columns))

    def _together(self, work: Work, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Weights, int]]:
        columns = [range(len(calls)), *zip(*calls, strict=True)]
        held = {1 << self._first_bit + at: Column(column) for at, column in enumerate(columns)}
        table = Table(self._numbered, Rows(work, (), {}, 1), count(self._first_bit + len(held)))
        table.factors.append(Factor(Rows(work, (), held, len(calls)), [1] * len(calls), sum(held)))
        weights, total = _solved(table)
        rows: list[Weights] = [{} for _ in calls]
        for (at, value), weight in weights.items():
            rows[at][value] = weight
        if (common := gcd(total, *weights.values())) > 1:
            rows = [{value: weight // common for value, weight in row.items()} for row in rows]
        return [(row, total // common) for row in rows]


def _is_slight(draw: Term, arguments: tuple[Any, ...]) -> bool:
    """Whether it only reads a few small dice, so that no harm is done if no roll needs it."""
    if not hasattr(draw.data, "reads_a_pool"):
        return False
    dice = arguments[0].dice
    return sum([_FEW_FACES if die.explodes else len(die.faces) * abs(n) for die, n in dice]) < _FEW_FACES


def _solved(table: Table) -> Spread:
    work = table.fixed.work
    ends, waiting = Mixture(work), [table]
    table.advance()
    for _ in range(_MOST_STEPS):
        work.spend(_WORK_A_STEP)
        table = waiting.pop()
        if _is_open(table, table.root):
            waiting += _step(table, _next(table))
            continue
        if table.factors:
            (factor,) = table.factors
            weights = added_by_value(factor.rows.column(table.root), factor.weights)
        else:
            weights = {table.fixed.value(table.root): 1}
        work.hold(len(weights), table.total.bit_length())
        ends.add((), weights, table.weight, table.total)
        if not waiting:
            found, total = ends.table()
            return Spread(found[()], total)
    raise Unsuited


def _is_open(table: Table, term: Term) -> bool:
    return term.chance or bool(term.free and not table.factor_for(term.free))


def _next(table: Table) -> Term:
    """The first part that a roll would come to, of those that no one factor decides."""
    term = table.root
    while True:
        for part in term.parts[:1] if term.kind in LAZY else term.parts:
            if _is_open(table, part):
                term = part
                break
        else:
            return term


def _step(table: Table, term: Term) -> list[Table]:
    factors = [factor for factor in table.factors if factor.bits & term.free]
    size = prod([factor.rows.size for factor in factors])
    if term.kind in ("if", "switch") and (term.chance or size > MOST_ROWS // 8):
        return _split(table, term)
    if term.kind == "draw":
        new = _draw_for_each(table, term, _joined(table, factors)) if factors else table.draw(term)
        table.advance({term: new})
    elif term.chance:
        raise Unsuited
    elif size > _MANY_ROWS and (changes := _paired(table, term)):
        table.advance(changes)
    else:
        one, other = factors[0].bits, sum([factor.bits for factor in factors[1:]])
        _joined(table, factors)
        if size > _MANY_ROWS:
            table.bring_together(one, other)
        table.advance()
    return [table]


def _joined(table: Table, factors: list[Factor]) -> Factor:
    joined = reduce(Factor.times, sorted(factors, key=lambda factor: -factor.rows.size))
    table.factors = [factor for factor in table.factors if factor not in factors] + [joined]
    return joined


def _draw_for_each(table: Table, draw: Term, factor: Factor) -> Term:
    arguments = [factor.rows.column(part) if part.free else table.fixed.value(part) for part in draw.parts]
    known: dict[tuple[Any, ...], Spread] = {}
    spreads, size = [], 0
    for key in zip(*map(down, arguments)):  # noqa: B905
        spreads.append(known.get(key) or known.setdefault(key, drawn_whole(table.fixed.work, draw, key)))
        size += len(spreads[-1].weights)
        if size > MOST_ROWS:
            raise Unsuited
    table.factors[-1], values, finer = factor.with_draws(spreads)
    table.total *= finer
    return table.column(table.factors[-1], values, draw)


def _paired(table: Table, term: Term) -> dict[Term, Term]:
    """Where two columns are alone in their factors, and are read just once or only for their difference."""
    if not (term.applies(*QUICK) and len(term.parts) == 2 and all(part.kind == "var" for part in term.parts)):
        return {}
    sides = [factor for part in term.parts for factor in table.factors if factor.bits == part.free]
    reading = within(table.root, parts_of=lambda one: one.parts if one.free & term.free else ())
    readers = [one for one in reading if term.parts[0] in one.parts or term.parts[1] in one.parts]
    are_whole, operation = all(part.is_whole for part in term.parts), term.data
    if len(readers) > 1:
        operation = ops.subtract
        if not (
            are_whole
            and all(
                one.applies(operation, *ops.COMPARISONS) and {*one.parts} == {*term.parts} for one in readers
            )
        ):
            return {}
    if len(sides) < 2:
        return {}
    table.factors = [factor for factor in table.factors if factor not in sides]
    left, right = [added_by_value(side.rows.held[side.bits], side.weights) for side in sides]
    table.fixed.work.at = term.span
    found = paired(table.fixed.work, operation, left, right, are_whole)
    if len(readers) == 1:
        return {term: table.new_factor(found, term)}
    parts = table.new_factor(found, term.parts[0]), const(0, term.span)
    return {one: one.with_parts(parts if one.parts == term.parts else parts[::-1]) for one in readers}


def _split(table: Table, branching: Term) -> list[Table]:
    factor = table.factor_for(branching.parts[0].free)
    ways = (factor.rows if factor else table.fixed).way_for(branching, branching.parts[0])
    if factor is None or type(ways) is not Column:
        table.advance({branching: branching.parts[1 + ways]})
        return [table]
    tables = []
    for way in dict.fromkeys(ways):
        tables.append(one := table.copy())
        one.factors[one.factors.index(factor)] = factor.where(list(map(way.__eq__, ways)))
        one.advance({branching: branching.parts[1 + way]})
    return tables[::-1]
