"""What each operation of the lowered form means. Every back end calls these, so they cannot drift apart.

They raise `Fault`, which the back end places at the node. Those in `METERED` take a `Meter` first.
"""

import math
import operator
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any, NoReturn, TypeVar

from rulewright.base.diagnostics import Remedy
from rulewright.base.errors import Fault
from rulewright.base.limits import Meter, over_limit
from rulewright.program.nodes import Interval
from rulewright.values.dice import Alteration, Die, Pool, Roll, plain_die, pool_of

Number = int | Fraction
Items = tuple[Any, ...]
_Function = TypeVar("_Function", bound=Callable[..., Any])

METERED: set[Callable[..., Any]] = set()

_BITS_A_STEP = 128
_BITS_A_DIGIT = math.log2(10)


def _metered(function: _Function) -> _Function:
    METERED.add(function)
    return function


# Python's own operators do for whole numbers, comparisons and fields.
add, subtract, negate, absolute = operator.add, operator.sub, operator.neg, abs
equal, unequal, invert, field = operator.eq, operator.ne, operator.not_, operator.getitem
less, at_most, more, at_least = operator.lt, operator.le, operator.gt, operator.ge
smaller, larger, floor, ceil, length = min, max, math.floor, math.ceil, len
COMPARISONS = (equal, unequal, less, at_most, more, at_least)


def gather(*values: Any) -> Items:
    """Makes a list or a record."""
    return values


class Copy(tuple[Any, ...]):
    """A record that is a roster entry with some fields changed. It equals any other with the same fields."""

    original: str


TUPLES = (tuple, Copy)
"""The classes of lists and records. Pools and rolls are other kinds of tuple."""


def copy_of(original: str, record: Items) -> Copy:
    copy = Copy(record)
    copy.original = original
    return copy


def last(*values: Any) -> Any:
    """Gives the last value, once the others have been worked out."""
    return values[-1]


def fail(code: str, message: str, hint: str) -> NoReturn:
    raise Fault(code, message, hint)


# Numbers


def sized(meter: Meter, number: Number) -> Number:
    """Holds a number to the limit on digits, and makes a whole fraction an integer."""
    if type(number) is int:
        bits = number.bit_length()
    else:
        bits = max(number.numerator.bit_length(), number.denominator.bit_length())
        number = number.numerator if number.denominator == 1 else number
    if bits > meter.limits.digits * _BITS_A_DIGIT + 1:
        raise over_limit(meter.limits, "digits", "a number has grown too long")
    if bits > _BITS_A_STEP:
        meter.spend(bits // _BITS_A_STEP)
    return number


@_metered
def weighed(meter: Meter, value: Any) -> Any:
    """Pays for going through all of a value, which may hold the same list many times over, and sizes its numbers."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if type(part) in TUPLES:
            meter.spend(len(part))
            waiting += part
        elif type(part) is Pool:
            waiting += [part.flat, *[count for _, count in part.dice]]
        elif type(part) is int:
            sized(meter, part)
    return value


@_metered
def add_numbers(meter: Meter, left: Number, right: Number) -> Number:
    return sized(meter, left + right)


@_metered
def multiply(meter: Meter, left: Number, right: Number) -> Number:
    return sized(meter, left * right)


def _divisor(number: Number) -> Number:
    if not number:
        raise Fault(
            "division-by-zero", "this divides by zero", "test for it first: if x == 0 then ... else ..."
        )
    return number


@_metered
def divide(meter: Meter, left: Number, right: Number) -> Number:
    return sized(meter, Fraction(left, _divisor(right)))


def floor_divide(left: Number, right: Number) -> int:
    return left // _divisor(right)


def modulo(left: Number, right: Number) -> Number:
    return left % _divisor(right)


@_metered
def power(meter: Meter, base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise Fault(
            "bad-value", f"a power must be whole, and this one is {exponent}", "use floor() or round()"
        )
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent.numerator) > meter.limits.digits * _BITS_A_DIGIT:
        raise over_limit(meter.limits, "digits", "this power is too large")
    return sized(meter, Fraction(_divisor(base) if exponent < 0 else base) ** exponent.numerator)


def whole(number: Number) -> int:
    if number.denominator != 1:
        raise Fault("bad-value", f"a whole number is needed, and this is {number}", "use floor() or round()")
    return number.numerator


def round_away(number: Number) -> int:
    rounded = math.floor(max(number, -number) + Fraction(1, 2))
    return rounded if number >= 0 else -rounded


def clamp(value: Any, low: Any, high: Any) -> Any:
    if low > high:
        raise Fault("bad-value", "clamp's low end is above its high end", "write clamp(x, low, high)")
    return low if value < low else high if value > high else value


def bounded(
    value: Any, low: Any, high: Any, name: str, words: Sequence[str] | None, formulas: Sequence[str]
) -> Any:
    """Gives the value of an input back, or fails if it is outside its bounds. Pools go kind by kind.

    `formulas` are those of the bounds that are not fixed.
    """
    is_pool = isinstance(value, Pool)
    for bound, side, pick, formula in ((low, "least", max, formulas[0]), (high, "most", min, formulas[1])):
        if (
            bound is not None
            and (_kind_by_kind(pick, value, bound) if is_pool else pick(value, bound)) != value
        ):
            shown, limit = (words[value], words[bound]) if words else (value, bound)
            message = f"'{name}' must be at {side} {limit}, and is {shown}"
            hint = f"give at {side} {limit}"
            if formula:
                message, hint = (
                    f"{message}: the limit is {formula}",
                    f"{hint}, or change what the limit rests on",
                )
            raise Fault("out-of-bounds", message, hint).mended_by(Remedy(input=name))
    return value


def row_finder(rows: Sequence[Interval]) -> Callable[[Number], int]:
    """Gives the position of the row that holds a key; one past the last if none does."""
    edges: list[tuple[Number | float, bool]] = []
    positions = [len(rows)]
    for at, (low, high, low_open, high_open) in enumerate(rows):
        edges += (
            (-math.inf if low is None else low, low_open),
            (math.inf if high is None else high, not high_open),
        )
        positions += at, len(rows)
    return lambda key: positions[bisect_right(edges, (key, False))]


def no_row(key: Number, table: str, rows: str, words: Sequence[str] | None) -> NoReturn:
    shown = words[int(key)] if words else key
    raise Fault(
        "no-row", f"table '{table}' has no row for {shown}", f"its rows are {rows}; add one, or an 'else' row"
    )


@_metered
def column_for(
    meter: Meter, key: Number | str, picks: Sequence[Interval | str], table: str, columns: str
) -> int:
    meter.spend(len(picks) // 8)
    for position, pick in enumerate(picks):
        if pick == key if isinstance(pick, str) or isinstance(key, str) else pick.holds(key):
            return position
    raise Fault("no-row", f"table '{table}' has no column for {key}", f"its columns are {columns}")


def present(thing: Any, name: str) -> Any:
    if thing is None:
        raise Fault("bad-value", f"this condition has no {name}", f"give it one: {name}=...")
    return thing


def if_present(thing: Any) -> Items:
    return () if thing is None else (thing,)


# Lists and text


def _room(meter: Meter, size: int) -> None:
    if size > meter.limits.items:
        raise over_limit(meter.limits, "items", "a list or text has grown too long")
    meter.spend(size)


@_metered
def join(meter: Meter, left: Items, right: Items) -> Items:
    _room(meter, len(left) + len(right))
    return left + right


@_metered
def without(meter: Meter, items: Items, unwanted: Items) -> Items:
    meter.spend(len(items) + len(unwanted))
    left_out = set(unwanted)
    return tuple([item for item in items if item not in left_out])


@_metered
def contains(meter: Meter, item: Any, items: Items) -> bool:
    meter.spend(len(items))
    return item in items


@_metered
def numbers_from(meter: Meter, low: int, high: int) -> Items:
    _room(meter, max(high - low + 1, 0))
    return tuple(range(low, high + 1))


@_metered
def sum_of(meter: Meter, items: Items) -> Number:
    meter.spend(len(items))
    total: Number = 0
    for item in items:
        total = total + item if type(item) is int else sized(meter, total + item)
    return total


def _filled(meter: Meter, items: Items) -> Items:
    if not items:
        raise Fault(
            "empty-list", "this list is empty", "test for it first: if count(list) == 0 then ... else ..."
        )
    meter.spend(len(items))
    return items


@_metered
def smallest_of(meter: Meter, items: Items) -> Any:
    return min(_filled(meter, items))


@_metered
def largest_of(meter: Meter, items: Items) -> Any:
    return max(_filled(meter, items))


@_metered
def any_of(meter: Meter, items: Items) -> bool:
    meter.spend(len(items))
    return any(items)


@_metered
def all_of(meter: Meter, items: Items) -> bool:
    meter.spend(len(items))
    return all(items)


def item_at(items: Items, position: int) -> Any:
    if not 1 <= position <= len(items):
        if not items:
            raise Fault("empty-list", "this list is empty", "test count(list) first")
        raise Fault("bad-value", f"a list of {len(items)} has no item {position}", "items are counted from 1")
    return items[position - 1]


@_metered
def rising(meter: Meter, items: Items) -> Items:
    meter.spend(len(items))
    return tuple(sorted(items))


def in_order(pairs: Iterable[tuple[Any, Any]]) -> Items:
    """The second of each pair, sorted by the first."""
    return tuple([item for _, item in sorted(pairs, key=operator.itemgetter(0))])


@_metered
def lowest(meter: Meter, items: Items, count: int) -> Items:
    return rising(meter, items)[: max(count, 0)]


@_metered
def highest(meter: Meter, items: Items, count: int) -> Items:
    return rising(meter, items)[::-1][: max(count, 0)]


@_metered
def first_few(meter: Meter, items: Items, count: int) -> Items:
    meter.spend(len(items))
    return items[: max(count, 0)]


@_metered
def deck_sizes(meter: Meter, items: Items, count: int) -> Items:
    """How many are left to draw from, at each of `count` draws."""
    return first_few(meter, tuple(range(len(items), 0, -1)), count)


@_metered
def dealt(meter: Meter, items: Items, positions: Items) -> Items:
    """Each position counts from 1, among the items that are left."""
    meter.spend(len(items) + len(items) * len(positions) // 64)
    left = list(items)
    return tuple([left.pop(position - 1) for position in positions])


@_metered
def remaining(meter: Meter, items: Items, taken: Items) -> Items:
    """Unlike `without`, it leaves the copies that were not taken."""
    meter.spend(len(items) + len(taken))
    owed, left = Counter(taken), []
    for item in items:
        owed[item] -= 1
        if owed[item] < 0:
            left.append(item)
    return tuple(left)


@_metered
def position_in(meter: Meter, item: Any, items: Items) -> int:
    if not contains(meter, item, items):
        raise Fault("bad-value", "the list does not hold this value", "test for it first with 'in'")
    return items.index(item)


def shift(word: int, steps: int, top: int) -> int:
    return max(0, min(word + steps, top))


def notation(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@_metered
def join_text(meter: Meter, texts: Items, between: str) -> str:
    _room(meter, sum(map(len, texts)) + len(between) * len(texts))
    return between.join(texts)


# Pools


def flat_pool(flat: int) -> Pool:
    return Pool((), flat)


def dice_pool(count: int, die: Die) -> Pool:
    return Pool(((die, count),) if count else ())


def die_with(sides: int, exploding: bool, d6: Die) -> Die:
    """The plain die of that many sides; `d6` is the die that stands for one in this book."""
    if sides < 1:
        raise Fault("bad-die", f"a die cannot have {sides} sides", "give it at least one")
    if sides >= 2**31:
        raise Fault("bad-die", "this die has too many sides", "keep it under two thousand million")
    if exploding and sides == 1:
        raise Fault(
            "endless", "a one-sided die that explodes can never stop", "remove the '!', or use more sides"
        )
    return d6 if sides == 6 and not exploding else plain_die(sides, exploding)


def add_pools(left: Pool, right: Pool) -> Pool:
    if not left.dice or not right.dice:
        return Pool(left.dice or right.dice, left.flat + right.flat)
    if len(left.dice) == 1 == len(right.dice):
        (die, count), (other, more) = left.dice[0], right.dice[0]
        if die.order == other.order and count + more:
            return Pool(((die, count + more),), left.flat + right.flat)
    return pool_of(left.dice + right.dice, left.flat + right.flat)


def negate_pool(pool: Pool) -> Pool:
    return Pool(tuple([(die, -count) for die, count in pool.dice]), -pool.flat)


def subtract_pools(left: Pool, right: Pool) -> Pool:
    return add_pools(left, negate_pool(right))


@_metered
def scale_pool(meter: Meter, left: Any, right: Any) -> Pool:
    """Multiplies a pool and a whole number, in either order."""
    pool, times = (left, right) if isinstance(left, Pool) else (right, left)
    dice = [(die, int(sized(meter, count * times))) for die, count in pool.dice] if times else []
    return Pool(tuple(dice), int(sized(meter, pool.flat * times)))


@_metered
def alter_dice(meter: Meter, pool: Pool, worth: int, rerolls: Items, explodes: Items) -> Pool:
    """Each die counts `worth` times over, and is thrown again on some faces: in their place, or as well."""
    counts = []
    for die, count in pool.dice if worth else ():
        if die.symbols:
            message = f"the die '{die.name}' shows symbols, which cannot be scaled or named by a number"
            raise Fault("bad-die", message, "declare another die with the faces that you want")
        old = die.altered or Alteration(die)
        lists = [(*old.rerolls, *rerolls), (*old.explodes, *explodes)]
        _room(meter, sum(map(len, lists)) + len(die.faces) * (any(lists) or not isinstance(die.faces, range)))
        shown = set(old.die.faces) if any(lists) else set()
        kept = [tuple(sorted(face for face in set(faces) if face in shown)) for faces in lists]
        new = Alteration(old.die, int(sized(meter, old.worth * worth)), *kept).made()
        if len(new.explodes) == len(new.faces):
            message = f"the die '{die.name}' would be thrown again on every face, and could never stop"
            raise Fault("endless", message, "leave at least one face out")
        counts.append((new, count))
    return pool_of(counts, int(sized(meter, pool.flat * worth)))


def count_kind(pool: Pool, die: Die) -> int:
    for kind, count in pool.dice:
        if kind.order == die.order:
            return count
    return 0


def _kind_by_kind(pick: Callable[..., int], left: Pool, right: Pool) -> Pool:
    kinds = {die.order: die for die, _ in left.dice + right.dice}
    counts = [(die, pick(count_kind(left, die), count_kind(right, die))) for die in kinds.values()]
    return pool_of(counts, pick(left.flat, right.flat))


def smaller_pool(left: Pool, right: Pool) -> Pool:
    return _kind_by_kind(min, left, right)


def larger_pool(left: Pool, right: Pool) -> Pool:
    return _kind_by_kind(max, left, right)


@_metered
def fold_pools(meter: Meter, pools: Items, combine: Callable[[Pool, Pool], Pool]) -> Pool:
    if combine is add_pools and not pools:
        return Pool()
    result, *rest = _filled(meter, pools)
    for pool in rest:
        result = combine(result, pool)
    assert isinstance(result, Pool)
    return result


# Rolls


@_metered
def total(meter: Meter, roll: Roll) -> int:
    meter.work -= len(roll.faces)
    return sum(roll.faces) + roll.flat


@_metered
def extreme_roll(meter: Meter, pool: Pool, pick: Callable[..., Any]) -> Roll:
    """Each die on the face that `pick` picks, with no explosion. Symbols are each judged on their own."""
    numbers: list[int] = []
    symbols: Counter[str] = Counter()
    for die, count in pool.dice:
        if count <= 0:
            continue
        shown: Any = die.faces
        if isinstance(shown, range):
            shown = (shown[0], shown[-1])
        elif die.altered:
            shown = [
                face
                for face, own in zip(shown, die.physical.faces, strict=True)
                if own not in die.altered.rerolls
            ]
        meter.spend(len(shown) * (len(die.symbols) or 1))
        _room(meter, len(numbers) + count)
        symbols.update({symbol: count * pick(face.count(symbol) for face in shown) for symbol in die.symbols})
        numbers += [] if die.symbols else [pick(shown)] * count
    return Roll(tuple(sorted(numbers)), pool.flat, tuple(sorted(symbols.items())))


def faces(roll: Roll) -> Items:
    return roll.faces


def count_symbol(roll: Roll, symbol: str) -> int:
    for shown, count in roll.symbols:
        if shown == symbol:
            return count
    return 0


def keep(roll: Roll, how: str, count: int) -> Roll:
    """`how` is `kh`, `kl`, `dh` or `dl`."""
    return Roll(roll.faces[kept_slice(len(roll.faces), how, count)])


def kept_slice(size: int, how: str, count: int) -> slice:
    """Which of `size` dice, sorted lowest first, are kept."""
    rest = max(size - count, 0)
    if how[0] == "k":
        return slice(rest, size) if how == "kh" else slice(0, count)
    return slice(0, rest) if how == "dh" else slice(count, size)


def flat_roll(flat: int) -> Roll:
    return Roll((), flat)


def add_rolls(left: Roll, right: Roll) -> Roll:
    names = sorted({symbol for symbol, _ in left.symbols + right.symbols})
    symbols = tuple((name, count_symbol(left, name) + count_symbol(right, name)) for name in names)
    return Roll(tuple(sorted(left.faces + right.faces)), left.flat + right.flat, symbols)


# Play


def from_event(event: Any, name: str) -> Any:
    """An event holds a function for each name, since a step is worked out only when something needs it."""
    return event[name]()


@_metered
def pay(meter: Meter, record: Any, place: Any, amount: Number) -> bool:
    """The one operation that changes anything, so a rule that holds it counts as having a choice."""
    if amount > 0:
        meter.charge(record, place, amount)
    return True


def step_of_call(held: Items, rule: str, step: str) -> Any:
    if not held:
        hint = (
            f"first test whatever decides that, such as a hit; or list '{step}' in the 'result' of '{rule}'"
        )
        raise Fault("bad-value", f"'{rule}' had no need of '{step}' this time, so never threw its dice", hint)
    return held[0]
