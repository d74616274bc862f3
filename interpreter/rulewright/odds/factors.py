"""Weighted rows whose columns depend on one another, and on those of no other factor."""

from collections.abc import Sequence
from itertools import chain, compress, repeat
from math import lcm
from operator import mul
from typing import Any

from rulewright.odds.columns import MOST_ROWS, Column, Rows, Unsuited
from rulewright.odds.costs import weight_cost
from rulewright.odds.states import added_by_value
from rulewright.odds.work import Spread


class Factor:
    __slots__ = ("bits", "rows", "weights")

    def __init__(self, rows: Rows, weights: list[int], bits: int) -> None:
        self.rows, self.weights = rows, weights
        self.bits = bits
        """Those of its columns."""

    def merged(self, live: int) -> "Factor":
        """With just these columns, and one row for all that agree in them."""
        rows = self.rows
        bits = [bit for bit in rows.held if type(bit) is int and bit & live]
        rows.work.spend(rows.size * (1 + len(bits) // 2))
        if len(bits) > 1:
            found = added_by_value(zip(*map(rows.held.__getitem__, bits), strict=True), self.weights)
            held = dict(zip(bits, map(Column, zip(*found, strict=True)), strict=True))
        else:
            found = added_by_value(rows.held[bits[0]], self.weights)
            held = {bits[0]: Column(found)}
        return Factor(
            Rows(rows.work, rows.arguments, held, len(found)), list(found.values()), self.bits & live
        )

    def where(self, wanted: Sequence[bool]) -> "Factor":
        return Factor(self.rows.where(wanted), list(compress(self.weights, wanted)), self.bits)

    def times(self, other: "Factor") -> "Factor":
        """Each of its rows with each of the other's. It is quickest if the other has fewer."""
        size, count = self.rows.size, other.rows.size
        if size * count > MOST_ROWS:
            raise Unsuited
        self.rows.work.spend(
            size * count * weight_cost(self.weights[0].bit_length(), other.weights[0].bit_length())
        )
        rows = self.rows.changed(lambda column: column * count, size * count)
        spread_out = other.rows.changed(
            lambda column: chain.from_iterable(map(repeat, column, repeat(size))), 0
        )
        rows.held |= spread_out.held
        weights = [one * more for more in other.weights for one in self.weights]
        return Factor(rows, weights, self.bits | other.bits)

    def with_draws(self, spreads: Sequence[Spread]) -> tuple["Factor", Column, int]:
        """Each row with each value of its own spread. Also those values, and how much finer the weights now are."""
        rows = self.rows.repeated([len(found) for found, _ in spreads])
        common = lcm(*{total for _, total in spreads})
        rows.work.spend(rows.size * weight_cost(self.weights[0].bit_length(), common.bit_length()))
        weights: list[int] = []
        values: Any = Column()
        for weight, (found, total) in zip(self.weights, spreads, strict=True):
            values += found
            weights += map(mul, found.values(), repeat(weight * (common // total)))
        return Factor(rows, weights, self.bits), values, common
