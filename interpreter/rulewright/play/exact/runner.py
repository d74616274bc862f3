"""Plays one leg of a fight. It forks where it would throw dice, and stops where positions are worth merging."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn

from rulewright.odds.work import Spread
from rulewright.play.answers import PASS, labelled, labels_of
from rulewright.play.exact.book import Site
from rulewright.play.exact.forking import ForkingRunner
from rulewright.play.exact.forks import Again, Forks, has_things
from rulewright.play.exact.graph import DECLINING
from rulewright.play.exact.throws import Throws
from rulewright.play.exact.world import World
from rulewright.play.frames import Suspended
from rulewright.play.moves import Menu, Move
from rulewright.play.runner import Filled, Lineup, Offering, Pick, Runner
from rulewright.play.state import Unfinished
from rulewright.play.things import Event, Thing
from rulewright.program.nodes import Choose
from rulewright.program.rules import Rule

CAST, MADE, ROUNDS_LEFT, ARGUMENTS = range(4)
"""The places in a runner's `ledger`."""


class Question(NamedTuple):
    who: str
    subject: str
    options: tuple[tuple[str, str], ...]
    """Each one's maneuver, and its label."""
    usual: int
    shown: tuple[tuple[Any, Any], ...] = ()
    """The steps and formulas that have been worked out since the last mark, of rules that are still running."""
    is_blind: bool = False
    """Whether dice have been thrown since then outside those."""


class Asked(Exception):
    """Its argument is the `Question`."""


class Rewound(Suspended):
    """The effect that was begun is about to throw again. It can begin again from the steps that it has so far."""


class Drawn(Suspended):
    """The effect that was begun needs a step that has these odds. It can begin again with each value of it."""

    def __init__(self, slot: str, spread: Spread) -> None:
        super().__init__()
        self.slot, self.spread = slot, spread


class LegRunner(ForkingRunner):
    """A leg ends on either side of an offer, and before a fork. After a fork, it goes on while it reads nothing new.

    The marks at which it has to stop for those reasons are learnt by going past them once.
    """

    def __init__(
        self, lineup: Lineup, throws: Throws, spend: Callable[[], None], world: World, side: str | None
    ) -> None:
        """`side` is asked its questions."""
        super().__init__(lineup, throws, Forks(), spend)
        self._world, self._side, self.live = world, side, world.live
        self.ledger = Thing([(), (), None, None])
        """What a runner holds beside the things. As a thing, it is part of each position."""
        self.ledger.sheet = self.ledger.name = ""
        self._quickly, self.pickers = self.pickers, defaultdict(lambda: LegRunner.pick)
        self._before_forks: set[object] = set()
        self._before_reads: set[object] = set()
        self._read_by_then = 0, 0
        self.begin(Forks(), is_at_a_mark=False)

    def begin(self, forks: Forks, *, is_at_a_mark: bool) -> None:
        """`is_at_a_mark` if the first thing that it will come to is the mark at which it had stopped."""
        self.forks = forks
        self.last_mark: object = None
        self.begun_in: tuple[Rule, int] | None = None
        """The maneuver and its `depth`, if the leg begins with an effect that can be begun again."""
        self.may_draw = False
        self._forked_at: int | None = None
        """The `depth`, which counts down."""
        self._is_back, self._must_stop, self.actor = is_at_a_mark, False, None
        self.rounds, self.work = 0, self._allowance
        self._payments.clear()
        self.shown: list[tuple[Any, Any]] = []
        self.unshown = 0
        self.abandon()

    def mark(self, mark: object) -> None:
        if self._is_back:
            self._is_back = False
            return
        cells, forked_at = self._world.cells, self._forked_at
        if forked_at is not None and self.last_mark is not None and cells.read != self._read_by_then[0]:
            self._go_back(self._before_reads)
        self.last_mark, self._read_by_then = mark, (cells.read, cells.passed_on)
        if self._must_stop or mark in self._before_forks:
            raise Suspended
        if forked_at is not None and (self.depth > forked_at or mark in self._before_reads):
            raise Suspended

    def _go_back(self, stops: set[object]) -> NoReturn:
        stops.add(self.last_mark)
        self._world.cells.read, self._world.cells.passed_on = self._read_by_then
        raise Again

    @property
    def is_before_a_fork(self) -> bool:
        return self.last_mark in self._before_forks

    @property
    def _is_in_first_effect(self) -> bool:
        return self.last_mark is None and self.begun_in is not None and self.begun_in[1] == self.depth

    def _about_to_fork(self) -> None:
        if self.last_mark is not None:
            self._go_back(self._before_forks)
        self._forked_at = self.depth

    def fork(self, spread: Callable[[], Spread]) -> Any:
        is_all_in_steps = self._forked_at is not None and not (self.unshown or self._payments)
        if is_all_in_steps and self._side is None and self._is_in_first_effect:
            raise Rewound
        self._about_to_fork()
        self.unshown += 1
        return self.forks.take(spread)

    def drawn(self, site: Site, arguments: Sequence[Any]) -> Any:
        is_first = self.may_draw and self.last_mark is None and self._forked_at is None
        if not (is_first and site.step and self.begun_in == (site.step[0], self.depth)):
            return super().drawn(site, arguments)
        spread = self.throws.of_rule(site, arguments)
        if not spread.weights or any(map(has_things, spread.weights)):
            return self.fork(lambda: spread)
        raise Drawn(site.step[1], spread)

    def resume(self, move: Move, event: Event | None) -> Any:
        result = super().resume(move, event)
        self._must_stop = True
        return result

    def offer(self, menu: Menu, actor: Thing, filled: Filled) -> None:
        self._must_stop |= not self.suspended
        super().offer(menu, actor, filled)
        self._must_stop = True

    def round_begins(self, before: int) -> None:
        if self.fight[self._round_at] > before:
            self.rounds += 1
            if (left := self.ledger[ROUNDS_LEFT]) is not None:
                if left <= 0:
                    raise Unfinished
                self.ledger[ROUNDS_LEFT] = left - 1

    # Things and conditions

    def new_thing(self, record: Any, sheet: str, name: str) -> Thing:
        if sheet in self.live:
            return super().new_thing(record, sheet, name)
        if sheet == "fighter":
            self.recall_cast()
            name = self.unused_name(name)
        thing = self._world.made(record, sheet, name, self.ledger[MADE])
        self.ledger[MADE] = tuple(sorted([*self.ledger[MADE], thing], key=self._world.things.__getitem__))
        if sheet == "fighter":
            self.ledger[CAST] += (thing,)
        return thing

    def recall_cast(self) -> None:
        self.cast = {one.name: one for one in self.ledger[CAST]}

    @contextmanager
    def _keeping_up(self, sheet: str) -> Iterator[None]:
        group = self._world.groups[sheet]
        before, group.is_passed_on = group.is_passed_on, group.is_inert
        try:
            yield
        finally:
            group.is_passed_on = before

    def give(self, record: Any, name: str) -> None:
        with self._keeping_up(name):
            super().give(record, name)

    def detach(self, condition: Any) -> bool:
        if condition.__class__ is not Thing:
            return False
        with self._keeping_up(condition.sheet):
            return super().detach(condition)

    # Questions

    def called(self, site: Site, *arguments: Any) -> Any:
        if self._side is not None and site.rule.choice:
            first = len(self.shown)
            result = self.step_by_step(site, arguments)
            self.unshown += len(self.shown) > first
            del self.shown[first:]
            return result
        return super().called(site, *arguments)

    def showing(self, unshown: int, what: object, value: Any) -> Any:
        if self._side is not None:
            self.unshown = unshown
            self.shown.append((what, value))
        elif self.begun_in and isinstance(what, tuple) and what[-1] in self.begun_in[0].slots.values():
            self.unshown = unshown
        return value

    def _decides(self, fighter: Thing) -> bool:
        return self._side is not None and self.field(fighter, "side") == self._side

    def pick(self, menu: Menu, actor: Thing, filled: Filled, taken: dict[Move, int]) -> Pick | None:
        self.mark(menu)
        pick = Runner.pick if self._decides(actor) else self._quickly[menu]
        option: Pick | None = pick(self, menu, actor, filled, taken)
        return option

    def decide(self, offering: Offering) -> Pick | None:
        # As at the table, whatever a trigger's policy reads is thrown before its player is asked.
        usual = self.by_policy(offering)
        if not self._decides(offering.actor) or offering.actor not in self.fighters:
            return usual
        options = [(move, one) for move in offering.moves for one in self.legal(offering, move)]
        if not options:
            return None
        if offering.event is not None:
            self.mark(offering.moves[0])

        def question() -> Question:
            labels = [("" if offering.event is None else DECLINING, PASS)]
            for move in dict(options):
                legal = [one for which, one in options if which is move]
                labels += [
                    (move.name, str(one)) for one in labelled(self, offering, move) if one.arguments in legal
                ]
            return Question(offering.actor.name, "", tuple(labels), options.index(usual) + 1 if usual else 0)

        return [None, *options][self._answer(question)]

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        if self._side is None:
            return default
        assert isinstance(node, Choose)
        who, side = self.chooser_of(chooser)
        values = list(dict.fromkeys([*options, default]))
        if side != self._side or len(values) == 1 or not self.depth < self.limits.nesting:
            return default

        def question() -> Question:
            labels = tuple(("", label) for label in labels_of(self, values, node.type).values())
            return Question(who, self.compiled.subjects.get(node, "choose"), labels, values.index(default))

        self._about_to_fork()
        return values[self._answer(question)]

    def _answer(self, question: Callable[[], Question]) -> int:
        if not self.forks.is_replaying:
            if self.last_mark is not None:
                self._about_to_fork()
            raise Asked(question()._replace(shown=tuple(self.shown), is_blind=self.unshown > 0))
        index: int = self.forks.replayed()[0]
        return index
