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
        return roll_of(self.thrown(pool, RandomDice(self.rng), ""), pool.flat)

    def thrown(self, pool: Pool, source: Source, name: str) -> Thrown:
        if sum([count for _, count in pool.dice if count > 0]) > self.limits.dice:
            raise too_many_dice(self.limits)
        thrown: Thrown = []
        for die, count in pool.dice:
            if count > 0:
                thrown += source.throw(die, count, name, self.limits)
                self.spend(
                    sum([len(positions) for _, positions in thrown[-count:]]) if die.explodes else count
                )
        return thrown

    def total(self, pool: Pool) -> int:
        """The total of a throw, without keeping its faces."""
        dice, total = pool
        if (
            len(dice) != 1
            or dice[0][0].explodes
            or dice[0][0].symbols
            or not 0 < dice[0][1] <= self.limits.dice
        ):
            return ops.total(self, self.throw(pool))
        die, count = dice[0]
        self.spend(count)
        faces: Any = die.faces
        bits, sides = self.bits, len(faces)
        width = (sides - 1).bit_length()
        while count:
            position = bits(width)
            if position < sides:
                total += faces[position]
                count -= 1
        return total

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        return default
