"""Answers a question as precisely as was promised, or says why it cannot be answered."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault
from rulewright.base.limits import Limits
from rulewright.base.positions import Span
from rulewright.base.progress import is_watched, report
from rulewright.check.queries import Query
from rulewright.odds.costs import showing_cost
from rulewright.odds.failures import Failure, Steps, refusal
from rulewright.odds.planner import Planner
from rulewright.odds.readings import WHOLE_ROLL
from rulewright.odds.steps import Source, drawn
from rulewright.odds.work import FIRST_PRECISION, Memory, Spread, TooBig, Weights, Work
from rulewright.program.fields import Fields
from rulewright.program.rules import Rule
from rulewright.roll.compiler import placing_faults
from rulewright.values.dice import Pool, Roll

ERROR_BOUND = Fraction(1, 10**12)
LOOSEST_BOUND = Fraction(1, 10**6)
"""For a maneuver that can go too many ways for that one."""
TOO_SELDOM = "never holds, or too seldom to work out"
_MEAN_ERROR = Fraction(1, 10**10)
_FINEST_PRECISION = 400


class Distribution(NamedTuple):
    """Where a tail was cut, `total` is more than the sum of the weights, and the rest bounds every error."""

    weights: Weights
    total: int
    has_mean: bool = True
    """False where ever rarer outcomes are so large that the mean does not settle."""


def answer(planner: Planner, query: Query) -> Distribution:
    """Raises `Fault`; a `Failure` if some roll fails."""
    planner = planner.for_query(query)
    limits, steps, span = query.program.limits, Steps(query.program), query.rule.origin.span

    work = Work(limits, planner.memory, partial(_report, steps, limits))
    good_enough = None
    while True:
        try:
            weights, total = _solved(work, steps, lambda: planner.plan(query.rule, ()), (), span)
        except Fault as fault:
            if good_enough and not isinstance(fault, Failure):
                return good_enough
            raise
        missing = total - sum(weights.values())
        weights, total, _ = where_given(query, weights, total)
        is_last = work.precision >= _FINEST_PRECISION
        if weights and (not missing or missing <= ERROR_BOUND * total):
            _check_size(work, steps, weights, query)
            if not (missing and query.type.is_numeric) or missing * _largest(weights) <= _MEAN_ERROR * total:
                return Distribution(weights, total)
            good_enough = Distribution(weights, total, has_mean=False)
        if is_last or not missing:
            if good_enough:
                return good_enough
            raise never_given(query, TOO_SELDOM if missing else "never holds")
        work.precision += work.precision // 2 if weights else work.precision


def _report(steps: Steps, limits: Limits, at: Span | None, done: int) -> None:
    # Naming the step takes a walk through the whole book.
    if is_watched():
        report(steps.at(at), done, limits.odds_work)


def _check_size(work: Work, steps: Steps, weights: Weights, query: Query) -> None:
    """An answer can be quick to find, and yet too long to sort and hand over."""
    some = list(islice(weights, 0, None, 1 + len(weights) // 8))
    if len(weights) * sum(map(showing_cost, some)) > len(some) * work.limits.odds_work:
        raise refusal(TooBig("odds_work", query.rule.origin.span), work.limits, steps)


def where_given(query: Query, weights: Weights, total: int) -> Distribution:
    """Without the outcomes for which the query's `given`, if it has one, does not hold."""
    if query.given:
        total -= weights.get((), 0)
        weights = {value[0]: weight for value, weight in weights.items() if value}
    return Distribution(weights, total)


def never_given(query: Query, how: str) -> Fault:
    if query.given is None:
        return to_be_estimated(Fault("limit", "the outcomes are too many for these odds to be exact", ""))
    hint = "odds can be given only something that can happen; look at its own odds first"
    return Fault("impossible", f"the condition {how}, so there are no odds to give", hint, query.given)


def _largest(weights: Weights) -> int | Fraction:
    sizes = [sum(value.faces) + value.flat if isinstance(value, Roll) else value for value in weights]
    largest: int | Fraction = max(max(sizes), -min(sizes))
    return largest


def _solved(
    work: Work, steps: Steps, plan: Callable[[], Source], arguments: tuple[Any, ...], span: Span
) -> Spread:
    try:
        with placing_faults(work.limits):
            spread = drawn(work, plan(), arguments, span)
    except TooBig as too_big:
        raise refusal(too_big, work.limits, steps) from None
    if work.fault:
        raise Failure(work.fault, 1 - Fraction(sum(spread.weights.values()), spread.total), not work.cut)
    return spread


def rule_spread(
    planner: Planner,
    rule: Rule,
    arguments: Mapping[str, Any],
    memory: Memory | None = None,
    precision: int = FIRST_PRECISION,
    fields: Fields = None,
    spend: Callable[[int], None] | None = None,
    most_work: int | None = None,
) -> Spread:
    """The raw values of one rule, for raw arguments by the names of its inputs. Raises `Fault`.

    Where arguments can change, `memory` must not outlive the change. Without one, nothing is remembered.
    Each endless tail is cut where 2 to the minus `precision` remains. Only the `fields` of a record are
    worked out. `spend` is told of the work. One that has been cut is given up after `most_work`.
    """
    limits, steps, values = planner.program.limits, Steps(planner.program), tuple(arguments.values())

    def watch(at: Span | None, done: int) -> None:
        if most_work and done > most_work and work.cut:
            raise TooBig("odds_work", at)
        _report(steps, limits, at, done)

    work = Work(limits, memory or Memory(), watch)
    work.precision = precision
    try:
        return _solved(
            work, steps, lambda: planner.plan(rule, tuple(arguments), fields), values, rule.origin.span
        )
    finally:
        if spend:
            spend(limits.odds_work - work.left)


def pool_spread(planner: Planner, pool: Pool, span: Span) -> Spread:
    """Every `Roll` that a pool can show. Raises `Fault`."""
    work = Work(planner.program.limits, planner.memory)
    return _solved(work, Steps(planner.program), lambda: WHOLE_ROLL, (pool,), span)
