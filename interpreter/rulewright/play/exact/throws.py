"""The odds of what a maneuver throws, from the planner."""

from collections.abc import Hashable, Sequence
from typing import Any

from rulewright.base.positions import Span
from rulewright.odds.answers import pool_spread, rule_spread
from rulewright.odds.planner import Planner
from rulewright.odds.work import FIRST_PRECISION, Memory, Spread
from rulewright.play.exact.book import Site
from rulewright.play.exact.forks import has_things
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Origin, Ref, Throw
from rulewright.program.rules import Input, Rule, Slot
from rulewright.values.dice import Pool
from rulewright.values.types import INTEGER, POOL, ROLL

_WORK_A_CALL = 300


class _Memory(Memory):
    """What was solved for a thing is forgotten before the thing can change."""

    trims = True

    def __init__(self) -> None:
        super().__init__()
        self._fleeting: list[Hashable] = []

    def keep(self, key: Hashable, solved: Any) -> None:
        if has_things(key):
            self.solved[key] = solved
            self._fleeting.append(key)
        else:
            super().keep(key, solved)

    def forget_things(self) -> None:
        while self._fleeting:
            self.solved.pop(self._fleeting.pop(), None)


def _totalling(span: Span) -> Rule:
    """A rule that totals a pool, which the odds do without listing its faces."""
    origin = Origin(span, "", False)
    total = Apply(INTEGER, span, ops.total, (Throw(ROLL, span, Ref(POOL, span, "pool")),))
    slots = {"pool": Slot(POOL, "input", "pool", None, origin)}
    return Rule("query", "total", origin, {"pool": Input("pool", POOL, True)}, slots, total, chance=True)


class Throws:
    def __init__(self, planner: Planner, span: Span) -> None:
        self._planner, self._span = planner, span
        self._memory = _Memory()
        self._totalling = Site(planner.program, _totalling(span), ("pool",), None)
        self.work = 0
        self.precision: int | None = None
        """If any, a throw may lose outcomes that come to 2 to the minus this."""
        self.most_work: int | None = None
        """For one rule, if it is to be less than the limit."""

    def of_rule(self, site: Site, arguments: Sequence[Any]) -> Spread:
        planner = self._planner
        if site.program is not planner.program and planner.program.rules.get(site.rule.id) is not site.rule:
            planner = Planner(site.program, planner.compiler, planner)
        given = dict(zip(site.names, arguments, strict=True))
        precision = self.precision or FIRST_PRECISION
        try:
            spread = rule_spread(
                planner, site.rule, given, self._memory, precision, site.fields, self._spend, self.most_work
            )
        finally:
            self._memory.forget_things()
        return spread.trimmed(precision) if self.precision else spread

    def _spend(self, work: int) -> None:
        self.work += _WORK_A_CALL + work

    def of_total(self, pool: Pool) -> Spread:
        return self.of_rule(self._totalling, [pool])

    def of_pool(self, pool: Pool) -> Spread:
        return pool_spread(self._planner, pool, self._span)
