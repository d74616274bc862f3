"""Reads the values to vary a name over: `a,b,c`, `1..9`, `5..30:5`, `2D..8D`, `2D..4D+2`, `low..high`."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import suggest
from rulewright.program.nodes import Const
from rulewright.values.dice import Die, Pool, pool_of
from rulewright.values.typed_pools import players_pool
from rulewright.values.types import TEXT, Type

MOST_VALUES = 1_000

NUMBER = re.compile(r"[-+]?[0-9]{1,30}(\.[0-9]{1,30}|/0*[1-9][0-9]{0,29})?")
_RANGE = re.compile(r"""([^'"]*?)\.\.([^'":]*)(?::([^'"]*))?""")
_DASHED = re.compile(r"(-?[\w.+/]{1,40})( ?[-−–—…] ?| to )(-?[\w.+/]{1,40})(:.*)?")
_DICE = re.compile(r"([0-9]{1,9})([^\W\d]\w*)(?:\+[0-9]+)?")
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|.""", re.DOTALL)


def values_in(engine: Engine, name: str, text: str, type: Type | None) -> list[str]:
    """Each value as it would be typed. `type` is that of the name, where it is known."""
    values: list[str] = []
    pieces = _split(text)
    for piece in pieces:
        if not piece:
            raise InputError(
                f"a value of '{name}' is missing; write a list such as 1,2,3 or a range such as 1..9"
            )
        found = _RANGE.fullmatch(_with_dots(engine, type, piece, is_alone=len(pieces) == 1))
        try:
            run = _range(engine, type, *map(str.strip, found.groups(""))) if found else [piece]
            values += islice(run, MOST_VALUES + 1)
        except _Unreadable as cause:
            raise InputError(f"'{name}' cannot run over '{piece}': {cause}") from None
        if len(values) > MOST_VALUES:
            raise InputError(
                f"'{name}' has more than {MOST_VALUES:,} values; narrow it, or step, as in 0..500:10"
            )
    return values


class _Unreadable(Exception):
    pass


def _with_dots(engine: Engine, type: Type | None, piece: str, *, is_alone: bool) -> str:
    """Tables write a range as `2-8`. In a list that could as well be a subtraction, unless it runs upwards."""
    found = None if ".." in piece or type == TEXT else _DASHED.fullmatch(piece)
    if not found:
        return piece
    first, dash, last, stride = found.groups("")
    is_sum = dash.strip() in ("-", "−")
    if NUMBER.fullmatch(first) and NUMBER.fullmatch(last):
        is_range = is_alone or Fraction(first) < Fraction(last)
    elif (low := _DICE.fullmatch(first)) and (high := _DICE.fullmatch(last)):
        is_range = low[2].lower() == high[2].lower() and (is_alone or int(low[1]) < int(high[1]))
    else:
        is_range = any({first, last} <= set(words) for words in engine.book.program.ladders.values())
    return f"{first}..{last}{stride}" if is_range or not is_sum else piece


def _split(text: str) -> list[str]:
    """At the commas that are outside brackets and quotes."""
    pieces, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("(", "[")) - (token in (")", "]"))
        if token == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    return [piece.strip() for piece in pieces]


def _range(engine: Engine, type: Type | None, first: str, last: str, stride: str) -> Iterator[str]:
    if not (first and last) or ".." in last or last.startswith("."):
        raise _Unreadable("a range has two ends, as in 1..9; for larger steps, write 5..30:5")
    if stride and not (NUMBER.fullmatch(stride) and Fraction(stride) > 0):
        raise _Unreadable("the step after ':' is a number above zero")
    step = Fraction(stride or 1)
    if NUMBER.fullmatch(first) and NUMBER.fullmatch(last):
        start, end = Fraction(first), Fraction(last)
        step = step if end >= start else -step
        return (written(start + step * number) for number in range((end - start) // step + 1))
    if step.denominator != 1:
        raise _Unreadable("the step after ':' is a whole number here")
    if words := _ladder(engine, type, first, last):
        return (words[rank] for rank in _between(words.index(first), words.index(last), int(step)))
    return map(str, _pools(_pool(engine, first), _pool(engine, last), int(step)))


def written(number: Fraction) -> str:
    decimal = f"{float(number):.12g}"
    return decimal if Fraction(decimal) == number and "e" not in decimal else str(number)


def _between(start: int, end: int, step: int) -> range:
    return range(start, end + 1, step) if end >= start else range(start, end - 1, -step)


def _ladder(engine: Engine, type: Type | None, first: str, last: str) -> Sequence[str] | None:
    ladders = engine.book.program.ladders
    if type and type.kind == "ladder":
        words = ladders[type.name]
        for word in (first, last):
            if word not in words:
                raise _Unreadable(f"'{word}' is not a word of '{type.name}'; {suggest(word, words)}")
        return words
    return next((words for words in ladders.values() if first in words and last in words), None)


def _pool(engine: Engine, text: str) -> Pool:
    try:
        if typed := players_pool(text, engine.book.program.dice):
            return typed
        node = engine.query(f"pool({text})", None).rule.result
    except Fault as fault:
        raise _Unreadable(f"{fault.message}; {fault.hint}") from None
    except InputError:
        node = None
    if not (isinstance(node, Const) and isinstance(node.value, Pool)):
        raise _Unreadable("its ends must both be numbers, pools of dice, or words of one ladder")
    return node.value


def _pools(first: Pool, last: Pool, step: int) -> Iterator[Pool]:
    starts, ends = dict(first.dice), dict(last.dice)
    moving = [die for die in starts | ends if starts.get(die) != ends.get(die)]
    if not moving:
        return (Pool(first.dice, flat) for flat in _between(first.flat, last.flat, step))
    if len(moving) > 1:
        raise _Unreadable("its ends differ in more than one kind of die; list the pools, with commas between")
    (die,) = moving
    others = [(other, number) for other, number in first.dice if other != die]
    start, end = starts.get(die, 0), ends.get(die, 0)
    if first.flat == last.flat:
        return (pool_of([*others, (die, number)], first.flat) for number in _between(start, end, step))
    carry = carry_of(die)
    if not (0 <= first.flat < carry and 0 <= last.flat < carry):
        cause = f"+{carry} makes another die, so what each end adds must be from 0 to {carry - 1}"
        cause = cause if carry > 0 else "its ends differ both in dice and in what is added"
        raise _Unreadable(f"{cause}; list the pools, with commas between")
    totals = _between(start * carry + first.flat, end * carry + last.flat, step)
    return (pool_of([*others, (die, total // carry)], total % carry) for total in totals)


def carry_of(die: Die) -> int:
    """Where its book gives none, it is the die's average, rounded down."""
    if die.carry:
        return die.carry
    if isinstance(die.faces, range):
        return (die.faces[0] + die.faces[-1]) // 2
    return sum(face for face in die.faces if isinstance(face, int)) // len(die.faces)
