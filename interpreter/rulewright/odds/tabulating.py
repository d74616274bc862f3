"""Solves a small term as a table, with a weighted row for each way that the dice have fallen so far.

Each draw multiplies the rows. What can then be worked out becomes a column, the term is rewritten to read that,
and rows merge where they agree in every column that it still reads. Nothing is planned or compiled, which for
most terms would take longer than solving them. Whatever grows large, or fails, is left to `steps`.
"""

from collections.abc import Sequence
from itertools import chain, compress, repeat
from math import lcm
from operator import mul
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.columns import MOST_ROWS, Column, Rows, Unsuited, down
from rulewright.odds.costs import weight_cost
from rulewright.odds.pairs import QUICK, paired
from rulewright.odds.states import Mixture, added_by_value
from rulewright.odds.steps import drawn
from rulewright.odds.terms import Term, within
from rulewright.odds.work import Spread, Work

_MOST_STEPS = 64
_MANY_ROWS = 100
_WORK_A_STEP = 60


def first_free_bit(root: Term) -> int | None:
    """For columns, above those of the term's own variables. None if it cannot be solved as a table."""
    used = 0
    for term in within(root) if root.loops else ():
        if term.kind == "each":
            if any(part.fresh for part in term.parts[1:]):
                return None
            used |= term.data[0]
    return None if root.lasts else 1 << used.bit_length()


def tabulated(work: Work, root: Term, arguments: Sequence[Any], first_bit: int) -> Spread | None:
    before = work.fault, work.cut
    try:
        return _Solver(work, first_bit).solve(root, arguments)
    except (Fault, Unsuited):
        work.fault, work.cut = before
        return None


class _Table:
    __slots__ = ("bit", "first_bit", "root", "rows", "total", "weights")

    def __init__(self, root: Term, rows: Rows, weights: list[int], total: int, bits: tuple[int, int]) -> None:
        self.root, self.rows, self.weights, self.total = root, rows, weights, total
        self.first_bit, self.bit = bits

    def held(self, term: Term, value: Any) -> Term:
        """What stands for a term from now on."""
        if type(value) is not Column:
            return Term("const", value, (), term.span, term.is_whole)
        self.bit <<= 1
        self.rows.held[self.bit] = value
        return Term("var", self.bit, (), term.span, term.is_whole)

    def rewrite(self, old: Term, new: Term) -> None:
        """Where rows are many, columns are first brought together, as that is what lets rows merge."""
        if self.rows.size > _MANY_ROWS and len(self.rows.held) > 1:
            self._work_out(old, new, only_joins=True)
            if not self.root.chance:
                return
        self._work_out(old, new, only_joins=False)

    def _work_out(self, old: Term, new: Term, *, only_joins: bool) -> None:
        done: dict[Term, Term] = {}
        own_variables, value = self.first_bit - 1, self.rows.value

        def ready(term: Term, is_sure: bool) -> Term:
            if term.chance or not term.free or term.free & own_variables or term.kind == "var":
                return term
            return self.held(term, value(term)) if is_sure or term.safe else term

        def visit(term: Term, is_sure: bool) -> Term:
            if term is old:
                term = new
            if not (term.chance or term.free) or not term.parts:
                return term
            if term not in done:
                is_lazy = term.kind in ("if", "switch", "each")
                parts = []
                for part in term.parts:
                    parts.append(visit(part, is_sure and not (is_lazy and parts)))
                made = term.with_parts(tuple(parts))
                if only_joins:
                    made = ready(made, is_sure) if made.free & (made.free - 1) else made
                elif made.chance:
                    for at, part in enumerate(parts):
                        parts[at] = ready(part, is_sure and not (is_lazy and at))
                    made = made.with_parts(tuple(parts))
                elif made.kind == "slot":
                    made = ready(made, is_sure)
                done[term] = made
            return done[term]

        self.root = visit(self.root, True)
        if self.root.chance or only_joins:
            self._merge()

    def _merge(self) -> None:
        rows, free = self.rows, self.root.free
        live = [bit for bit in rows.held if type(bit) is int and bit & free]
        rows.work.spend(rows.size * (1 + len(live) // 2))
        if len(live) > 1:
            found = added_by_value(list(zip(*map(rows.held.__getitem__, live), strict=True)), self.weights)
            columns = list(map(Column, zip(*found, strict=True)))
        else:
            found = added_by_value(rows.held[live[0]], self.weights) if live else {(): sum(self.weights)}
            columns = [Column(found)]
        self.rows = Rows(rows.work, rows.arguments, dict(zip(live, columns, strict=False)), len(found))
        self.weights = list(found.values())


class _Solver:
    def __init__(self, work: Work, first_bit: int) -> None:
        self._work, self._first_bit = work, first_bit
        self._has_guessed = False
        """Whether dice were thrown that no roll may need."""

    def solve(self, root: Term, arguments: Sequence[Any]) -> Spread:
        work, ends = self._work, Mixture(self._work)
        waiting = [_Table(root, Rows(work, arguments, {}, 1), [1], 1, (self._first_bit, self._first_bit))]
        for _ in range(_MOST_STEPS):
            work.spend(_WORK_A_STEP)
            table = waiting.pop()
            if not table.root.chance:
                weights = added_by_value(table.rows.column(table.root), table.weights)
                work.spend(table.rows.size)
                work.hold(len(weights), table.total.bit_length())
                ends.add((), weights, 1, table.total)
            else:
                term, outer = self._next(table)
                waiting += self._drawn(table, term, outer) if term.kind == "draw" else _split(table, term)
            if self._has_guessed and (work.fault or work.cut):
                break
            if not waiting:
                found, total = ends.table()
                return Spread(found.get((), {}), total)
        raise Unsuited

    def _next(self, table: _Table) -> tuple[Term, Term]:
        """The draw or the branching that a roll would come to next, and the term around it."""
        term = outer = table.root
        while True:
            if term.kind in ("if", "switch") and not term.parts[0].chance:
                return term, outer
            if term.kind == "each" and not term.parts[0].chance:
                if term.parts[0].free & (self._first_bit - 1) or not any(table.rows.column(term.parts[0])):
                    raise Unsuited
                self._has_guessed = True
                term = next(part for part in within(term) if part.kind == "slot" and part.chance)
            for part in term.parts:
                if part.chance:
                    term, outer = part, term
                    break
            else:
                return term, outer

    def _drawn(self, table: _Table, draw: Term, outer: Term) -> list[_Table]:
        work, rows = self._work, table.rows
        arguments = [rows.value(part) for part in draw.parts]
        if Column in map(type, arguments):
            keys = list(zip(*map(down, arguments)))  # noqa: B905
            values, total = self._for_each_row(table, draw, keys)
        else:
            found, total = drawn(work, draw.data, tuple(arguments), draw.span)
            size = rows.size * len(found)
            if size > _MANY_ROWS and _is_simple_pair(table.root, draw, outer):
                other = dict(zip(rows.held[table.root.free], table.weights, strict=True))
                pair = (found, other) if outer.parts[0] is draw else (other, found)
                found = paired(work, outer.data, *pair, all(part.is_whole for part in outer.parts))
                draw, rows, table.weights = outer, Rows(work, rows.arguments, {}, 1), [1]
            elif size > MOST_ROWS:
                raise Unsuited
            table.rows = rows.changed(lambda column: column * len(found), rows.size * len(found))
            if table.weights == [1]:
                values, table.weights = Column(found), list(found.values())
            else:
                values = Column(chain.from_iterable(map(repeat, found, repeat(rows.size))))
                table.weights = [one * other for one in found.values() for other in table.weights]
        if not values:
            return []
        work.spend(len(values) * weight_cost(table.total.bit_length(), total.bit_length()))
        table.total *= total
        table.rewrite(draw, table.held(draw, values))
        return [table]

    def _for_each_row(self, table: _Table, draw: Term, keys: list[tuple[Any, ...]]) -> tuple[Column, int]:
        known: dict[tuple[Any, ...], Spread] = {}
        spreads, size = [], 0
        for key in keys:
            spread = known.get(key) or known.setdefault(key, drawn(self._work, draw.data, key, draw.span))
            spreads.append(spread)
            if (size := size + len(spread.weights)) > MOST_ROWS:
                raise Unsuited
        common = lcm(*[spread.total for spread in known.values()])
        weights: list[int] = []
        values = Column()
        for weight, (found, total) in zip(table.weights, spreads, strict=True):
            values += found
            weights += map(mul, found.values(), repeat(weight * (common // total)))
        table.rows, table.weights = table.rows.repeated([len(found) for found, _ in spreads]), weights
        return values, common


def _is_simple_pair(root: Term, draw: Term, outer: Term) -> bool:
    """Whether the draw meets the only column there is, which nothing else reads."""
    if not (outer.applies(*QUICK) and len(outer.parts) == 2):
        return False
    other = outer.parts[outer.parts[0] is draw]
    if other.kind != "var" or other.free != root.free:
        return False
    return sum([term.parts.count(other) for term in within(root)]) == 1


def _split(table: _Table, branching: Term) -> list[_Table]:
    ways = table.rows.ways_taken(branching)
    if type(ways) is not Column:
        table.rewrite(branching, branching.parts[1 + ways])
        return [table]
    tables = []
    for way in dict.fromkeys(ways):
        wanted = list(map(way.__eq__, ways))
        rows, weights = table.rows.where(wanted), list(compress(table.weights, wanted))
        tables.append(_Table(table.root, rows, weights, table.total, (table.first_bit, table.bit)))
        tables[-1].rewrite(branching, branching.parts[1 + way])
    return tables[::-1]
