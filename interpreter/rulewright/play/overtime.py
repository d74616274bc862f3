"""Stops a fight that runs on by itself, where its limit of rounds is as good as none."""

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import Span

MOST_ROUNDS = 1_000
"""A limit of rounds up to this is played out, whatever it costs."""
_ALWAYS_PLAYED = 100


class NoEndInSight(Fault):
    """It is the encounter that is at fault, and not the maneuver that was running."""


class Overtime:
    """Counts what has been played since a person last had a say."""

    def __init__(self, limits: Limits, span: Span | None) -> None:
        self._limits = limits
        self._span = span
        self._rounds = self._work = 0

    def start_again(self) -> None:
        self._rounds = self._work = 0

    def count_round(self, work: int) -> None:
        self._rounds += 1
        self._work += work
        if self._rounds > _ALWAYS_PLAYED and self._work > self._limits.overtime:
            what = f"this fight has gone on for {self._rounds - 1:,} rounds with no end in sight"
            hint = (
                f"allow {MOST_ROUNDS:,} or fewer, and look at a fight: someone may be out of reach,"
                " or have no policy above 0"
            )
            raise NoEndInSight("limit", over_limit(self._limits, "overtime", what).message, hint, self._span)
