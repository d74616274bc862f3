"""Pushes a maneuver's chances through its legs, and merges the positions that differ only in what is not read again.

What is read again from each point is found on the way. One position stands for all that are merged with it, so if
it later turns out that they differed in something that is read, the flow starts again, on legs that are now known.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from math import gcd
from operator import attrgetter
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.odds.work import TooBig
from rulewright.play.exact.legs import Legs
from rulewright.play.exact.liveness import Liveness
from rulewright.play.exact.points import Leg, Point
from rulewright.play.exact.stack import Running
from rulewright.play.frames import Changing, Expiring, Reacting

_WORK_A_POSITION, _WORK_A_CHANGE, _WORK_AT_ONCE = 6, 6, 5_000
_DEARER_TO_PLAY, _DEARER_TO_START_AGAIN = 3, 7
"""To be followed, a position must be 2 to the this times as likely if its leg is new, or may start the flow again."""
_GAIN_BY_MERGING = 1
"""One that falls short by only so many halvings may yet be merged with others."""
QUICK = 1_000_000
"""Up to so much work, every way is followed to its end, so that any fault on it is found."""
_TOO_RARE_TO_FAIL = 43
"""Laps that go too deep are cut off, if their chance is under 2 to the minus this."""
_DEAR_LEG, _DEAR_CROWD = 1_000_000, 4_000_000
"""Past this work, for one leg or for all that wait at a point, they are played roughly."""
_FEW, _MANY = 3, 1_000
_FINENESS, _ROUGHEST, _GRADE = 24, 4, 4
"""The rough legs from one point may lose 2 to the minus the first of these, of the whole."""
_MOST_CHANGES = 2_000_000

Settle = Callable[[int], tuple[int, Point | None]]
"""Gives the cells that it looked at, and how the maneuver will end, if that is already sure."""


class Ending(NamedTuple):
    result: Any
    position: int
    weight: int


class _Waiting:
    __slots__ = ("followed", "leg", "own_chance", "position", "weight")

    def __init__(self, position: int, weight: int, own_chance: float) -> None:
        self.position, self.weight = position, weight
        self.own_chance = own_chance
        """Of the one way by which this very position was come to."""
        self.leg: Leg | None = None
        """Once the likeliest of its changes, so many, have been `followed`."""
        self.followed = 0

    @property
    def weight_left(self) -> int:
        if self.leg is None:
            return self.weight
        return (
            self.weight // self.leg.total * sum([weight for _, weight in self.leg.changes[self.followed :]])
        )


class _Crowd(dict[int, _Waiting]):
    """The positions that have come to one point, by the cells that were known to be read again when the first did."""

    __slots__ = ("blurred", "live")

    def __init__(self, live: int) -> None:
        self.live = live
        self.blurred = 0
        """The bits in which those that were merged differed."""


class Flow:
    def __init__(self, legs: Legs, start: int, settle: Settle | None) -> None:
        """With no way to `settle`, the whole of the last position is wanted, and not only the result."""
        self._legs, self._start = legs, start
        self._live = Liveness(0 if settle else -1)
        self._settle = settle
        self.rough: set[Point] = set()
        """Where the tails of throws are cut short, since following them from every position would be too dear."""
        self._fineness = _FINENESS
        self._begin()

    def _begin(self) -> None:
        self.total = 1
        self._waiting: dict[tuple[int, Point], _Crowd] = {}
        """By lap and point."""
        self._put_off: list[tuple[int, Point, _Waiting]] = [
            (0, self._legs.cell.value_in(self._start), _Waiting(self._start, 1, 1.0))
        ]
        self._queue: list[tuple[int, Any, int, Point]] = []
        self._queued = 0
        self._blurred: dict[Point, int] = {}

    @property
    def weight_put_off(self) -> int:
        return sum(one.weight_left for *_, one in self._put_off)

    def endings(self) -> list[Ending]:
        return [
            Ending(point.result, one.position, one.weight)
            for (_, point), at in self._waiting.items()
            for one in at.values()
        ]

    def follow(self, precision: int) -> None:
        """All but the positions whose chance is under 2 to the minus this, which are put off until the next call."""
        while True:
            put_off, self._put_off = self._put_off, []
            for lap, point, one in put_off:
                if one.leg:
                    self._legs.spend(self._take(lap, point, one, one.leg, precision))
                elif one.weight << precision + _GAIN_BY_MERGING < self.total:
                    self._put_off.append((lap, point, one))
                else:
                    self._arrive(lap, point, one.position, one.weight, one.own_chance)
            while self._queue:
                lap, *_, point = heappop(self._queue)
                self._leave(lap, point, precision)
            if not any(bits & self._live[point] for point, bits in self._blurred.items()):
                return
            self._begin()

    def sharpen(self) -> None:
        """Starts again, to play the rough legs less roughly."""
        self._fineness += 2 * _GRADE
        self._begin()

    def _arrive(self, lap: int, point: Point, position: int, weight: int, own_chance: float) -> None:
        crowd = self._waiting.get((lap, point))
        if crowd is None:
            crowd = self._waiting[lap, point] = _Crowd(self._live[point])
            if not point.is_over:
                self._queued += 1
                heappush(self._queue, (lap, _order(point), self._queued, point))
        if (other := crowd.get(key := position & crowd.live)) is None:
            crowd[key] = _Waiting(position, weight, own_chance)
        else:
            other.weight += weight
            crowd.blurred |= other.position ^ position

    def _leave(self, lap: int, point: Point, precision: int) -> None:
        legs, live, crowd = self._legs, self._live, self._waiting.pop((lap, point))
        self._blurred[point] = self._blurred.get(point, 0) | crowd.blurred
        self._leaving = leaving = list(crowd.values())
        if len(leaving) < _MANY:
            leaving.sort(key=attrgetter("weight"))
        played: list[int] = []
        self._crowd = len(leaving)
        if lap + len(point.shape) // 2 > legs.runner.limits.nesting:
            if sum(one.weight for one in leaving) << _TOO_RARE_TO_FAIL < self.total:
                return
            legs.runner.too_deep()
        # A change that waits on its triggers has its value already, and may undo what they have done.
        is_pending = any(isinstance(part, Changing) and not part.is_made for part in point.shape)
        settle = None if is_pending else self._settle
        looked_at = work = 0
        while leaving:
            one, end = leaving[-1], None
            position = one.position
            if settle and legs.work > QUICK:
                cells, end = settle(position)
                looked_at |= cells
            leg = None if end else legs.known(point, position)
            if end:
                self._arrive(0, end, 0, one.weight, one.own_chance)
            elif one.weight << precision - (0 if leg else _DEARER_TO_PLAY) < self.total:
                self._put_off.append((lap, point, one))
            else:
                if leg is None or leg.precision:
                    leg = self._leg(point, one, leg, played)
                if leg not in live.seen and self._is_too_upsetting(point, one, leg, precision):
                    self._put_off.append((lap, point, one))
                else:
                    work += self._take(lap, point, one, leg, precision)
            leaving.pop()
            if (work := work + _WORK_A_POSITION) > _WORK_AT_ONCE or not leaving:
                legs.spend(work)
                work = 0
        live.add(point, looked_at)

    def _is_too_upsetting(self, point: Point, one: _Waiting, leg: Leg, precision: int) -> bool:
        """A leg that reads something new may start the flow again, which an unlikely one is not worth."""
        is_new = bool(leg.read & ~self._live[point]) and bool(self._live[point])
        return (
            is_new
            and self._legs.work > QUICK
            and one.weight << precision < self.total << _DEARER_TO_START_AGAIN
        )

    def _take(self, lap: int, point: Point, one: _Waiting, leg: Leg, precision: int) -> int:
        """Those of its changes that are likely enough. Gives the work."""
        if leg not in self._live.seen:
            self._live.add_leg(point, leg)
        if one.weight % leg.total:
            self._refine(leg.total // gcd(one.weight, leg.total))
        arrive, position, chance, total = self._arrive, one.position, one.own_chance, leg.total
        share, first = one.weight // total, one.followed
        least = (self.total >> precision + _GAIN_BY_MERGING) // share if len(leg.changes) > 1 else 0
        for (kept, put, to, _, laps, _), weight in leg.changes[first:] if first else leg.changes:
            if weight < least:
                one.leg = leg
                self._put_off.append((lap, point, one))
                break
            arrive(lap + laps, to, position & kept | put, share * weight, chance * (weight / total))
            one.followed += 1
        return _WORK_A_CHANGE * (1 + one.followed - first)

    def _leg(self, point: Point, one: _Waiting, known: Leg | None, played: list[int]) -> Leg:
        """`played` has the work of each so far from this crowd, by which that of the rest is judged."""
        legs, left = self._legs, len(self._leaving)
        if point not in self.rough and not known:
            before, may_be_rough = legs.work, _FEW < left < _MANY
            if leg := self._played(point, one, most_work=_DEAR_LEG // (4 if self.rough else 1)):
                played.append(legs.work - before)
                # The first has paid for planning the rules.
                is_dear = len(played) > _FEW and sum(played[1:]) * left > (len(played) - 1) * _DEAR_CROWD
                if is_dear and may_be_rough and sum([weight for _, weight in leg.changes]) < leg.total:
                    self.rough.add(point)
                return leg
            self.rough.add(point)
        needed = self._fineness + (self._crowd - 1).bit_length()
        needed -= self.total.bit_length() - one.weight.bit_length()
        if known and (known.precision or 0) >= needed - 1:
            return known
        leg = self._played(point, one, max(_ROUGHEST, needed + -needed % _GRADE))
        assert leg
        return leg

    def _played(
        self, point: Point, one: _Waiting, precision: int | None = None, most_work: int | None = None
    ) -> Leg | None:
        """None if one of its rules has endless outcomes, and would take more than `most_work`."""
        if self._legs.changes + sum(map(len, self._waiting.values())) > _MOST_CHANGES:
            raise TooBig("outcomes", None)
        try:
            return self._legs.played_within(point, one.position, precision, most_work)
        except Fault as fault:
            if most_work and fault.limit == "odds_work":
                return None
            forks = self._legs.runner.forks
            if (chance := one.own_chance * (forks.weight / forks.total)) < 1 and fault.code != "limit":
                fault.hint += f"; this is reached with a probability of at least {chance:.3g}"
            raise

    def _refine(self, times: int) -> None:
        """Makes every weight a multiple of this."""
        self.total *= times
        waiting = [one for at in self._waiting.values() for one in at.values()]
        for one in (*self._leaving, *waiting, *(one for *_, one in self._put_off)):
            one.weight *= times
        self._legs.spend(2 * (len(waiting) + len(self._put_off)))


def _order(point: Point) -> list[tuple[int, int]]:
    """Earlier points go first, so that whatever will come to a later one has been merged there before it is left."""
    return [
        (part.stage.number, -part.to_go)
        if isinstance(part, Running)
        else (part.trigger, -len(part.fighters))
        if isinstance(part, Reacting)
        else (0, -len(part.conditions) if isinstance(part, Expiring) else 0)
        for part in point.shape
    ]
