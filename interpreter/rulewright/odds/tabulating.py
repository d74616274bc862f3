"""Solves a small term as a table, with weighted rows for the ways that the dice have fallen so far.

Each draw starts a factor of its own, and factors are joined only when a part of the term reads several. What can
be worked out becomes a column, and rows merge where they agree in every column that is still read. Nothing is
compiled, which for most terms would take longer than solving them. What grows large, or fails, is left to `steps`.
"""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import count
from math import gcd, prod
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.columns import MOST_ROWS, Column, Rows, Unsuited, down
from rulewright.odds.factors import Factor
from rulewright.odds.pairs import QUICK, paired
from rulewright.odds.states import Mixture, added_by_value
from rulewright.odds.tables import LAZY, Table, drawn_whole
from rulewright.odds.terms import Term, applied, within
from rulewright.odds.work import Spread, Weights, Work
from rulewright.program import operations as ops

_MOST_STEPS = 64
_MANY_ROWS = 100
_WORK_A_STEP = 100


class Tabulator:
    def __init__(self, root: Term) -> None:
        self._root = root
        loops = [term for term in within(root) if term.kind == "each"] if root.loops else []
        self._first_bit = max([term.data[0].bit_length() for term in loops], default=0)
        """For columns, above those of the term's own variables."""
        self.is_suited = not any(part.fresh for term in loops for part in term.parts[1:])
        if root.lasts and any(term.kind in ("lasting", "peek") for term in within(root)):
            self.is_suited = False

    def solve_each(self, work: Work, calls: Sequence[tuple[Any, ...]]) -> list[tuple[Weights, int]] | None:
        """None from the first time on that it is not suited."""
        before = work.fault, work.cut
        try:
            if self.is_suited and len(calls) > 1:
                return self._together(work, calls)
            if self.is_suited:
                return [_solved(Table(self._root, Rows(work, calls[0], {}, 1), count(self._first_bit)))]
        except (Fault, Unsuited):
            work.fault, work.cut = before
            self.is_suited = False
        return None

    @cached_property
    def _numbered(self) -> Term:
        """With a column for each parameter, and beside its value the number of the call."""
        done: dict[Term, Term] = {}

        def visit(term: Term) -> Term:
            if term.kind == "param":
                return Term("var", 2 << self._first_bit + term.data, (), term.span, term.is_whole)
            if term.varies and term not in done:
                done[term] = term.rebuilt(visit)
            return done.get(term, term)

        span = self._root.span
        return applied(ops.gather, span, Term("var", 1 << self._first_bit, (), span), visit(self._root))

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
        table.advance(
            term, _draw_for_each(table, term, _joined(table, factors)) if factors else table.draw(term)
        )
    elif term.chance:
        raise Unsuited
    elif size > _MANY_ROWS and _is_simple_pair(table, term):
        table.advance(term, _pair(table, term))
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


def _is_simple_pair(table: Table, term: Term) -> bool:
    """Whether it takes two columns that are alone in their factors, and that nothing else reads."""
    if not (term.applies(*QUICK) and len(term.parts) == 2 and all(part.kind == "var" for part in term.parts)):
        return False
    if sum([factor.bits for factor in table.factors if factor.bits & term.free]) != term.free:
        return False
    others = within(
        table.root, parts_of=lambda one: one.parts if one.free & term.free and one is not term else ()
    )
    return not any(one.kind == "var" and one.data & term.free for one in others)


def _pair(table: Table, term: Term) -> Term:
    sides = []
    for part in term.parts:
        factor = next(factor for factor in table.factors if factor.bits == part.free)
        sides.append(added_by_value(factor.rows.held[part.data], factor.weights))
        table.factors.remove(factor)
    table.fixed.work.at = term.span
    are_whole = all(part.is_whole for part in term.parts)
    return table.new_factor(paired(table.fixed.work, term.data, sides[0], sides[1], are_whole), term)


def _split(table: Table, branching: Term) -> list[Table]:
    factor = table.factor_for(branching.parts[0].free)
    ways = (factor.rows if factor else table.fixed).way_for(branching, branching.parts[0])
    if factor is None or type(ways) is not Column:
        table.advance(branching, branching.parts[1 + ways])
        return [table]
    tables = []
    for way in dict.fromkeys(ways):
        tables.append(one := table.copy())
        one.factors[one.factors.index(factor)] = factor.where(list(map(way.__eq__, ways)))
        one.advance(branching, branching.parts[1 + way])
    return tables[::-1]
