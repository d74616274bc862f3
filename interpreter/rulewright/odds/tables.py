"""A term that is being solved, with a column in the place of each part that has been worked out."""

from collections.abc import Iterator, Mapping
from typing import Any

from rulewright.odds.columns import Column, Rows, Unsuited
from rulewright.odds.factors import Factor
from rulewright.odds.steps import drawn
from rulewright.odds.terms import Term, const, with_arguments
from rulewright.odds.work import Spread, Weights, Work

LAZY = ("if", "switch", "each")
"""Only their first part is sure to be worked out."""

_MOST_VALUES = 50_000
_MOST_UNROLLED = 8
_LONGEST_RULE = 60
_LEFT_OUT = object()


def _kept(*items: Any) -> tuple[Any, ...]:
    return tuple([item for item in items if item is not _LEFT_OUT])


def drawn_whole(work: Work, draw: Term, arguments: tuple[Any, ...]) -> Spread:
    """Endless tails are left to `steps`, which keeps them short, so that no answer depends on which was used."""
    spread = drawn(work, draw.data, arguments, draw.span)
    if work.cut or not spread.weights:
        raise Unsuited
    return spread


class Table:
    """A column stands in the term as a variable, so each part's `free` says which columns it reads.

    A roll takes one row from each factor. Its probability is `weight` times their weights, over `total`.
    """

    __slots__ = ("bits", "factors", "fixed", "root", "total", "weight")

    def __init__(self, root: Term, fixed: Rows, bits: Iterator[int]) -> None:
        self.root, self.bits = root, bits
        self.fixed = fixed
        """Works out what is the same in every row."""
        self.factors: list[Factor] = []
        self.weight = self.total = 1

    def copy(self) -> "Table":
        other = Table(self.root, self.fixed, self.bits)
        other.factors, other.weight, other.total = list(self.factors), self.weight, self.total
        return other

    def factor_for(self, free: int) -> Factor | None:
        """The one that has all these columns."""
        for factor in self.factors:
            if factor.bits & free:
                return None if free & ~factor.bits else factor
        return None

    def column(self, factor: Factor, values: Any, like: Term) -> Term:
        """What stands for a term with these values."""
        if type(values) is Column and values[0] == values[-1] and values.count(values[0]) == len(values):
            values = values[0]
        if type(values) is not Column:
            return Term("const", values, (), like.span, like.is_whole)
        bit = 1 << next(self.bits)
        factor.rows.held[bit] = values
        factor.bits |= bit
        return Term("var", bit, (), like.span, like.is_whole)

    def new_factor(self, weights: Weights, like: Term) -> Term:
        if len(weights) > _MOST_VALUES:
            raise Unsuited
        factor = Factor(
            Rows(self.fixed.work, self.fixed.arguments, {}, len(weights)), list(weights.values()), 0
        )
        self.factors.append(factor)
        return self.column(factor, Column(weights), like)

    def draw(self, term: Term) -> Term:
        """For one whose arguments are the same in every row."""
        arguments = tuple([self.fixed.value(part) for part in term.parts])
        weights, total = drawn_whole(self.fixed.work, term, arguments)
        self.total *= total
        return self.new_factor(weights, term)

    def _ready(self, term: Term, is_sure: bool) -> Term:
        """A column for it, if one factor decides it and it does no harm to work it out now."""
        if term.chance or not (term.free and term.parts and (is_sure or term.safe)):
            return term
        factor = self.factor_for(term.free)
        return self.column(factor, factor.rows.value(term), term) if factor else term

    def advance(self, changes: Mapping[Term, Term] | None = None) -> None:
        """Makes the changes, and then does all that needs no two factors to be joined, and no rows parted."""
        done: dict[Term, Term] = {}
        ready, fixed = self._ready, self.fixed

        def visit(term: Term, is_sure: bool) -> Term:
            if changes and term in changes:
                term = changes[term]
            if not (term.chance or (term.free and term.parts)):
                return term
            if term in done:
                return done[term]
            parts: list[Term] = []
            is_lazy = term.kind in LAZY
            for part in term.parts:
                is_open = part.chance or part.free
                parts.append(visit(part, is_sure and not (is_lazy and parts)) if is_open else part)
                if is_lazy and len(parts) == 1:
                    first = parts[0] = ready(parts[0], is_sure)
                    if (
                        first.is_settled
                        and (is_sure or first.safe)
                        and (chosen := _chosen(term, first, fixed))
                    ):
                        done[term] = visit(chosen, is_sure)
                        return done[term]
            made = term.with_parts(tuple(parts))
            if made.chance or (made.free and not self.factor_for(made.free)):
                for at, part in enumerate(parts):
                    if part.free and part.parts:
                        parts[at] = ready(part, is_sure and not (is_lazy and at))
                made = made.with_parts(tuple(parts))
                if made.kind == "call" and (body := _written_out(made)):
                    made = visit(body, is_sure)
                elif made.kind == "draw" and is_sure and all(part.is_settled for part in parts):
                    made = self.draw(made)
            if made.kind == "slot":
                made = ready(made, is_sure) if made.parts[0].parts or made.chance else made.parts[0]
            done[term] = made
            return made

        self.root = visit(self.root, True)
        self._merge()

    def bring_together(self, one: int, other: int) -> None:
        """Works out only where these two sets of columns meet, as that is what lets many rows merge."""
        done: dict[Term, Term] = {}

        def visit(term: Term, is_sure: bool) -> Term:
            if not (term.free & one and term.free & other):
                return term
            if term not in done:
                is_lazy = term.kind in LAZY
                parts = [visit(part, is_sure and not (is_lazy and at)) for at, part in enumerate(term.parts)]
                made = term.with_parts(tuple(parts))
                done[term] = self._ready(made, is_sure) if made.free & one and made.free & other else made
            return done[term]

        self.root = visit(self.root, True)
        self._merge()

    def _merge(self) -> None:
        live, factors = self.root.free, []
        for factor in self.factors:
            if not factor.bits & live:
                self.weight *= sum(factor.weights)
            else:
                factors.append(factor.merged(live) if factor.bits & ~live else factor)
        self.factors = factors


def _written_out(call: Term) -> Term | None:
    """What a rule makes of each argument alone can then be worked out before their factors are joined."""
    body: Term | None = getattr(call.data, "root", None)
    if (
        body is None
        or body.loops
        or any(part.parts for part in call.parts)
        or call.data.length > _LONGEST_RULE
    ):
        return None
    return with_arguments(body, call.parts)


def _chosen(term: Term, first: Term, fixed: Rows) -> Term | None:
    """What a lazy term comes to, given its first part: one branch, or a short list written out member by member."""
    if term.kind != "each":
        way: int = fixed.way_for(term, first)
        return term.parts[1 + way]
    (bit, sorts), (_, test, _, item), members = term.data, term.parts, fixed.value(first)
    if sorts or len(members) > _MOST_UNROLLED:
        return None
    if test.kind != "const" or not test.data:
        item = Term("if", None, (test, item, const(_LEFT_OUT, term.span)), term.span)

    def given(part: Term, member: Any) -> Term:
        if not part.free & bit:
            return part
        if part.kind == "var":
            return Term("const", member, (), part.span, part.is_whole)
        return part.with_parts(tuple([given(inner, member) for inner in part.parts]))

    return Term("apply", _kept, tuple([given(item, member) for member in members]), term.span)
