"""The values that a search may try, in a row: those that were given, or all those on either side of the present one."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.wording import listed
from rulewright.study.ranges import MOST_VALUES, NUMBER, carry_of, written
from rulewright.values.dice import Die, Pool, pool_of
from rulewright.values.types import INTEGER, POOL, Type

_STEPS_AWAY = 1024
_DICE_AWAY = 32
_HEADS_AWAY = 64


class Scale(NamedTuple):
    places: range
    text: Callable[[int], str]
    """The value at a place, as it would be typed."""
    start: int | None = None
    """Where a search goes outwards from. None if the values are listed."""
    is_ordered: bool = True
    """Whether a value lies between those on either side of it."""
    has_floor: bool = False
    """Whether there is nothing below the first place, where otherwise the search just goes no further."""


def listed_scale(values: Sequence[str], *, is_ordered: bool = False) -> Scale:
    return Scale(range(len(values)), values.__getitem__, is_ordered=is_ordered)


def given_scale(typed: object, values: Sequence[str]) -> Scale:
    """`values` were read from what was `typed`. They are in order if that is one range, or they are sorted numbers."""
    values = list(dict.fromkeys(values))
    if not 1 <= len(values) <= MOST_VALUES:
        raise InputError(f"a search takes from 1 to {MOST_VALUES:,} values, not {len(values):,}")
    numbers = [Fraction(value) for value in values if NUMBER.fullmatch(value)]
    are_sorted = len(numbers) == len(values) and sorted(numbers) in (numbers, numbers[::-1])
    return listed_scale(values, is_ordered=are_sorted or (isinstance(typed, str) and "," not in typed))


def heads_scale(now: int, most: int) -> Scale:
    last = min(most, max(now + _HEADS_AWAY, 4 * now))
    return Scale(range(1, last + 1), str, max(now, 1), has_floor=True)


def open_scale(book: Engine, name: str, type: Type | None, now: Any) -> Scale:
    """`now` is the name's present value as a formula holds it, or None. Raises `InputError`."""
    type = type or (POOL if isinstance(now, Pool) else INTEGER)
    if type.kind == "ladder":
        return listed_scale(book.book.program.ladders[type.name], is_ordered=True)
    if type.kind == "boolean":
        return listed_scale(["false", "true"])
    if type.kind == "sheet" and (roster := list(book.book.model.roster_of(type.name))):
        return listed_scale(roster)
    if type.kind == "pool":
        return _pools(book, name, now if isinstance(now, Pool) else Pool())
    if type.kind not in ("integer", "number"):
        raise InputError(
            f"'{name}' is {type.described}, which has no order to search in; list some values, as in {name}=a,b,c"
        )
    start, parts = Fraction(now if isinstance(now, int | Fraction) else 1).as_integer_ratio()
    away = min(max(_STEPS_AWAY, 8 * abs(start)), 10**15)
    return Scale(range(start - away, start + away + 1), lambda at: written(Fraction(at, parts)), start)


def _pools(book: Engine, name: str, now: Pool) -> Scale:
    """A point at a time where points make dice, and otherwise a die at a time."""
    die, count = _moving_die(book, name, now)
    has_points = not die.symbols and (die.carry or now.flat) and 0 <= now.flat < carry_of(die)
    carry, kept = (carry_of(die), 0) if has_points else (1, now.flat)
    start = count * carry + now.flat - kept

    def text(at: int) -> str:
        return str(pool_of([(die, at // carry)], at % carry + kept))

    return Scale(range(carry, start + _DICE_AWAY * carry + 1), text, start, has_floor=True)


def _moving_die(book: Engine, name: str, now: Pool) -> tuple[Die, int]:
    if len(now.dice) == 1 and now.dice[0][1] > 0:
        return now.dice[0]
    if now.dice:
        ranges = [
            f"{name}={pool_of([*now.dice, (die, 1 - count)], now.flat)!s}..{pool_of([*now.dice, (die, 4)], now.flat)}"
            for die, count in now.dice
        ]
        raise InputError(
            f"'{name}' is {now}, so there is no telling which dice to change; give a range, such as"
            f" {listed((one.replace(' ', '') for one in ranges), 'or')}"
        )
    dice = list({die.order: die for die in book.book.program.dice.values()}.values())
    likely = [die for die in dice if die.carry] or dice
    if len(likely) != 1:
        die = likely[0].name if likely else "d6"
        raise InputError(
            f"'{name}' is a pool with no dice to start from; give a range, such as {name}=1{die}..8{die}"
        )
    return likely[0], 1
