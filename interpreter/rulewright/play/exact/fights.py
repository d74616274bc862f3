"""A whole fight as a `Graph`. Its positions are those just before a throw or a decision."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from random import Random

from rulewright.base.errors import Fault
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.odds.work import TooBig
from rulewright.play.exact.book import ExactBook
from rulewright.play.exact.cells import BITS
from rulewright.play.exact.forgetting import Forgetting
from rulewright.play.exact.forking import ForkingRunner
from rulewright.play.exact.forks import Forks
from rulewright.play.exact.graph import Chance, Decided, Decision, Option, Step, Way
from rulewright.play.exact.legs import Legs
from rulewright.play.exact.points import Change, Leg, Point
from rulewright.play.exact.showing import NO_SECRETS, Secrets, Sight, plain
from rulewright.play.exact.stack import Running
from rulewright.play.exact.throws import Throws
from rulewright.play.position import Position, position_of, restore
from rulewright.play.quick.runner import QuickLineup
from rulewright.play.runner import Runner, placed_in_play
from rulewright.program.maneuvers import WHOLE_FIGHT

_MOST_LEGS = 40
"""In a row without a fork. There may be no end to them."""
_WORTH_PLAYING = 1 / 300
"""A way that is less likely than this is left where its legs are no longer known."""
_FEWEST_TO_MERGE, _WORTH_MERGING = 4, 1 / 5_000
_WORK_A_LEG, _WORK_A_WAY = 12, 20
_BYTES_A_POSITION, _BYTES_A_CHANGE, _BYTES_A_VALUE = 150, 500, 300


class FightGraph:
    def __init__(
        self,
        compiled: ExactBook,
        encounter: LoweredEncounter,
        start: Position | None = None,
        side: str | None = None,
        secrets: Secrets = NO_SECRETS,
    ) -> None:
        """With no `start`, it begins with the set-up. `side` is the one that decides, and is not told the `secrets`."""
        self._compiled, self._lineup = compiled, QuickLineup(compiled, encounter)
        move = compiled.moves[WHOLE_FIGHT]
        throws = Throws(compiled.planner, move.maneuver.rule.origin.span)
        self._legs = legs = Legs(self._lineup, throws, move, side)
        legs.result = lambda _: tuple(legs.runner.standing())
        self._forgetting = Forgetting(compiled, encounter, side is not None, start)
        legs.tidy, legs.tidies_anywhere = self._forgetting.apply, not self._forgetting.makes_offers
        self._side, self._secrets = side, secrets
        self._veiled: dict[Point, bool] = {}
        self._by_changes: dict[Hashable, Leg] = {}
        self._twins: dict[Leg, Leg] = {}
        """For a leg that follows an answer, the first that made the same changes."""
        self._positions: list[int] = []
        self._numbers: dict[int, int] = {}
        self._onward: dict[int, tuple[int, int]] = {}
        """From a position at an offer: the number that it surely leads to, and the rounds on the way."""
        if start is None and self._lineup.is_fixed:
            runner = ForkingRunner(self._lineup, throws, Forks(), lambda: None)
            runner.set_up()
            start = position_of(runner)[0]
        self._number(self._entered(start) if start else 0)

    def _entered(self, position: Position) -> int:
        legs, runner = self._legs, Runner(self._lineup, Random(0))
        legs.load(0)
        things = restore(runner, position)
        restore(runner, position, legs.world.twins(things))
        if position.victors is not None:
            return legs.cell.bits_for(legs.ending(position.victors))
        return legs.position_of(runner, None if position.frames else (runner.fight, None), None)

    def number_of(self, position: Position) -> int:
        return self._number(self._entered(position))

    @property
    def work(self) -> int:
        return self._legs.work

    @property
    def size(self) -> int:
        cells = self._legs.world.cells
        bits = BITS * len(cells.placed) // 7
        held = (len(self._positions) + len(self._onward)) * (_BYTES_A_POSITION + bits)
        return held + self._legs.changes * (_BYTES_A_CHANGE + 4 * bits) + cells.values * _BYTES_A_VALUE

    def _number(self, position: int) -> int:
        number = self._numbers.setdefault(position, len(self._positions))
        if number == len(self._positions):
            self._positions.append(position)
        return number

    def step(self, position: int) -> Step:
        legs, at = self._legs, self._positions[position]
        point: Point = legs.cell.value_in(at)
        if point.is_over:
            return Decided(point.result)
        leg = legs.known(point, at) or self._played(point, at)
        if leg is None:
            return Chance(())
        if question := leg.question:
            targets = [self._number(at & change.kept | change.put) for change, _ in leg.changes]
            options = [Option(*one, to) for one, to in zip(question.options, targets, strict=True)]
            return Decision(question.who, question.subject, options, question.usual)
        return Chance(self._ways(self._merged(leg, at), leg.total, at))

    def _ways(self, changes: Iterable[tuple[Change, int]], total: int, position: int) -> list[Way]:
        ways: dict[tuple[int, int], float] = {}
        for (kept, put, to, rounds, *_), weight in changes:
            chance = weight / total
            way = self._without_a_fork(to, position & kept | put, rounds, chance >= _WORTH_PLAYING)
            ways[way] = ways.get(way, 0.0) + chance
        return [Way(to, rounds, chance) for (to, rounds), chance in ways.items()]

    def _merged(self, leg: Leg, position: int) -> Iterable[tuple[Change, int]]:
        """A question in the middle of a formula is a position for each way that the dice before it fell.

        One of them can stand for all in which each answer comes to the same.
        """
        if (
            self._side is None
            or not all(self._is_open(change.to) for change, _ in leg.changes)
            or sum([bool(change.to.turnings) for change, _ in leg.changes]) < _FEWEST_TO_MERGE
        ):
            return leg.changes
        merged: dict[Hashable, tuple[Change, int]] = {}
        futures: dict[Leg, Hashable] = {}
        for change, weight in leg.changes:
            outlook = None
            if change.to.turnings and weight / leg.total >= _WORTH_MERGING:
                with suppress(Fault):
                    outlook = self._outlook(change.to, position & change.kept | change.put, futures)
            first, so_far = merged.get(outlook or change, (change, 0))
            merged[outlook or change] = first, so_far + weight
        return merged.values()

    def _outlook(self, point: Point, position: int, futures: dict[Leg, Hashable]) -> Hashable | None:
        """What is asked there, and what comes of each answer. None if that is another such question."""
        legs = self._legs
        asking = legs.known(point, position) or self._played(point, position)
        if asking is None or asking.question is None:
            return None
        outlook: list[Hashable] = [asking.question[:4]]
        for (kept, put, to, *_), _ in asking.changes:
            answered = position & kept | put
            leg = legs.known(to, answered) or self._played(to, answered)
            if leg is None or any(change.to.turnings for change, _ in leg.changes):
                return None
            if leg not in self._twins:
                self._twins[leg] = self._by_changes.setdefault((leg.total, *leg.changes), leg)
            if (leg := self._twins[leg]) not in futures:
                futures[leg] = frozenset(self._ways(leg.changes, leg.total, answered))
            outlook.append(futures[leg])
        legs.count(_WORK_A_WAY * len(outlook))
        return tuple(outlook)

    def _played(self, point: Point, position: int) -> Leg | None:
        """None if its odds are too big."""
        legs = self._legs
        legs.most_work = legs.work + self._compiled.program.limits.odds_work
        try:
            return legs.played(point, position)
        except TooBig:
            return None
        except Fault as fault:
            if fault.remedy.can_estimate:
                return None
            raise placed_in_play(fault, self._compiled) from None

    def _without_a_fork(self, point: Point, position: int, rounds: int, may_play: bool) -> tuple[int, int]:
        """The number of the position that this one surely comes to, and the rounds that have begun by then."""
        legs, offers, work = self._legs, [], _WORK_A_WAY
        for _ in range(_MOST_LEGS):
            if point.is_before_a_fork or point.is_over:
                break
            if point.is_at_an_offer:
                if known := self._onward.get(position):
                    position, rounds = self._positions[known[0]], rounds + known[1]
                    break
                offers.append((position, rounds))
            leg = legs.known(point, position)
            if leg is None and may_play:
                # If it fails, it does so again in its own step, where its chance is known.
                with suppress(Fault):
                    leg = self._played(point, position)
            if leg is None or leg.question or len(leg.changes) != 1 or leg.changes[0][1] != leg.total:
                break
            change = leg.changes[0][0]
            point, position = change.to, position & change.kept | change.put
            rounds, work = rounds + change.rounds, work + _WORK_A_LEG
        number = self._number(legs.cell.bits_for(point) if point.is_over else position)
        for offer, before in offers:
            self._onward[offer] = number, rounds - before
        legs.count(work)
        return number, rounds

    def is_open(self, position: int) -> bool:
        return self._is_open(self._legs.cell.value_in(self._positions[position]))

    def _is_open(self, point: Point) -> bool:
        if point not in self._veiled:
            running = (part.stage.of.move.name for part in point.shape if isinstance(part, Running))
            self._veiled[point] = bool(self._secrets.fields) or not self._secrets.maneuvers.isdisjoint(
                running
            )
        return not (point.is_blind or self._veiled[point])

    def state_at(self, position: int, *, in_full: bool = False) -> Mapping[str, Mapping[str, str]]:
        runner = self._legs.runner
        frames = self._legs.load(self._positions[position])
        runner.recall_cast()
        forgotten = self._forgetting.forgotten(runner, frames) if frames else set()
        return Sight(runner, self._secrets, forgotten, in_full).state_in_words(frames)

    def view_at(self, position: int) -> Hashable:
        at = self._positions[position]
        leg = self._legs.known(point := self._legs.cell.value_in(at), at) or self._played(point, at)
        assert leg and leg.question
        shown = [plain(value) for what, value in leg.question.shown if self._secrets.shows(what)]
        state = self.state_at(position, in_full=True)
        return tuple(shown), *((who, *fields.items()) for who, fields in state.items())
