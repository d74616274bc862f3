"""Pushes a maneuver's chances through its legs, and merges the positions that differ only in what is not read again.

What is read again from each point is found on the way. One position stands for all that are merged with it, so if
it later turns out that they differed in something that is read, the flow starts again, on legs that are now known.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from math import gcd
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.odds.work import TooBig
from rulewright.play.exact.legs import Leg, Legs, Point
from rulewright.play.exact.stack import Running
from rulewright.play.frames import Expiring, Reacting

_WORK_A_POSITION, _WORK_A_CHANGE = 14, 7
QUICK = 1_000_000
"""Up to so much work, every way is followed to its end, so that any fault on it is found."""
_MOST_CHANGES = 2_000_000

Settle = Callable[[int], tuple[int, Point | None]]
"""Gives the cells that it looked at, and how the maneuver will end, if that is already sure."""


class Ending(NamedTuple):
    result: Any
    position: int
    weight: int


class _Waiting:
    __slots__ = ("own_chance", "position", "weight")

    def __init__(self, position: int, weight: int, own_chance: float) -> None:
        self.position, self.weight = position, weight
        self.own_chance = own_chance
        """Of the one way by which this very position was come to."""


class _Liveness:
    """For each point, the cells that some leg from there, or after it, has been seen to read."""

    def __init__(self, at_the_end: int) -> None:
        self._at_the_end = at_the_end
        self._live: dict[Point, int] = {}
        self._through: dict[Point, dict[Point, int]] = {}
        """For each point, those that lead to it, and the cells that may come through from each."""
        self.seen: set[Leg] = set()

    def __getitem__(self, point: Point) -> int:
        return self._at_the_end if point.is_over else self._live.get(point, 0)

    def add_leg(self, point: Point, leg: Leg) -> None:
        self.seen.add(leg)
        read = leg.read
        for to, overwritten in {(change.to, change.overwritten) for change, _ in leg.changes}:
            sources = self._through.setdefault(to, {})
            sources[point] = sources.get(point, 0) | ~overwritten
            read |= self[to] & ~overwritten
        self.add(point, read)

    def add(self, point: Point, read: int) -> None:
        waiting = [(point, read)]
        while waiting:
            point, read = waiting.pop()
            if new := read & ~self[point]:
                self._live[point] = self[point] | new
                waiting += [(source, new & cells) for source, cells in self._through.get(point, {}).items()]


class Flow:
    def __init__(self, legs: Legs, start: int, settle: Settle | None) -> None:
        """With no way to `settle`, the whole of the last position is wanted, and not only the result."""
        self._legs, self._start = legs, start
        self._live = _Liveness(0 if settle else -1)
        self._settle = settle
        self._begin()

    def _begin(self) -> None:
        self.total = 1
        self._waiting: dict[Point, dict[int, _Waiting]] = {}
        self._put_off: list[tuple[Point, _Waiting]] = [
            (self._legs.cell.value_in(self._start), _Waiting(self._start, 1, 1.0))
        ]
        self._queue: list[tuple[Any, int, Point]] = []
        self._queued = 0
        self._blurred: dict[Point, int] = {}
        """The bits in which the positions that were merged at each point differed."""

    @property
    def weight_put_off(self) -> int:
        return sum(one.weight for _, one in self._put_off)

    def endings(self) -> list[Ending]:
        return [
            Ending(point.result, one.position, one.weight)
            for point, at in self._waiting.items()
            for one in at.values()
        ]

    def follow(self, precision: int) -> None:
        """All but the positions whose chance is under 2 to the minus this, which are put off until the next call."""
        while True:
            put_off, self._put_off = self._put_off, []
            for point, one in put_off:
                self._arrive(point, one.position, one.weight, one.own_chance)
            while self._queue:
                self._leave(heappop(self._queue)[-1], precision)
            if not any(bits & self._live[point] for point, bits in self._blurred.items()):
                return
            self._begin()

    def _arrive(self, point: Point, position: int, weight: int, own_chance: float) -> None:
        waiting = self._waiting.get(point)
        if waiting is None:
            waiting = self._waiting[point] = {}
            if not point.is_over:
                self._queued += 1
                heappush(self._queue, (_order(point), self._queued, point))
        key = position & self._live[point]
        if (other := waiting.get(key)) is None:
            waiting[key] = _Waiting(position, weight, own_chance)
        else:
            other.weight += weight
            if other.position != position:
                self._blurred[point] = self._blurred.get(point, 0) | other.position ^ position

    def _leave(self, point: Point, precision: int) -> None:
        legs, live = self._legs, self._live
        self._leaving = leaving = list(self._waiting.pop(point).values())
        while leaving:
            one = leaving[-1]
            looked_at, end = self._settle(one.position) if self._settle and legs.work > QUICK else (0, None)
            live.add(point, looked_at)
            if end:
                self._arrive(end, 0, one.weight, one.own_chance)
            elif one.weight << precision < self.total:
                self._put_off.append((point, one))
            else:
                leg = legs.known(point, one.position) or self._played(point, one)
                legs.spend(_WORK_A_POSITION + _WORK_A_CHANGE * len(leg.changes))
                if leg not in live.seen:
                    live.add_leg(point, leg)
                if one.weight % leg.total:
                    self._refine(leg.total // gcd(one.weight, leg.total))
                position, share = one.position, one.weight // leg.total
                for (kept, put, to, _, _), weight in leg.changes:
                    self._arrive(
                        to, position & kept | put, share * weight, one.own_chance * (weight / leg.total)
                    )
            leaving.pop()

    def _played(self, point: Point, one: _Waiting) -> Leg:
        if self._legs.changes + sum(map(len, self._waiting.values())) > _MOST_CHANGES:
            raise TooBig("outcomes", None)
        try:
            return self._legs.played(point, one.position)
        except Fault as fault:
            forks = self._legs.runner.forks
            if (chance := one.own_chance * (forks.weight / forks.total)) < 1 and fault.code != "limit":
                fault.hint += f"; this is reached with a probability of at least {chance:.3g}"
            raise

    def _refine(self, times: int) -> None:
        """Makes every weight a multiple of this."""
        self.total *= times
        waiting = [one for at in self._waiting.values() for one in at.values()]
        for one in (*self._leaving, *waiting, *(one for _, one in self._put_off)):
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
