"""Plays each leg of a fight once, and uses it again from every position that agrees in what it read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rulewright.base.progress import worked
from rulewright.odds.work import TooBig
from rulewright.play.exact.book import ExactBook
from rulewright.play.exact.cells import Cell, get_unseen
from rulewright.play.exact.forks import Forks, mixed
from rulewright.play.exact.groups import AGE, Group
from rulewright.play.exact.litter import Litter
from rulewright.play.exact.points import NOT_OVER, Change, Leg, Point
from rulewright.play.exact.runner import (
    ARGUMENTS,
    CAST,
    MADE,
    ROUNDS_LEFT,
    Asked,
    Drawn,
    LegRunner,
    Question,
    Rewound,
)
from rulewright.play.exact.stack import Running, Shape, Stack
from rulewright.play.exact.stages import Stages
from rulewright.play.exact.throws import Throws
from rulewright.play.exact.world import World
from rulewright.play.frames import Frame, Offered, Performing, Suspended
from rulewright.play.moves import Move
from rulewright.play.runner import Arguments, Lineup, Runner

_WORK_A_PATH = 700
_WORK_A_RULES_PATH = 100
_WORK_A_VALUE = 25
_MOST_MASKS = 24


class Legs:
    """They lead through one maneuver, once any frames that were running have been finished."""

    def __init__(self, lineup: Lineup, throws: Throws, move: Move, side: str | None = None) -> None:
        assert isinstance(lineup.compiled, ExactBook)
        self._compiled, self._throws, self._move = lineup.compiled, throws, move
        self._stages = Stages(lineup.compiled, move)
        self.world = World(lineup.compiled)
        self._stack, self._litter = Stack(lineup.compiled, self.world), Litter(lineup.compiled)
        self.runner = LegRunner(lineup, throws, partial(self.spend, _WORK_A_RULES_PATH), self.world, side)
        self.world.take_in(self.runner.ledger, range(len(self.runner.ledger)))
        self._points: dict[object, Point] = {}
        self._nowhere = Point((), None, (), NOT_OVER)
        self.cell = Cell(self.world.cells, self._nowhere)
        self.changes = 0
        self.most_work = lineup.compiled.program.limits.odds_work
        """A leg that takes `work` past this raises `TooBig`."""
        self.tidy: Callable[[Runner, Sequence[Frame]], None] | None = None
        """May rewrite the things, whenever a leg ends at an offer."""
        self.tidies_anywhere = False
        self.result: Callable[[Any], Any] = lambda value: value
        """Is given what the maneuver ends with."""

    @property
    def work(self) -> int:
        return self._throws.work

    def count(self, work: int) -> None:
        self._throws.work += work

    def spend(self, work: int) -> None:
        self._throws.work += work
        worked("following every way that it can go", work, self.work, self.most_work)
        if self.work > self.most_work:
            raise TooBig("odds_work", None)

    def position_of(self, other: Runner, arguments: Arguments | None, rounds_left: int | None) -> int:
        """Of a runner whose things are the `world`'s. With no `arguments`, the maneuver is among its frames.

        Position 0 is that of a fight which has yet to be set up.
        """
        ledger, self.runner.fight = self.runner.ledger, other.fight
        ledger[CAST], ledger[ROUNDS_LEFT] = tuple(other.cast.values()), rounds_left
        ledger[ARGUMENTS] = None if arguments is None else tuple(arguments)
        for sheet, live in other.live.items():
            if live:
                self.world.live[sheet].extend(live)
        return self._change(self._nowhere, other.suspended[::-1], NOT_OVER).put

    def load(self, position: int) -> list[Frame]:
        """Puts the things as they are there, and gives the frames."""
        point: Point = self.cell.value_in(position)
        return self._loaded(point, position, self._stack.frames(point.shape, position))

    def _loaded(self, point: Point, position: int, frames: list[Frame]) -> list[Frame]:
        self.world.load(position, point.referring or ())
        if point.referring is None:
            return frames[:]
        return [type(frame)(*map(self.world.thawed, frame)) for frame in frames]

    def ending(self, result: Any) -> Point:
        return self._point((), None, (), result)

    def known(self, point: Point, position: int) -> Leg | None:
        for mask, legs in point.legs.items():
            if leg := legs.get(position & mask):
                return leg
        return None

    def played_within(self, point: Point, position: int, precision: int | None, most_work: int | None) -> Leg:
        """As `Throws` takes those two. A rough one takes the place of any that is known for the position."""
        for mask, legs in point.legs.items() if precision else ():
            legs.pop(position & mask, None)
        self._throws.precision, self._throws.most_work = precision, most_work
        try:
            leg = self.played(point, position)
        finally:
            self._throws.precision = self._throws.most_work = None
        leg.precision = precision
        return leg

    def played(self, point: Point, position: int) -> Leg:
        """Raises `Fault` and `TooBig`."""
        cells = self.world.cells
        frames = self._stack.frames(point.shape, position)
        cells.read = cells.passed_on = 0
        forks = Forks(point.turnings)
        try:
            paths = list(forks.paths(partial(self._path, point, position, frames, forks)))
        except Drawn as drawn:
            paths = self._with_each(point, drawn)
        except Asked as asked:
            question: Question = asked.args[0]
            answers = [self._within(point, (*point.turnings, (at,))) for at in range(len(question.options))]
            return self._kept(point, position, Leg(cells.read, [(one, 1) for one in answers], 1, question))
        weights, total = mixed(paths).in_lowest_terms()
        return self._kept(
            point, position, Leg(cells.read, sorted(weights.items(), key=lambda one: -one[1]), total, None)
        )

    def _kept(self, point: Point, position: int, leg: Leg) -> Leg:
        mask = leg.read | self.world.cells.passed_on
        if mask not in point.legs and len(point.legs) >= _MOST_MASKS:
            # Too many would be slow to look through.
            for other in point.legs:
                mask |= other
        point.legs.setdefault(mask, {})[position & mask] = leg
        self.changes += len(leg.changes)
        return leg

    def _path(self, point: Point, position: int, frames: list[Frame], forks: Forks) -> Change:
        runner, shape = self.runner, point.shape
        self.spend(_WORK_A_PATH)
        runner.suspended = self._loaded(point, position, frames)
        innermost = shape[-1] if shape else None
        is_past_mark = isinstance(innermost, Running) and innermost.stage.is_idle
        runner.begin(forks, is_at_a_mark=bool(shape) and not is_past_mark)
        runner.gifts = (len(shape) + 1) * AGE
        # A step's values are handed out without playing each, once it is clear that many positions throw it.
        runner.may_draw = bool(point.legs)
        if is_past_mark and not point.turnings and isinstance(innermost, Running):
            stages, depth = innermost.stage.of, sum([isinstance(part, Running) for part in shape])
            if stages.kinds[innermost.stage.number + 1 :][:1] == ["effect"]:
                runner.begun_in = stages.move.maneuver.rule, runner.depth - depth
        try:
            result = self._play(point)
        except Drawn:
            raise
        except Rewound as stop:
            return self._rewound(point, stop.frames)
        except Suspended as stop:
            if self.tidy and (self.tidies_anywhere or isinstance(stop.frames[0], Offered)):
                runner.recall_cast()
                self.tidy(runner, stop.frames)
                self._clear_litter(shape, stop.frames)
            return self._change(point, stop.frames[::-1], NOT_OVER)
        except Asked as asked:
            # No frames come out with a question, to tell which of their steps it rests on.
            self._stack.read_all(shape)
            if not forks.has_forked:
                raise
            return self._within(point, forks.taken(), is_blind=asked.args[0].is_blind)
        finally:
            self._throws.work += runner.work_done
        return self._change(point, [], self.result(result))

    def _rewound(self, point: Point, frames: Sequence[Frame], step: tuple[int, Any] | None = None) -> Change:
        """To the mark before the effect that was begun, with its steps so far, and this one."""
        innermost, *outer = frames
        assert isinstance(innermost, Performing)
        values = list(innermost.values)
        if step:
            values[step[0]] = step[1]
        before = innermost._replace(stage=innermost.stage - 1, values=tuple(values))
        return self._change(point, [*outer[::-1], before], NOT_OVER, afresh=True)

    def _with_each(self, point: Point, drawn: Drawn) -> list[tuple[Change, int, int]]:
        part, (weights, total) = point.shape[-1], drawn.spread
        assert isinstance(part, Running)
        at = part.stage.of.slots.index(drawn.slot)
        change = self._rewound(point, drawn.frames, (at, next(iter(weights))))
        self.spend(_WORK_A_VALUE * len(weights))
        puts = self._stack.with_each(change.to.shape, at, weights, change.put)
        return [
            (change._replace(put=put), weight, total)
            for put, weight in zip(puts, weights.values(), strict=True)
        ]

    def _clear_litter(self, shape: Shape, frames: Sequence[Frame]) -> None:
        ledger = self.runner.ledger
        if made := ledger[MADE]:
            self._stack.read_all(shape)
            roots = [self.runner.fight, ledger[CAST], *map(tuple, frames)]
            lost = self._litter.among(made, roots, self.runner.live)
            ledger[MADE] = tuple([thing for thing in made if thing not in lost])
            for thing in lost:
                self.world.clear_away(thing)

    def _play(self, point: Point) -> Any:
        runner = self.runner
        if point is self._nowhere:
            runner.set_up()
            return self._move.perform(runner, runner.fight, None)
        runner.refill()
        if point.shape and isinstance(first := point.shape[0], Running) and first.stage.of is self._stages:
            return runner.resume(self._move, None)
        runner.go_on()
        arguments, runner.ledger[ARGUMENTS] = runner.ledger[ARGUMENTS], None
        return self._move.perform(runner, *arguments)

    def _point(self, *key: Any) -> Point:
        return self._points.get(key) or self._points.setdefault(key, Point(*key))

    def _within(
        self, point: Point, turnings: tuple[tuple[Any, ...], ...], *, is_blind: bool = False
    ) -> Change:
        to = self._point(point.shape, point.referring, turnings, NOT_OVER)
        to.is_before_a_fork = True
        to.is_blind |= is_blind or point.is_blind
        return Change(~self.cell.mask, self.cell.bits_for(to), to, 0, 0, 0)

    def _change(self, point: Point, frames: Sequence[Frame], result: Any, *, afresh: bool = False) -> Change:
        world = self.world
        held, depth, frames = world.held, len(frames), self._stack.folded(frames)
        outermost = self._stages if get_unseen(self.runner.ledger, ARGUMENTS) is None else None
        shape, steps = self._stack.changed(
            point.shape, frames, outermost, afresh=afresh or point.referring is not None
        )
        overwritten = changed = put = 0
        referring = []
        for cell, value in steps.items():
            put |= cell.bits_for(value)
            overwritten |= cell.mask
        for cell, value, refers in world.changes(partial(self._stack.newer_than, shape, frames)):
            put |= cell.bits_for(value)
            if isinstance(cell, Group):
                changed |= cell.mask
            else:
                overwritten |= cell.mask
            if refers:
                referring.append(cell)
        to = self._point(shape, None if held == world.held else frozenset(referring), (), result)
        to.is_before_a_fork |= self.runner.is_before_a_fork
        kept = ~(changed | overwritten | self.cell.mask)
        return Change(
            kept, put | self.cell.bits_for(to), to, self.runner.rounds, depth - len(frames), overwritten
        )
