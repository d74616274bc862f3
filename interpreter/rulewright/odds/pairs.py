"""An operation on two values that are independent of each other."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

from rulewright.base.errors import Fault
from rulewright.odds.costs import weight_cost
from rulewright.odds.sums import convolve
from rulewright.odds.work import Weights, Work
from rulewright.program import operations as ops
from rulewright.program.nodes import Operation

# How many values on the right lie below the turning point, and whether the test holds for those.
_COMPARISONS: dict[Operation, tuple[Callable[..., int], bool]] = {
    ops.more: (bisect_left, True),
    ops.at_least: (bisect_right, True),
    ops.less: (bisect_right, False),
    ops.at_most: (bisect_left, False),
}
_ORDERED: tuple[Operation, ...] = (*_COMPARISONS, ops.equal, ops.unequal, ops.larger, ops.smaller)
QUICK: tuple[Operation, ...] = (ops.add, ops.subtract, *_ORDERED)
"""Those that need not go through every pair of values."""


def paired(work: Work, operation: Operation, left: Weights, right: Weights, are_whole: bool) -> Weights:
    if not left or not right:
        return {}
    if are_whole and operation is ops.add:
        return convolve(work, left, right)
    if are_whole and operation is ops.subtract:
        return convolve(work, left, {-value: weight for value, weight in right.items()})
    bits = next(iter(left.values())).bit_length(), next(iter(right.values())).bit_length()
    cost = weight_cost(*bits)
    if operation in _ORDERED:
        work.spend((len(left) + len(right)) * (2 + cost))
        return {value: weight for value, weight in _ordered(operation, left, right).items() if weight}
    work.spend(len(left) * len(right) * (cost + (2 if are_whole else 8)))
    function = partial(operation, work) if operation in ops.METERED else operation
    results: Weights = {}
    for one, weight in left.items():
        for other, factor in right.items():
            try:
                value = function(one, other)
            except Fault as fault:
                work.fail(fault.at(work.at) if work.at else fault)
            else:
                work.made(value)
                results[value] = results.get(value, 0) + weight * factor
        work.hold(len(results), sum(bits))
    return results


def _ordered(operation: Operation, left: Weights, right: Weights) -> Weights:
    everything = sum(left.values()) * sum(right.values())
    if operation in (ops.equal, ops.unequal):
        same = sum([weight * right.get(value, 0) for value, weight in left.items()])
        return {operation is ops.equal: same, operation is not ops.equal: everything - same}
    if operation in _COMPARISONS:
        find, holds = _COMPARISONS[operation]
        values = sorted(right)
        below = [0, *accumulate([right[value] for value in values])]
        found = sum([weight * below[find(values, value)] for value, weight in left.items()])
        return {holds: found, not holds: everything - found}
    results: dict[Any, int] = {}
    one = other = before = 0
    for value in sorted({*left, *right}, reverse=operation is ops.smaller):
        one, other = one + left.get(value, 0), other + right.get(value, 0)
        results[value], before = one * other - before, one * other
    return results
