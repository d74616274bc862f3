"""Chooses which value to look at next, and for how many runs, until the nearest is known or the runs are spent.

A value *contends* while its interval leaves room for it to be the nearest. The search goes outwards while an end
contends, halves each gap that could hide something nearer, and doubles the runs of the leader or its closest rival.
It decides only when a look is complete, so the same seed gives the same search however the runs were shared out.
"""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import ceil, inf, log2

from rulewright.base.errors import InputError, LimitError, RulewrightError
from rulewright.base.wording import counted
from rulewright.report.solving.solution import Tried
from rulewright.simulate.watching import WorkersLost
from rulewright.study.solving.confidence import exact_interval
from rulewright.study.solving.contest import Contest
from rulewright.study.solving.gauges import Gauge, NoChance, Reading, in_brief, is_a_typo, is_a_wall
from rulewright.study.solving.scales import Scale

DOUBT = 0.05
_MOST_AT_ONCE = 12
"""A longer range is not gone through value by value, unless that is quick."""
_GRID = 5
_MOST_TRIED = 200
"""Beyond those that it opens with."""
_SHARED_LOOKS = 3
_ANSWER_GETS = 16
"""Times the runs of a first look, so that it has a fair figure."""
_LAG = 8
_FINE_ENOUGH = 0.002
_DEAR = 5
"""With each such effort at a value, the step beyond it is shorter."""
_MOST_EFFORT = 250
_MOST_TOO_BIG = 2

Look = tuple[int, int]
"""A place, and the runs that it is to have in all."""


class Search:
    """It keeps what it has found, so that it can be stopped at any moment and still answer."""

    def __init__(self, scale: Scale, gauge: Gauge, target: Fraction) -> None:
        """Raises `InputError`."""
        self.scale, self.gauge, self.target = scale, gauge, target
        self.readings: dict[int, Reading] = {}
        self.faults: dict[int, RulewrightError] = {}
        self.is_whole = False
        self.spent = 0
        self.is_too_dear = False
        """Whether that kept it from going further out."""
        self.looking_at = ""
        self._marks: dict[int, list[Hashable]] = {}
        self._turns: dict[int, int] = {}
        self._opening = self._first_places()
        if 0 < gauge.budget < len(self._opening):
            raise InputError(
                f"{counted(gauge.budget, gauge.noun)} cannot try {len(self._opening):,} values; allow more"
            )
        self._first = gauge.first and max(
            1, min(gauge.first, gauge.budget // max(2 * len(self._opening), 16))
        )
        self._shared = self._first << _SHARED_LOOKS - 1 if self._first else inf
        # The doublings that the budget has room for, the first look, and a last one that it cuts short.
        self._looks = ceil(log2(gauge.budget / self._first)) + 1 if self._first else 1

    def _first_places(self) -> list[int]:
        places, start, is_ordered = self.scale.places, self.scale.start, self.scale.is_ordered
        if start is not None:
            return [start]
        if not is_ordered or self.gauge.is_quick or len(places) <= _MOST_AT_ONCE:
            return list(places)
        return [places[(len(places) - 1) * step // (_GRID - 1)] for step in range(_GRID)]

    def work(self) -> Iterator[None]:
        """Pauses whenever there is news. If no value can be tried, it raises the error of the first."""
        for at in self._opening:
            yield from self._look(at, self._first)
        while look := self._next():
            yield from self._look(*look)
        if not any(one.ends or one.counted for one in self.readings.values()):
            raise next(
                iter(self.faults.values()), NoChance("no run counted, so there is no chance to aim at")
            )
        self.is_whole = True

    def _look(self, at: int, runs: int) -> Iterator[None]:
        self.looking_at, before = self.scale.text(at), self.spent
        had = self.readings[at].runs if at in self.readings else 0
        # The same dice show whether a name matters at all. Dice of their own then tell two values apart sooner.
        turn = self._turns.setdefault(at, len(self._turns)) if had >= self._shared else 0
        skipped = turn * self.gauge.budget + 1
        try:
            for reading in self.gauge.read(self.looking_at, range(skipped + had, skipped + runs)):
                self.readings[at], self.spent = reading, before + reading.runs - had
                yield
            self._marks.setdefault(at, []).append(self.readings[at].mark)
        except RulewrightError as error:
            # A value of the search's own making cannot have been mistyped.
            was_typed = self.scale.start is None or not self.readings
            is_hopeless = isinstance(error, LimitError) and bool(self.faults) and not self.readings
            if isinstance(error, WorkersLost) or (was_typed and is_a_typo(error)):
                raise
            self.readings.pop(at, None)
            self.faults[at], self.spent = error, before
            if is_hopeless and all(isinstance(one, LimitError) for one in self.faults.values()):
                raise next(iter(self.faults.values())) from None
            yield

    # What is known

    def tried(self) -> dict[int, Tried]:
        """In order. The doubt is shared among all the values and all the looks that each may get (Bonferroni)."""
        doubt = DOUBT / self._looks / max(len(self.readings), 1)
        found = {
            at: Tried(self.scale.text(at), None, error=in_brief(error)) for at, error in self.faults.items()
        }
        for at, one in self.readings.items():
            low, high = one.ends or exact_interval(one.hits, one.counted, doubt)
            found[at] = Tried(self.scale.text(at), one.chance, low, high, one.runs)
        return dict(sorted(found.items()))

    def are_alike(self, places: list[int]) -> bool:
        """Whether all the runs in which they have the same dice have gone the same way."""
        looks = _SHARED_LOOKS if self._first else 1
        marks = {tuple(self._marks.get(at, [])[:looks]) for at in places}
        return len(marks) == 1 and len(marks.pop()) == looks

    def contest(self) -> Contest:
        return Contest(
            {at: one for at, one in self.tried().items() if not one.error}, self.target, self._shared
        )

    # What to do next

    def _next(self) -> Look | None:
        now = self.contest()
        has_room = len(self.readings) + len(self.faults) < len(self._opening) + _MOST_TRIED
        if has_room and self.spent + self._first <= self.gauge.budget:
            at = next(self._new_places(now), None)
            if at is not None:
                return at, self._first
        return self._narrowing(now) if self._first and now.good else None

    def _new_places(self, now: Contest) -> Iterator[int]:
        if not self.scale.is_ordered or self.gauge.is_deaf:
            return
        start = self.scale.start or 0
        if not now.good:
            ways = (self._beyond(start, way, lost=True) for way in (1, -1) if self.scale.start is not None)
            yield from sorted((at for at in ways if at is not None), key=lambda at: abs(at - start))
            return
        ends = [(max(now.good), 1), (min(now.good), -1)]
        ends = [(end, way) for end, way in ends if not self._has_settled(now, end, way)]
        open_ends = [one for one in ends if now.goes_on_from(one[0], along_a_plateau=self.gauge.is_quick)]
        places = [self._beyond(end, way, now.is_alone(end)) for end, way in open_ends]
        yield from sorted((at for at in places if at is not None), key=lambda at: abs(at - start))
        for low, high in now.gaps():
            yield from self._within(low, high)
        if self.gauge.is_quick and (now.turns or not now.is_crossed):
            # A way that looks worse may yet turn back, which is worth a look only where that is cheap.
            ends = [(end, way) for end, way in ends if now.turns or self._is_cheap(end)]
            yield from (at for end, way in ends if (at := self._beyond(end, way)) is not None)
            # Where the chance both rises and falls, halving proves nothing.
            span = range(min(now.good), max(now.good)) if now.turns else ()
            near = (now.best + way * step for step in range(1, _MOST_TRIED // 8) for way in (1, -1))
            yield from (at for at in near if at in span and self._may_differ(now, at))

    def _may_differ(self, now: Contest, at: int) -> bool:
        """Not within a plateau, unless a look is cheap. Two level values may only stand on either side of a peak."""
        if at in self.readings or at in self.faults:
            return False
        low, high = max(one for one in now.good if one < at), min(one for one in now.good if one > at)
        level = [one for one in now.good if now.are_level(one, low)]
        return self._is_cheap(low) or high not in level or not level[2:]

    def _is_cheap(self, at: int) -> bool:
        return not self.readings[at].effort

    def _has_settled(self, now: Contest, end: int, way: int) -> bool:
        """Whether the chance has moved, on the way out to this end, and then stopped for good as far as one can tell."""
        level = now.level_run(end, way, self.scale.start)
        if not (self.gauge.is_quick and level):
            return False
        if now.good[end].chance in (0, 1) and (level[1:] or not now.off(end)):
            return True
        return bool(level[2:]) and self.readings[end].effort > 2 * self.readings[level[-1]].effort + 1

    def _within(self, low: int, high: int) -> Iterator[int]:
        """The middle; or, where values between have failed, the middle of what lies beside those."""
        marks = [low, *sorted(at for at in self.faults if low < at < high), high]
        for left, right in dict.fromkeys([(marks[0], marks[1]), (marks[-2], marks[-1])]):
            if right - left > 1:
                yield (left + right) // 2

    def _beyond(self, end: int, way: int, by_one: bool = False, *, lost: bool = False) -> int | None:
        """Each step doubles the distance from the start. It steps over one value that fails, but not over two."""
        failed = sorted((at for at in self.faults if (at - end) * way > 0), key=lambda at: at * way)
        too_big = sum(isinstance(self.faults[at], LimitError) for at in failed)
        effort = self.readings[end].effort if end in self.readings else 0
        if effort >= _DEAR and (
            too_big >= _MOST_TOO_BIG or sum(one.effort for one in self.readings.values()) > _MOST_EFFORT
        ):
            self.is_too_dear = True
            return None
        if not lost and failed and (failed[1:] or is_a_wall(self.faults[failed[0]])):
            gap = abs(failed[0] - end)
            # Finding that a value is too big costs more than any answer, so it is crept up on.
            step = max(1, gap // (2 + effort // _DEAR))
            return None if gap == 1 else end + way * step if too_big else (end + failed[0]) // 2
        last, places = failed[-1] if failed else end, self.scale.places
        stride = 1 if by_one or self.scale.start is None else (last - self.scale.start) * way
        at = min(max(last + way * max(1, stride // (1 + effort // _DEAR)), places[0]), places[-1])
        if at == last:
            return (end + last) // 2 if abs(last - end) > 1 and not lost else None
        return at

    def _narrowing(self, now: Contest) -> Look | None:
        left, runs = self.gauge.budget - self.spent, {at: self.readings[at].runs for at in now.contenders}
        is_fine = all(now.good[at].high - now.good[at].low < _FINE_ENOUGH for at in runs)
        # Which of several hopeless values is the least so is not worth the whole budget.
        is_moot = now.is_far_off and 4 * self.spent >= self.gauge.budget
        if len(runs) == 1 or is_fine or is_moot or self.are_alike(list(runs)):
            at = min(runs, key=lambda at: (-runs[at], now.off(at), abs(at - (self.scale.start or 0))))
            runs = {at: runs[at]} if runs[at] < _ANSWER_GETS * self._first else {}
        # One that the budget has cut short has had its last look.
        runs = {at: had for at, had in runs.items() if had == self._first << len(self._marks[at]) - 1}
        if not runs:
            return None
        pair = now.in_most_doubt(runs)
        # One that lags far behind costs little to rule out.
        pair = [at for at in runs if _LAG * runs[at] <= runs[pair[0]]] or pair
        at = min(pair, key=runs.__getitem__)
        more = min(runs[at], left // sum(runs[other] == runs[at] for other in pair))
        return (at, runs[at] + more) if more else None
