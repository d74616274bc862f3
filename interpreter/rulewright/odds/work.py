"""What one question may cost, what has gone astray in answering it, and what is remembered for the next."""

from collections.abc import Callable, Hashable
from math import gcd, inf
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, Meter
from rulewright.base.positions import Span
from rulewright.odds.costs import bulk, heft

Weights = dict[Any, int]
"""Never changed once it has been handed on."""

_Found = TypeVar("_Found")

FIRST_PRECISION = 50
_BETWEEN_REPORTS = 200_000
_BETWEEN_WEIGHINGS = 64
_MOST_REMEMBERED = 400_000


class Spread(NamedTuple):
    """Each value has the probability `weight / total`. What is missing has failed, or was cut off."""

    weights: Weights
    total: int

    def in_lowest_terms(self) -> "Spread":
        common = gcd(self.total, *self.weights.values())
        weights = {value: weight // common for value, weight in self.weights.items()}
        return Spread(weights, self.total // common)

    def trimmed(self, precision: int) -> "Spread":
        """Without its rarest values, as far as they come to 2 to the minus `precision` in all."""
        spare, weights = self.total >> precision, dict(self.weights)
        for value in sorted(weights, key=weights.__getitem__):
            if (spare := spare - weights[value]) < 0:
                break
            del weights[value]
        return Spread(weights, self.total)


class TooBig(Exception):
    """Not a `Fault`, since no roll is at fault, and it must end the whole question."""

    def __init__(self, limit: str, span: Span | None) -> None:
        super().__init__(limit)
        self.limit = limit
        self.span = span


class _Overdue(Exception):
    """Ends what `Work.within` has begun."""


class _Solved(NamedTuple):
    spread: Spread
    precision: int | None
    """None if nothing was cut off."""
    fault: Fault | None


class Memory:
    """Solved problems. It forgets the oldest when it is full, and may be shared between threads."""

    trims = False
    """Whether a finer answer may be cut down to serve. Answers then depend on what was asked before."""

    def __init__(self) -> None:
        self.solved: dict[Hashable, _Solved] = {}
        self._size = 0
        self._lock = Lock()

    def keep(self, key: Hashable, solved: _Solved) -> None:
        with self._lock:
            if old := self.solved.pop(key, None):
                self._size -= _size_of(old)
            self.solved[key] = solved
            self._size += _size_of(solved)
            if self._size > _MOST_REMEMBERED:
                for oldest in list(self.solved):
                    self._size -= _size_of(self.solved.pop(oldest))
                    if self._size < _MOST_REMEMBERED // 2:
                        break


def _size_of(solved: _Solved) -> int:
    weights, total = solved.spread
    return 3 + bulk(len(weights), total.bit_length()) + len(weights) * heft(next(reversed(weights), 0)) // 4


class Work(Meter):
    """Goes along with one question. `work` counts down to the next look at the limit."""

    __slots__ = (
        "_deadline",
        "_done",
        "_memory",
        "_report",
        "_unweighed",
        "at",
        "cut",
        "fault",
        "precision",
        "refundable",
    )

    def __init__(
        self, limits: Limits, memory: Memory, report: Callable[[Span | None, int], None] | None = None
    ) -> None:
        self.limits = limits
        self.work = min(_BETWEEN_REPORTS, limits.odds_work)
        self._done = self.work
        self._deadline = inf
        self.refundable = limits.odds_work
        """How much may yet go on ways that come to nothing."""
        self._memory = memory
        self._report = report
        self._unweighed = 0
        self.at: Span | None = None
        """What is being worked on."""
        self.precision = FIRST_PRECISION
        """An endless tail is cut where less than 2 to the minus this remains."""
        self.cut = False
        self.fault: Fault | None = None
        """The first that some roll reaches."""

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            done = self._done - self.work
            if done > self.limits.odds_work:
                raise TooBig("odds_work", self.at)
            self._count_from(done)
            if self._report:
                self._report(self.at, done)
            if done > self._deadline:
                raise _Overdue

    def _count_from(self, done: int) -> None:
        self.work = int(min(_BETWEEN_REPORTS, self.limits.odds_work - done, self._deadline - done))
        self._done = done + self.work

    def within(self, allowed: int, solve: Callable[[], _Found]) -> _Found | None:
        """Gives up, with None, on what takes more work than is allowed. What it would have taken is not charged."""
        outer, done, before = self._deadline, self._done - self.work, (self.cut, self.fault, self.at)
        if done + allowed >= min(outer, self.limits.odds_work):
            return solve()
        self._deadline = done + allowed
        self._count_from(done)
        try:
            return solve()
        except (_Overdue, TooBig) as error:
            if self._done - self.work <= self._deadline:
                raise error from None
            self._done, self.work = done + allowed, 0
            self.cut, self.fault, self.at = before
            return None
        finally:
            self._deadline = outer

    def refund(self, work: int) -> None:
        """For a way that came to nothing, so that the next has as much as it would have had. Twice the limit is final."""
        work = min(work, self.refundable)
        self.refundable -= work
        self._count_from(max(self._done - self.work - work, 0))

    @property
    def left(self) -> int:
        return self.limits.odds_work - self._done + self.work

    def made(self, value: Any, count: int = 1) -> None:
        """Charges for the size of `count` values like this one. Only some are weighed, and stand for the rest."""
        self._unweighed += count
        if self._unweighed >= _BETWEEN_WEIGHINGS:
            count, self._unweighed = self._unweighed, 0
            self.spend(count * heft(value))

    def hold(self, outcomes: int, bits: int = 0) -> None:
        """Refuses to keep this many outcomes at once, with weights of this length."""
        if bulk(outcomes, bits) > self.limits.outcomes:
            raise TooBig("outcomes", self.at)

    def fail(self, fault: Fault) -> None:
        self.fault = self.fault or fault.with_traceback(None)

    def _trimmed(self, key: Hashable, finer: _Solved) -> _Solved:
        self.spend(2 * len(finer.spread.weights))
        found = _Solved(finer.spread.trimmed(self.precision), self.precision, finer.fault)
        self._memory.keep((key, self.precision), found)
        return found

    def solved(self, solve: Callable[["Work", Any], Spread], arguments: Hashable) -> Spread:
        """`solve(self, arguments)`, worked out only if it is not remembered."""
        key = solve, arguments
        found = self._memory.solved.get(key)
        if found and found.precision and found.precision > self.precision and self._memory.trims:
            found = self._memory.solved.get((key, self.precision)) or self._trimmed(key, found)
        if found is None or found.precision not in (None, self.precision):
            before = self.cut, self.fault
            self.cut, self.fault = False, None
            spread = solve(self, arguments)
            found = _Solved(spread, self.precision if self.cut else None, self.fault)
            self.cut, self.fault = before
            self._memory.keep(key, found)
        spread, precision, fault = found
        if precision:
            self.cut = True
        if fault:
            self.fail(fault)
        return spread
