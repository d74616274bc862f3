"""Quicker ways through some of `program.operations`, for the values that fights are full of."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from rulewright.base.limits import Meter
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.operations import Items, Number
from rulewright.roll.functions import SURELY_SMALL

Memo = dict[Any, tuple[Any, ...]]
"""A rule's results. A key holds the ids of its arguments, so each result is followed by those, to keep them alive."""


def remember(memo: Memo, key: Any, kept: tuple[Any, ...]) -> Any:
    memo[key] = kept
    return kept[0]


def weighed_things(meter: Meter, items: Items) -> Items:
    """A thing is compared by its identity, so there is nothing more to it."""
    for item in items:
        if item.__class__ is not Thing:
            weighed: Items = ops.weighed(meter, items)
            return weighed
    meter.work -= len(items)
    return items


def all_but(meter: Meter, items: Items, unwanted: Any) -> Items:
    """`items - [unwanted]`, for records."""
    if unwanted.__class__ is not Thing:
        return ops.without(meter, ops.weighed(meter, items), ops.weighed(meter, (unwanted,)))
    meter.work -= len(items)
    if meter.work < 0:
        meter.spend(0)
    if items and items[0] is unwanted and unwanted not in (rest := items[1:]):
        return rest
    if items.count(unwanted) != 1:
        return tuple([item for item in items if item is not unwanted])
    at = items.index(unwanted)
    return items[:at] + items[at + 1 :]


def divide(meter: Meter, left: Number, right: Number) -> Number:
    if left.__class__ is right.__class__ is int and right and abs(left) < SURELY_SMALL > abs(right):
        return _ratio(left, right)
    return ops.divide(meter, left, right)


@lru_cache(maxsize=4096)
def _ratio(left: int, right: int) -> Number:
    return Fraction(left, right) if left % right else left // right


def smallest_of(meter: Meter, items: Items) -> Any:
    meter.work -= len(items)
    return min(items) if items and meter.work >= 0 else ops.smallest_of(meter, items)


def largest_of(meter: Meter, items: Items) -> Any:
    meter.work -= len(items)
    return max(items) if items and meter.work >= 0 else ops.largest_of(meter, items)


IN_PLACE_OF: dict[Any, Any] = {ops.divide: divide, ops.smallest_of: smallest_of, ops.largest_of: largest_of}
