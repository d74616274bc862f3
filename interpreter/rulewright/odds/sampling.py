"""Estimates odds by rolling, where that is asked for."""

from math import sqrt
from random import Random

from rulewright.base.errors import Fault
from rulewright.base.progress import worked
from rulewright.check.queries import Query
from rulewright.odds.answers import Distribution, never_given, where_given
from rulewright.odds.failures import failing_roll, with_example
from rulewright.odds.work import Weights
from rulewright.roll.compiler import Compiler, placed
from rulewright.roll.runs import Run

_Z_95 = 1.959963984540054


def sampled(fast: Compiler, traced: Compiler, query: Query, rolls: int, seed: int) -> Distribution:
    """With `given`, the total is the number of rolls for which it held. Raises `Fault`."""
    function, limits = fast.function(query.rule, query.program), query.program.limits
    run = Run(limits, Random(seed))
    counts: Weights = {}
    for done in range(1, rolls + 1):
        run.work = limits.steps
        try:
            value = function(run)
        except (Fault, RecursionError) as error:
            fault, faces = failing_roll(traced, query) or (placed(error, limits), [])
            raise with_example(fault, f"sampling met an error at roll {done:,}", faces) from None
        counts[value] = counts.get(value, 0) + 1
        worked("sampling", 10 + limits.steps - run.work, done, rolls)
    found = where_given(query, counts, rolls)
    if not found.weights:
        raise never_given(query, f"held in none of the {rolls:,} rolls")
    return found


def wilson_interval(count: int, rolls: int) -> tuple[float, float]:
    """The 95% score interval, which stays honest for outcomes that were seldom or never seen."""
    square = _Z_95**2
    middle = (count + square / 2) / (rolls + square)
    half = _Z_95 * sqrt(count * (rolls - count) / rolls + square / 4) / (rolls + square)
    return 0.0 if count == 0 else middle - half, 1.0 if count == rolls else middle + half
