"""The exact odds of a maneuver. Everyone follows their policies."""

from collections.abc import Callable
from typing import Any, NamedTuple

from rulewright.base.advice import to_be_estimated
from rulewright.base.limits import over_limit
from rulewright.odds.answers import ERROR_BOUND, LOOSEST_BOUND
from rulewright.odds.work import Spread, TooBig, Weights
from rulewright.play.exact.book import ExactBook
from rulewright.play.exact.flow import QUICK, Ending, Flow
from rulewright.play.exact.forking import ForkingRunner
from rulewright.play.exact.forks import Forks, mixed
from rulewright.play.exact.legs import Legs
from rulewright.play.exact.settling import Settling
from rulewright.play.exact.throws import Throws
from rulewright.play.frames import Performing
from rulewright.play.moves import Move
from rulewright.play.position import position_of
from rulewright.play.runner import Arguments, Lineup, Runner

_WORK_A_START = 5_000
_FAIR = 6_000_000
"""After so much, the loosest bound will do."""
_FIRST_PRECISION, _LAST_PRECISION = 24, 1_000


class Ready(NamedTuple):
    arguments: Arguments
    read_out: Callable[[Runner, Any], Any] | None
    """Makes the answer from the state at the end and the maneuver's result. Without it, that is the answer."""


class ManeuverOdds:
    def __init__(self, lineup: Lineup, move: Move, counted: Callable[[Weights], int]) -> None:
        """`counted` gives the weight of those results of which the odds will be told."""
        assert isinstance(lineup.compiled, ExactBook)
        self._lineup, self._compiled, self._move, self._counted = lineup, lineup.compiled, move, counted
        self._limits, self._span = lineup.compiled.program.limits, move.maneuver.rule.origin.span
        self._throws = Throws(lineup.compiled.planner, self._span)

    def spread(self, prepare: Callable[[Runner], Ready]) -> Spread:
        """`prepare` puts a new runner where the maneuver starts, and may throw dice. Raises `Fault`."""
        forks = Forks()

        def attempt() -> Spread:
            self._spend(_WORK_A_START)
            runner = ForkingRunner(
                self._lineup, self._throws, forks, lambda: self._spend(_WORK_A_START // 50)
            )
            return self._from(runner, prepare(runner))

        try:
            starts = list(forks.paths(attempt))
        except TooBig as too_big:
            cause = "this maneuver can go too many ways for exact odds"
            raise to_be_estimated(over_limit(self._limits, too_big.limit, cause)).at(self._span) from None
        return mixed(
            [
                (value, weight * part, total * found.total)
                for found, weight, total in starts
                for value, part in found.weights.items()
            ]
        )

    def _spend(self, work: int) -> None:
        self._throws.work += work
        if self._throws.work > self._limits.odds_work:
            raise TooBig("odds_work", None)

    def _from(self, runner: Runner, ready: Ready) -> Spread:
        legs = Legs(self._lineup, self._throws, self._move)
        given = Performing("", 0, 0, (), tuple(ready.arguments))
        try:
            for thing in position_of(runner, [*runner.suspended, given])[1]:
                thing.out = None
                if thing.sheet not in runner.live:
                    legs.world.take_in(thing, self._compiled.varying[thing.sheet])
            start = legs.position_of(runner, ready.arguments, runner.rounds_left)
            settle = (
                None
                if ready.read_out
                else Settling(legs, self._move, ready.arguments, runner.suspended).settle
            )
            return self._followed(legs, Flow(legs, start, settle), ready)
        finally:
            legs.world.let_go()

    def _followed(self, legs: Legs, flow: Flow, ready: Ready) -> Spread:
        """Ever less likely positions, for as long as that is worth the work."""
        precision, good_enough = _FIRST_PRECISION, None
        while True:
            try:
                flow.follow(precision)
            except TooBig:
                if good_enough is None:
                    raise
                return self._read_out(legs, *good_enough, ready)
            endings, results = flow.endings(), dict[Any, int]()
            for ending in endings:
                results[ending.result] = results.get(ending.result, 0) + ending.weight
            missing, counted = flow.total - sum(results.values()), self._counted(results)
            is_fine = missing <= ERROR_BOUND * counted
            is_done = missing < LOOSEST_BOUND * counted if flow.rough else not flow.weight_put_off
            if is_done or precision > _LAST_PRECISION or (is_fine and legs.work > QUICK):
                return self._read_out(legs, endings, flow.total, ready)
            if missing < LOOSEST_BOUND * counted:
                good_enough, legs.most_work = (endings, flow.total), min(legs.most_work, _FAIR)
            if flow.rough and 2 * flow.weight_put_off < missing:
                flow.sharpen()
            precision += 3 if legs.work > QUICK else precision // 2

    def _read_out(self, legs: Legs, endings: list[Ending], total: int, ready: Ready) -> Spread:
        weights: Weights = {}
        for result, position, weight in endings:
            if ready.read_out:
                legs.load(position)
                result = ready.read_out(legs.runner, result)
            weights[result] = weights.get(result, 0) + weight
        return Spread(weights, total).in_lowest_terms()
