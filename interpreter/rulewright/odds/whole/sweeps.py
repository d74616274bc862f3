"""Gives the unknowns their values in one order, merging the ways that leave the same formula and the same dice."""

from collections.abc import Iterator, Sequence
from math import comb, prod
from typing import Any

from rulewright.odds.costs import heft, weight_cost
from rulewright.odds.whole.chance import Chance, Dice, Single
from rulewright.odds.whole.forms import Form, high_of
from rulewright.odds.whole.orders import Count, Order, for_order
from rulewright.odds.whole.settling import Settling
from rulewright.odds.work import Spread, Weights

Rows = dict[int, int]
"""Weights, by how many dice of each throw are still to be placed. Those are the digits of one number."""

_BETWEEN_PAUSES = 5_000
_SPARE_BITS = 2


class Sweep:
    def __init__(self, chance: Chance, root: Any, order: Order) -> None:
        self._work, self._root, self._order = chance.work, root, order
        self._algebra = Settling()
        counted = {step.dice for step in order if isinstance(step, Count)}
        self._dice = [dice for dice in chance.dice if dice in counted or type(dice.size) is Form]
        self._singles = [step for step in order if isinstance(step, Single)]
        self._radix = 1 + max([high_of(dice.size) for dice in self._dice], default=0)
        self._place = {dice: self._radix**at for at, dice in enumerate(self._dice)}
        self._rest = {dice: sum(dice.weights) for dice in self._dice}
        """The weight of the faces that are still to come."""
        self._unsized = [dice for dice in self._dice if type(dice.size) is Form]
        self._total = prod([dice.total ** high_of(dice.size) for dice in self._dice])
        self._total *= prod([single.total for single in self._singles])
        self._cost = 1 + weight_cost(self._total.bit_length(), self._total.bit_length() // 4)
        self._states: dict[Any, Rows] = {}
        self._answer: Weights = {}
        self._endings: dict[int, int] = {}
        self.done = self.spent = 0
        """Steps of the order, and work."""

    @property
    def spread(self) -> Spread:
        return Spread(self._answer, self._total)

    def steps(self) -> Iterator[None]:
        """Pauses now and then."""
        root = for_order(self._algebra, self._root, self._order)
        start = sum([self._place[dice] * dice.size for dice in self._dice if dice not in self._unsized])
        self._keep({root: {start: 1}})
        for step in self._order:
            if isinstance(step, Single):
                self._singles.remove(step)
                yield from self._branch(step.value, [(*way, 0) for way in sorted(step.weights.items())])
            else:
                yield from self._size(step.dice)
                yield from self._place_some(step)
            self.done += 1
        for dice in list(self._unsized):
            yield from self._size(dice)
        self._pay()
        assert not self._states

    def _size(self, dice: Dice) -> Iterator[None]:
        """Each size is tried. The formula throws out the ways in which other dice say otherwise."""
        if dice in self._unsized:
            self._unsized.remove(dice)
            size, place = dice.size, self._place[dice]
            ways = [(n, dice.total ** (size.high - n), n * place) for n in range(size.low, size.high + 1)]
            yield from self._branch(size, ways)

    def _branch(self, unknown: Form, ways: Sequence[tuple[int, int, int]]) -> Iterator[None]:
        algebra, bit = self._algebra, unknown.mask
        algebra.take_up(unknown)
        after: dict[Any, Rows] = {}
        blind = {0: sum([weight for _, weight, _ in ways])} if not ways[-1][2] else None
        for tick, (value, weight, more) in enumerate(ways):
            algebra.give(tick, value)
            for form, rows in self._states.items():
                if form.mask & bit or not blind:
                    factor, new = weight, algebra.settled(form) if form.mask & bit else form
                elif tick:
                    continue
                else:
                    factor, new = blind[0], form
                merged = after.setdefault(new, {})
                for left, ways_here in rows.items():
                    merged[left + more] = merged.get(left + more, 0) + ways_here * factor
                algebra.spent += 4 + len(rows) * self._cost
                if algebra.spent > _BETWEEN_PAUSES:
                    self._pay(after)
                    yield
            algebra.spent += len(self._states) // 4
        algebra.forget()
        self._keep(after)

    def _place_some(self, step: Count) -> Iterator[None]:
        algebra, bit, dice, radix = self._algebra, step.unknown.mask, step.dice, self._radix
        place, cost = self._place[dice], self._cost
        self._rest[dice] -= step.weight
        is_last = not self._rest[dice]
        algebra.take_up(step.unknown)
        self._endings, least = {}, self._least(radix * sum(map(len, self._states.values())))
        after: dict[Any, Rows] = {}
        waiting = [
            (form, sorted([(left // place % radix, left, ways) for left, ways in rows.items()], reverse=True))
            for form, rows in self._states.items()
        ]
        for shown in range(radix):
            algebra.give(shown, shown)
            power, fewer = step.weight**shown, shown * place
            factors = [comb(left, shown) * power for left in range(radix if waiting else 0)]
            algebra.spent += len(factors) * cost + len(waiting)
            for form, rows in waiting:
                if is_last and rows[-1][0] != shown:
                    continue
                going = [row for row in rows if row[0] == shown] if is_last else rows
                if least:
                    algebra.spent += len(going) * 2 * cost
                    going = [
                        row
                        for row in going
                        if row[2] * factors[row[0]] * self._ending(row[1] - fewer) > least
                    ]
                if going:
                    new = algebra.settled(form) if form.mask & bit else form
                    merged = after.get(new)
                    if merged is None:
                        merged = after[new] = {}
                        algebra.spent += 0 if type(new) is Form else heft(new)
                    for count, left, ways in going:
                        left -= fewer
                        merged[left] = merged.get(left, 0) + ways * factors[count]
                algebra.spent += 6 + len(going) * cost
                while rows and rows[-1][0] == shown:
                    rows.pop()
                if algebra.spent > _BETWEEN_PAUSES:
                    self._pay(after)
                    yield
            waiting = [state for state in waiting if state[1]]
        algebra.forget()
        self._keep(after)

    def _ending(self, left: int) -> int:
        """The weight of all the ways that the rest can fall."""
        if left not in self._endings:
            self._algebra.spent += 4 * self._cost * len(self._dice)
            weight = prod([sum(single.weights.values()) for single in self._singles])
            for dice, place in self._place.items():
                is_unsized = dice in self._unsized
                weight *= (
                    dice.total**dice.size.high
                    if is_unsized
                    else self._rest[dice] ** (left // place % self._radix)
                )
            self._endings[left] = weight
        return self._endings[left]

    def _least(self, ways: int) -> int:
        """Where tails have been cut anyway, so is any of this many ways that weighs no more than this."""
        return (self._total >> self._work.precision - _SPARE_BITS) // (ways + 1) if self._work.cut else 0

    def _keep(self, after: dict[Any, Rows]) -> None:
        """Takes out what is decided."""
        self._states, self._endings = {}, {}
        size = sum(map(len, after.values()))
        self._algebra.spent += size * (1 + self._cost)
        self._work.hold(size + len(self._answer), self._total.bit_length())
        for value, rows in after.items():
            if type(value) is not Form:
                weight = sum([ways * self._ending(left) for left, ways in rows.items()])
                self._answer[value] = self._answer.get(value, 0) + weight
            else:
                self._states[value] = rows

    def _pay(self, after: Sequence[Any] | dict[Any, Rows] = ()) -> None:
        spent, self._algebra.spent = self._algebra.spent, 0
        self.spent += spent
        self._work.spend(spent)
        self._work.hold(2 * len(self._algebra.forms) + len(after))
