"""Makes the unknowns: a count for each face of some like dice, or the value of one roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

from rulewright.base.positions import Span
from rulewright.odds import throws
from rulewright.odds.whole.forms import Form, Table, Unsuited, high_of, low_of
from rulewright.odds.whole.lists import Lists, Run, Runs, Thrown
from rulewright.odds.work import Spread, Work
from rulewright.program import operations as ops
from rulewright.values.dice import Die, Pool

_MOST_FACES = 400
_MOST_DICE = 2_000


@dataclass(eq=False)
class Dice:
    """Some rolls of one kind, of which only the counts are kept."""

    counts: list[Form]
    faces: list[Any]
    """Where each count stands among those of other dice."""
    weights: list[int]
    total: int
    size: Any
    """A number; or where other dice decide it, an unknown that is checked against them."""
    is_listed: bool
    """Whether the other way to the answer would list every throw of them."""

    @property
    def throws(self) -> int:
        return comb(high_of(self.size) + len(self.counts) - 1, len(self.counts) - 1)


@dataclass(eq=False)
class Single:
    value: Form
    weights: dict[int, int]
    total: int


class Chance(Lists):
    def __init__(self, work: Work) -> None:
        super().__init__(work)
        self.dice: list[Dice] = []
        self.singles: dict[Form, Single] = {}
        self.guesses: list[Any] = []
        """Whether each size that is an unknown agrees with the dice that decide it."""
        self.as_dice: dict[Form, Any] = {}
        """The single rolls that are sorted among others, each in terms of its counts."""

    def roll_of(self, spread: Spread) -> Any:
        weights, total = spread
        self.spent += len(weights)
        if len(weights) == 1 and sum(weights.values()) == total:
            return next(iter(weights))
        if all(type(value) is int for value in weights):
            value = self.unknown(min(weights), max(weights))
            self.singles[value] = Single(value, weights, total)
            self.limit_to(value, sorted(weights))
            return value
        place = self.unknown(0, len(weights) - 1)
        self.singles[place] = Single(place, dict(enumerate(weights.values())), total)
        return self.looked_up(Table(0, list(weights)), place)

    def counts_of(
        self, faces: Sequence[Any], weights: Sequence[int], total: int, size: Any, is_listed: bool = True
    ) -> tuple[list[Any], Any]:
        """How many of `size` rolls show each face, and how many they are."""
        if len(faces) == 1 and weights[0] == total:
            return [size], size
        if len(faces) > _MOST_FACES or high_of(size) > min(_MOST_DICE, self.work.limits.dice):
            raise Unsuited
        if type(size) is Form:
            guess = self.unknown(max(size.low, 0), size.high)
            self.guesses.append(self.equal(guess, size))
            size = guess
        are_numbers = all(type(face) is int for face in faces)
        dice = Dice(
            [], list(faces if are_numbers else range(len(faces))), list(weights), total, size, is_listed
        )
        dice.counts = [self.unknown(0, high_of(size), dice) for _ in faces]
        self.dice.append(dice)
        return list(dice.counts), size

    def from_top(self, items: Runs) -> tuple[list[Any], list[Any]]:
        """Single rolls that are sorted go through the faces with the other dice, so that none need be remembered."""
        if (
            items.from_top is None
            and sum([type(one) is Form and one in self.singles for one, _ in items.runs]) > 1
        ):
            runs = []
            for member, times in items.runs:
                if type(member) is Form and member in self.singles:
                    runs += [(face, self.times(count, times)) for face, count in self._counted(member)]
                else:
                    runs.append((member, times))
            items.from_top = super().from_top(Runs(runs, items.size))
        return super().from_top(items)

    def _counted(self, value: Form) -> list[tuple[int, Any]]:
        if value not in self.as_dice:
            weights, total = self.singles[value].weights, self.singles[value].total
            faces = sorted(weights)
            counts, _ = self.counts_of(faces, [weights[face] for face in faces], total, 1)
            self.as_dice[value] = list(zip(faces, counts, strict=True))
        runs: list[tuple[int, Any]] = self.as_dice[value]
        return runs

    def throw(self, pool: Any, span: Span, is_listed: bool) -> Thrown:
        pools = [case for case in self.few_cases(pool) if type(case) is Pool]
        kinds = {die.order: die for case in pools for die, count in case.dice if count > 0}
        runs: list[Run] = []
        symbols: dict[str, Any] = {}
        sizes, is_settled = [], True
        for die in kinds.values():
            size = self.function(lambda pool, die=die: max(ops.count_kind(pool, die), 0), [pool], span)
            is_settled &= low_of(size) > 0 or not die.symbols
            faces, counts, size = self._dice(die, size, is_listed)
            for symbol in die.symbols:
                shown = [(count, face.count(symbol)) for face, count in zip(faces, counts, strict=True)]
                symbols[symbol] = self.total([*shown, (symbols.get(symbol, 0), 1)])
            if not die.symbols:
                runs += zip(faces, counts, strict=True)
                sizes.append(size)
        flat = self.function(lambda pool: pool.flat, [pool], span)
        return Thrown(self.rising(Runs(runs, self.add(*sizes))), flat, symbols, is_settled)

    def _dice(self, die: Die, size: Any, is_listed: bool) -> tuple[list[Any], list[Any], Any]:
        if len(die.faces) > _MOST_FACES:
            raise Unsuited
        weights, total = self.work.solved(throws.one_die, die)
        faces = sorted(weights)
        return faces, *self.counts_of(faces, [weights[face] for face in faces], total, size, is_listed)
