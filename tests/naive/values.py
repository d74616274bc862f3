"""The values of the naive evaluator, which carry their own types, and the built-ins that throw no dice."""

import math
import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

FLAT = ""


class Failed(Exception):
    """The formula has no value for these faces."""


@dataclass(frozen=True, order=True)
class Word:
    rank: int
    ladder: tuple

    def __str__(self):
        return self.ladder[self.rank]


class Pool(dict):
    """A count for each kind of die, and the plain number under `FLAT`."""

    def __init__(self, counts):
        super().__init__({kind: count for kind, count in counts.items() if count})

    def __missing__(self, kind):
        return 0


@dataclass
class Rolled:
    faces: list
    flat: int
    symbols: dict

    def __add__(self, other):
        other = other if isinstance(other, Rolled) else Rolled([], other, {})
        symbols = Counter(self.symbols)
        symbols.update(other.symbols)
        return Rolled(self.faces + other.faces, self.flat + other.flat, dict(symbols))


def number(value):
    """A roll counts as its total."""
    return sum(value.faces) + value.flat if isinstance(value, Rolled) else value


def pool(value):
    return value if isinstance(value, Pool) else Pool({FLAT: number(value)})


def kind_by_kind(combine):
    def combined(left, right):
        if isinstance(left, Pool) or isinstance(right, Pool):
            left, right = pool(left), pool(right)
            return Pool({kind: combine(left[kind], right[kind]) for kind in {*left, *right}})
        return combine(number(left), number(right))

    return combined


plus, smaller, larger = kind_by_kind(operator.add), kind_by_kind(min), kind_by_kind(max)


def minus(left, right):
    if isinstance(left, list):
        return [item for item in left if item not in right]
    return plus(left, times(right, -1))


def times(left, right):
    if isinstance(right, Pool):
        left, right = right, left
    if isinstance(left, Pool):
        return Pool({kind: count * number(right) for kind, count in left.items()})
    return number(left) * number(right)


def _equal(left, right):
    if isinstance(left, Pool) or isinstance(right, Pool):
        return pool(left) == pool(right)
    return left == right


def _unless(wrong, value=None):
    if wrong:
        raise Failed
    return value


def _nonzero(value):
    return _unless(value == 0, value)


OPERATORS = {
    "*": times,
    "/": lambda a, b: Fraction(a) / _nonzero(b),
    "mod": lambda a, b: a - b * math.floor(Fraction(a) / _nonzero(b)),
    "^": lambda a, b: Fraction(a) ** b if b >= 0 else 1 / Fraction(_nonzero(a)) ** -b,
    "==": _equal,
    "!=": lambda a, b: not _equal(a, b),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda a, b: a in b,
}


def _extreme(pick):
    def extreme(*values):
        values = values[0] if len(values) == 1 else values
        return reduce(pick, _unless(not values, values))

    return extreme


def _round(value):
    whole, rest = divmod(abs(value), 1)
    return (whole + (2 * rest >= 1)) * (1 if value > 0 else -1)


def _item(items, position):
    return _unless(position not in range(1, len(items) + 1), items)[int(position) - 1]


def _rank(value, items=None):
    return value.rank if items is None else _unless(value not in items, items).index(value)


def _text(value):
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _remaining(items, taken):
    left = list(items)
    for one in taken if isinstance(taken, list) else [taken]:
        if one in left:
            left.remove(one)
    return left


FUNCTIONS = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round,
    "abs": abs,
    "min": _extreme(smaller),
    "max": _extreme(larger),
    "clamp": lambda value, low, high: _unless(low > high, sorted([low, value, high])[1]),
    "sum": lambda items: reduce(plus, items, 0) if isinstance(items, list) else items,
    "any": any,
    "all": all,
    "count": len,
    "first": lambda items, n=None: _item(items, 1) if n is None else items[: max(int(n), 0)],
    "remaining": _remaining,
    "item": _item,
    "sorted": sorted,
    "lowest": lambda items, n: [item for at, item in enumerate(sorted(items)) if at < n],
    "highest": lambda items, n: [item for at, item in enumerate(sorted(items, reverse=True)) if at < n],
    "range": lambda low, high: list(range(int(low), int(high) + 1)),
    "shift": lambda word, n: Word(int(sorted([0, word.rank + n, len(word.ladder) - 1])[1]), word.ladder),
    "rank": _rank,
    "text": lambda *values: "".join(map(_text, values)),
    "choose": lambda options, default: default,
}
"""Rolls reach these as their totals."""
