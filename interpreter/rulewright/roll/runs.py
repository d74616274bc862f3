"""The one object that compiled code carries along: it throws the dice and counts the work."""

from collections.abc import Callable
from random import Random
from typing import Any, NoReturn

from rulewright.base.limits import Limits, Meter, over_limit
from rulewright.program import operations as ops
from rulewright.roll.sources import RandomDice, Source, draw, too_many_dice
from rulewright.values.dice import Pool, Roll, Thrown, roll_of


class Run(Meter):
    """Serves code that was compiled without a trace, which draws its own bits for the simplest dice."""

    __slots__ = ("bits", "rng")

    def __init__(self, limits: Limits, rng: Random) -> None:
        self.limits = limits
        self.work = limits.steps
        self.rng = rng
        self.bits: Callable[[int], int] = rng.getrandbits

    def exhausted(self, what: str) -> NoReturn:
        fault = over_limit(self.limits, "steps", what)
        fault.hint = f"make sure that it can stop, or {fault.hint}"
        raise fault

    def draw(self, sides: int) -> int:
        return draw(self.bits, sides)

    def throw(self, pool: Pool) -> Roll:
        numbers = self._numbers(pool)
        if numbers is None:
            return roll_of(self.thrown(pool, RandomDice(self.rng), ""), pool.flat)
        numbers.sort()
        return Roll(tuple(numbers), pool.flat, ())

    def thrown(self, pool: Pool, source: Source, name: str) -> Thrown:
        if sum([count for _, count in pool.dice if count > 0]) > self.limits.dice:
            raise too_many_dice(self.limits)
        thrown: Thrown = []
        for die, count in pool.dice:
            if count > 0:
                thrown += source.throw(die, count, name, self.limits)
                self.spend(sum([len(throws) for _, throws in thrown[-count:]]) if die.explodes else count)
        return thrown

    def total(self, pool: Pool) -> int:
        """The total of a throw, without keeping its faces."""
        numbers = self._numbers(pool)
        return ops.total(self, self.throw(pool)) if numbers is None else sum(numbers) + pool.flat

    def _numbers(self, pool: Pool) -> list[int] | None:
        """A short cut for dice without symbols. It draws the same bits as `RandomDice`, so a seed means the same."""
        spare = self.limits.dice
        for die, count in pool.dice:
            if die.symbols:
                return None
            if count > 0:
                spare -= count
        if spare < 0:
            raise too_many_dice(self.limits)
        bits, numbers = self.bits, []
        for die, count in pool.dice:
            faces: Any = die.faces
            sides, explodes = len(faces), die.explodes
            width, number, explosions = (sides - 1).bit_length(), 0, 0
            for _ in range(count):
                while (position := bits(width)) >= sides or position in explodes:
                    if position < sides:
                        number += faces[position]
                        explosions += 1
                        if count + explosions > self.limits.dice:
                            raise too_many_dice(self.limits)
                numbers.append(number + faces[position])
                number = 0
            self.work -= explosions
        self.spend(len(numbers))
        return numbers

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        return default
