"""Plays with each outcome of each throw in turn, in place of dice."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

from rulewright.odds.work import Spread
from rulewright.play.exact.book import ExactBook, Site
from rulewright.play.exact.forks import Forks, mixed
from rulewright.play.exact.throws import Throws
from rulewright.play.runner import Lineup, Runner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Place
from rulewright.program.operations import TUPLES
from rulewright.roll.trace import UNSET
from rulewright.values.dice import Pool, Roll

_NEVER_USED = Random(0)


class ForkingRunner(Runner):
    """Takes each outcome of each throw in turn. Everyone follows their policies."""

    compiled: ExactBook
    unshown = 0

    def __init__(self, lineup: Lineup, throws: Throws, forks: Forks, spend: Callable[[], None]) -> None:
        """`spend` is called for each path that a rule is walked along."""
        super().__init__(lineup, _NEVER_USED)
        self.throws, self.forks, self._spend = throws, forks, spend
        self._payments: list[tuple[Thing, Place, Any]] = []

    def name_for(self, record: Any, sheet: str) -> str:
        return sheet if sheet in self.live else self.compiled.name_of(record, sheet)

    def new_thing(self, record: Any, sheet: str, name: str) -> Thing:
        thing = super().new_thing(record, sheet, name)
        thing.out = None
        return thing

    def fork(self, spread: Callable[[], Spread]) -> Any:
        return self.forks.take(spread)

    def showing(self, unshown: int, what: object, value: Any) -> Any:
        """A step or a formula that a player who is asked next would be shown. `unshown` is as it was before that."""
        return value

    def throw(self, pool: Pool) -> Roll:
        roll: Roll = self.fork(partial(self.throws.of_pool, pool))
        return roll

    def total(self, pool: Pool) -> int:
        total: int = self.fork(partial(self.throws.of_total, pool))
        return total

    def charge(self, record: Any, place: Place, amount: Any) -> None:
        if record.__class__ is Thing:
            self._payments.append((record, place, min(amount, record[place.position])))
        super().charge(record, place, amount)

    def called(self, site: Site, *arguments: Any) -> Any:
        purses = self.compiled.purses(site)
        things = self._within_reach(arguments) if purses else ()
        if not any(one[place.position] > 0 for place in purses for one in things if one.sheet == place.sheet):
            return self.drawn(site, arguments)
        value, payments = self.fork(partial(self._paying, site, arguments))
        for payment in payments:
            self.charge(*payment)
        return value

    def drawn(self, site: Site, arguments: Sequence[Any]) -> Any:
        return self.fork(partial(self.throws.of_rule, site, arguments))

    def step_by_step(self, site: Site, arguments: Sequence[Any]) -> Any:
        given = dict(zip(site.names, arguments, strict=True))
        function = self.compiled.branching(site.program, site.rule)
        return function(self, *[given.get(name, UNSET) for name in site.rule.inputs])

    def _paying(self, site: Site, arguments: Sequence[Any]) -> Spread:
        """A payment alters the rest of the rule, which its odds cannot follow. So its own paths are walked."""

        def attempt() -> Any:
            first, self.work = len(self._payments), work
            self._spend()
            try:
                return self.step_by_step(site, arguments), tuple(self._payments[first:])
            finally:
                while self._payments[first:]:
                    payer, place, amount = self._payments.pop()
                    payer[place.position] += amount

        outer, self.forks, work = self.forks, Forks(), self.work
        try:
            return mixed(list(self.forks.paths(attempt)))
        finally:
            self.forks = outer

    def _within_reach(self, arguments: Iterable[Any]) -> list[Thing]:
        found: dict[Thing, None] = {}
        waiting = list(arguments)
        while waiting:
            value = waiting.pop()
            if value.__class__ in TUPLES:
                waiting += value
            elif value.__class__ is Thing and value not in found:
                found[value] = None
                waiting += [value[at] for at in self.compiled.with_records[value.sheet]]
        return list(found)
