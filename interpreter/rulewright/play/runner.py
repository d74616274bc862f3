"""Runs a fight: the loops of offers, triggers and expiries. Left to itself, it follows the policies.

Each loop can be suspended, and takes its frame back if there is one waiting: see `frames`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from traceback import walk_tb
from typing import Any, NamedTuple, TypeVar

from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault
from rulewright.check.fights.encounters import LoweredEncounter
from rulewright.check.fights.examples import GM
from rulewright.play import changes
from rulewright.play.compiled import CompiledBook
from rulewright.play.frames import Changing, Expiring, Offered, Performing, Reacting, Suspended
from rulewright.play.moves import FIRST_INPUT, Menu, Move, Watch
from rulewright.play.overtime import NoEndInSight
from rulewright.play.state import State, Unfinished
from rulewright.play.things import Event, Thing
from rulewright.program.maneuvers import WHOLE_FIGHT
from rulewright.roll.compiler import Function, placed

Arguments = Sequence[Any]
Pick = tuple[Move, Arguments]
Filled = Sequence[tuple[str, Any]]
Records = tuple[Any, list[tuple[str, Any]]]
"""The fight's, and each fighter's with their name."""
_Frame = TypeVar("_Frame")
ROLLS_OF_A_MANEUVER = 10_000
"""For an estimate that takes a few seconds."""
_OF_ONE_VALUE = ("dice", "digits", "items")
"""The limits that have nothing to do with how many maneuvers are made."""


class Offering(NamedTuple):
    """The maneuvers that a fighter may pick from."""

    actor: Thing
    moves: Sequence[Move]
    filled: Filled
    taken: dict[Move, int]
    event: Event | None
    """Where it is a trigger that is offered."""


class Lineup:
    """An encounter, compiled once for any number of runners."""

    def __init__(self, compiled: CompiledBook, encounter: LoweredEncounter) -> None:
        self.compiled = compiled
        self.encounter = encounter
        program = encounter.program
        self._fight = compiled.link(program, encounter.fight)
        self._fighters = [(one.name, compiled.link(program, one.rule)) for one in encounter.entrants]
        self.is_fixed = not (encounter.fight.chance or any(one.rule.chance for one in encounter.entrants))
        rules = {rule for one in encounter.entrants for rule in one.policies.values()}
        functions = {rule: compiled.certain.function(rule, program) for rule in rules}
        self.policies = {
            one.name: {compiled.moves[name]: functions[rule] for name, rule in one.policies.items()}
            for one in encounter.entrants
            if one.policies
        }
        self.pickers: Mapping[Menu, Function] = defaultdict(lambda: Runner.pick)
        """What stands for `Runner.pick` at each offer."""

    def records(self, run: "Runner") -> Records:
        return self._fight(run), [(name, make(run)) for name, make in self._fighters]


class Runner(State):
    def __init__(self, lineup: Lineup, rng: Random) -> None:
        State.__init__(self, lineup.compiled, rng, lineup.encounter.rounds, lineup.encounter.rounds_span)
        self.lineup = lineup
        self.policies: Mapping[str, Mapping[Move, Function]] = lineup.policies
        self.pickers = lineup.pickers
        self.actor: Thing | None = None
        """Whose player a `choose` asks."""
        self.deed: tuple[Move, Thing] | None = None
        """What is to blame for anything that happens now, and its actor.

        It is the innermost maneuver that was chosen, or else the outermost trigger or expiry.
        """
        self._triggered: set[tuple[Move, Thing]] = set()

    def set_up(self) -> None:
        self.begin_with(*self.lineup.records(self))

    def play(self, *, resume: bool = False) -> bool:
        """Plays the encounter and its aftermath, from the start or a position. False at the limit of rounds."""
        try:
            if resume:
                self.go_on()
            else:
                self.victors = None
                self.compiled.moves[WHOLE_FIGHT].perform(self, self.fight, None)
            if self.victors is None and self.rounds_left >= 0:
                self.victors = tuple(self.standing())
                if aftermath := self.compiled.aftermath:
                    self.refill()
                    aftermath.perform(self, self.fight, None)
        except Unfinished:
            self.abandon()
        return self.rounds_left >= 0

    def abandon(self) -> None:
        """Forgets the maneuvers that were running."""
        self.depth, self.deed, self._triggered = self.limits.nesting, None, set()

    def between(self) -> None:
        """Called before each effect of a maneuver that can be suspended, which is done by raising from here."""

    def go_on(self) -> bool:
        """Finishes whatever an effect had started, if anything. False if its maneuver must stop."""
        match self.suspended[-1] if self.suspended else None:
            case Offered(maneuvers, actor, filled, _):
                self.offer(self.compiled.menu(maneuvers, tuple(dict(filled))), actor, filled)
            case Expiring():
                self._expire((), None, None)
            case Changing(is_essential=is_essential):
                return self._change(self._frame(Changing)) or not is_essential
            case Performing(maneuver):
                self.resume(self.compiled.by_id[maneuver], None)
        return True

    def resume(self, move: Move, event: Event | None) -> Any:
        frame = self._frame(Performing)
        if frame.maneuver != move.maneuver.rule.id:
            raise ValueError("the position does not fit the book")
        fight, _, *rest = frame.values
        return move.resume(self, fight, event, *rest, frame.stage, frame.gifts, frame.paid)

    def _frame(self, kind: type[_Frame]) -> _Frame:
        if not isinstance(frame := self.suspended.pop(), kind):
            raise ValueError("the position does not fit the book")
        return frame

    def _next_deed(self) -> tuple[Move, Thing]:
        """The maneuver that is about to be resumed, and its actor."""
        frame: Any = self.suspended[-1]
        return self.compiled.by_id[frame.maneuver], frame.values[FIRST_INPUT - 1]

    def standing(self) -> list[str]:
        """The sides that have someone who is not out."""
        is_out = self.compiled.is_out
        return list({self.field(one, "side"): None for one in self.fighters if not is_out(self, one)})

    def acting(self, actor: Thing | None) -> None:
        self.actor = actor

    def chooser_of(self, chooser: Any) -> tuple[str, str]:
        """The name and the side of whoever is asked."""
        chooser = self.actor if chooser is None or isinstance(chooser, tuple) else chooser
        if isinstance(chooser, Thing) and chooser.sheet == "fighter":
            return chooser.name, self.field(chooser, "side")
        return (chooser, chooser) if isinstance(chooser, str) and chooser else (GM, GM)

    def on_behalf_of(self, actor: Thing | None, read: Callable[[], Any]) -> Any:
        """A step's `choose` asks its own actor's player, even if it is a trigger that first needs the step."""
        asker, self.actor = self.actor, actor
        value, self.actor = read(), asker
        return value

    # Offers

    def offer(self, menu: Menu, actor: Thing, filled: Filled) -> None:
        pick, deed = self.pickers[menu], self.deed
        taken: dict[Move, int] = {}
        try:
            if self.suspended:
                taken = dict(zip(menu.moves, self._frame(Offered).taken, strict=True))
                if self.suspended:
                    move, _ = self._next_deed()
                    self.deed = deed if move.is_quiet else (move, actor)
                    self.resume(move, None)
            while option := pick(self, menu, actor, filled, taken):
                move, arguments = option
                taken[move] = taken[move] + 1 if move in taken else 1
                self.effects -= 1
                if self.effects < 0:
                    self.too_many_effects()
                self.deed = deed if move.is_quiet else (move, actor)
                move.perform(self, *arguments)
        except Suspended as stop:
            names, counts = [move.name for move in menu.moves], [taken.get(move, 0) for move in menu.moves]
            stop.frames.append(Offered(tuple(names), actor, tuple(filled), tuple(counts)))
            raise
        self.deed = deed

    def pick(self, menu: Menu, actor: Thing, filled: Filled, taken: dict[Move, int]) -> Pick | None:
        if self.compiled.is_out(self, actor):
            return None
        return self.decide(Offering(actor, menu.moves, filled, taken, None))

    def decide(self, offering: Offering) -> Pick | None:
        return self.by_policy(offering)

    def candidates(self, offering: Offering, move: Move) -> list[Arguments]:
        """Every combination of the move's `from` lists, legal or not."""
        arguments = [self.fight, offering.event, offering.actor, *move.blanks]
        given = set()
        for name, value in offering.filled:
            if (position := move.positions.get(name)) is not None:
                arguments[position] = value
                given.add(position)
        found: list[Any] = [arguments]
        for position, listing in move.options:
            if position not in given:
                found = [
                    [*so_far[:position], value, *so_far[position + 1 :]]
                    for so_far in found
                    for value in listing(self, *so_far)
                ]
                self.spend(len(found))
        return found

    def is_used_up(self, offering: Offering, move: Move, arguments: Arguments) -> bool:
        return move.most is not None and offering.taken.get(move, 0) >= move.most(self, *arguments)

    def legal(self, offering: Offering, move: Move) -> Iterator[Arguments]:
        admit = move.admit
        for arguments in self.candidates(offering, move):
            is_admitted = admit is None or admit(self, *arguments).__class__ is not int
            if is_admitted and not self.is_used_up(offering, move, arguments):
                yield arguments

    def by_policy(self, offering: Offering) -> Pick | None:
        """The option that the policies rate highest, the earliest on a tie; None if none is above 0."""
        if offering.actor not in self.fighters:
            return None
        own = self.policies.get(offering.actor.name) if self.policies else None
        best, highest = None, 0
        for move in offering.moves:
            policy = own.get(move, move.policy) if own else move.policy
            if policy is not None:
                for arguments in self.legal(offering, move):
                    if (rating := policy(self, *arguments)) > highest:
                        best, highest = (move, arguments), rating
        return best

    # Triggers

    def react(self, triggers: Sequence[tuple[Move, Thing | None]], event: Event) -> None:
        """Tries each trigger with the fighter beside it, or else with them all."""
        fight, triggered, tries = self.fight, self._triggered, triggers
        resumed: Iterable[Thing] = ()
        if self.suspended:
            first, resumed, event.cancelled, event.answered = self._frame(Reacting)
            tries = triggers[first:]
        try:
            for move, only in tries:
                admit, blanks = None if move.options else move.admit, move.blanks
                fighters = fight[self._fighters_at]
                waiting = iter(resumed or (fighters if only is None else (only,) if only in fighters else ()))
                for actor in waiting:
                    if resumed and self.suspended:
                        arguments: Arguments = ()
                    elif (triggered and (move, actor) in triggered) or (
                        admit is not None and admit(self, fight, event, actor, *blanks).__class__ is int
                    ):
                        continue
                    elif not move.policy:
                        arguments = (fight, event, actor, *blanks)
                    elif option := self.decide(Offering(actor, (move,), (), {}, event)):
                        arguments = option[1]
                    else:
                        continue
                    triggered.add((move, actor))
                    deed, event.answered = self.deed, True
                    if deed is None or (move.policy and not move.is_quiet):
                        self.deed = (move, actor)
                    if arguments:
                        move.perform(self, *arguments)
                    else:
                        self.resume(move, event)
                    triggered.remove((move, actor))
                    self.deed = deed
                    if event.cancelled:
                        return
                resumed = ()
        except Suspended as stop:
            place = triggers.index((move, only))
            stop.frames.append(Reacting(place, (actor, *waiting), event.cancelled, event.answered))
            raise

    def cancel(self, event: Event) -> None:
        event.cancelled = True

    def is_stopped(self, move: Move, arguments: Arguments, event: Event, payments: tuple[Any, ...]) -> bool:
        return self.why_stopped(move, arguments, event, payments) is not None

    def why_stopped(
        self, move: Move, arguments: Arguments, event: Event, payments: tuple[Any, ...]
    ) -> int | None:
        """After its triggers: -1 if it was cancelled, or the index of the requirement that now fails."""
        if event.cancelled:
            return -1
        if move.admit is None:
            return None
        self.repay(move, payments, 1)
        verdict = move.admit(self, *arguments)
        self.repay(move, payments, -1)
        return verdict if isinstance(verdict, int) and not move.maneuver.bars[verdict].is_cost else None

    # Changes to fields that something waits on

    def change(
        self, how: str, place: str, thing: Thing | None, value: Any, is_essential: bool = False
    ) -> bool:
        """False if a trigger has cancelled it."""
        effect = Changing(how, place, thing, value, is_essential, self.gifts)
        return self._change(effect._replace(changes=changes.foreseen(self, effect)))

    def _change(self, effect: Changing) -> bool:
        while effect.changes or not effect.is_made:
            if not effect.changes:
                before = changes.look(self, effect, "after")
                changes.make(self, effect)
                effect = effect._replace(
                    is_made=True, changes=changes.changes_since(self, effect, "after", before)
                )
            elif self._announce(effect):
                effect = effect._replace(changes=effect.changes[1:], part=0)
            else:
                return False
        if effect.place == "fight.time":
            self.time_passed()
        return True

    def _announce(self, effect: Changing) -> bool:
        """The first of its changes. False if that is cancelled."""
        change = changes.Change(*effect.changes[0])
        event, waiting = (
            change.event(),
            self.compiled.waiting[change.path, "after" if effect.is_made else "before"],
        )
        for part in range(effect.part, len(waiting)):
            try:
                if isinstance(listener := waiting[part], Watch):
                    self.moment(listener, event, effect.gifts)
                else:
                    self.react(listener, event)
            except Suspended as stop:
                stop.frames.append(effect._replace(part=part))
                raise
        if event.cancelled:
            self.was_cancelled(change.thing, change.path)
        return not event.cancelled

    # Expiries

    def moment(self, watch: Watch, event: Event, gifts: int) -> None:
        """Counts a moment for the conditions that had been given when its maneuver started."""
        live = self.live[watch.condition]
        self.spend(len(live))
        self._expire([condition for condition in live if condition.born <= gifts], watch, event)

    def time_passed(self) -> None:
        due = [
            (left, condition.born, condition)
            for live in self.live.values()
            for condition in live
            if (left := self.time_left(condition)) is not None and left <= 0
        ]
        if due:
            self._expire([entry[2] for entry in sorted(due, key=lambda entry: entry[:2])], None, None)

    def _expire(self, conditions: Iterable[Thing], watch: Watch | None, event: Event | None) -> None:
        """Those for which it is the last moment of `watch`; with none, all of them."""
        waiting, deed = iter(conditions), self.deed
        try:
            if self.suspended:
                left = self._frame(Expiring).conditions
                waiting = iter([one for one in left if watch is None or one.sheet == watch.condition])
                if isinstance(ending := self.suspended[-1], Changing):
                    if self._change(self._frame(Changing)):
                        self._follow_up(ending.value[0])
                else:
                    self.deed = deed or self._next_deed()
                    self.resume(self._next_deed()[0], None)
                    self.deed = deed
            for condition in waiting:
                is_due = watch is None or self._is_last_moment(watch, event, condition)
                if is_due and self._runs_out(condition) and condition.sheet in self.compiled.follow_ups:
                    self._follow_up(condition)
        except Suspended as stop:
            stop.frames.append(Expiring(tuple(waiting)))
            raise

    def _runs_out(self, condition: Thing) -> bool:
        if watched := self.compiled.watched_places:
            place = self.compiled.program.conditions[condition.sheet].kept_in.path
            if place in watched:
                return condition in self.live[condition.sheet] and self.change(
                    "runs out", place, None, (condition,)
                )
        if was_in_force := self.detach(condition):
            self.was_ended(condition, "runs out")
        return was_in_force

    def _follow_up(self, condition: Thing) -> None:
        if follow_up := self.compiled.follow_ups.get(condition.sheet):
            deed, self.deed = self.deed, self.deed or (follow_up, condition)
            follow_up.perform(self, self.fight, None, condition)
            self.deed = deed

    def _is_last_moment(self, watch: Watch, event: Event | None, condition: Thing) -> bool:
        if watch.when and not watch.when(self, self.fight, event, condition):
            return False
        count = condition.moments[watch.name] = condition.moments.get(watch.name, 0) + 1
        return watch.times is None or bool(count >= watch.times(self, self.fight, event, condition))


def dice_seed(seed: int, steps: int) -> str:
    """What a fight's generator is seeded with, once it has taken this many steps."""
    return f"{seed} {steps}"


def placed_in_play(error: Fault | RecursionError, compiled: CompiledBook) -> Fault:
    """Like `placed`; a fight that would not end also shows the maneuvers that were running."""
    if isinstance(error, NoEndInSight):
        return error
    fault = placed(error, compiled.program.limits)
    if fault.code == "limit":
        rules = [
            frame.f_globals["RULE"]
            for frame, _ in walk_tb(error.__traceback__)
            if frame.f_code.co_name == "rule" and "RULE" in frame.f_globals
        ]
        chain = [rule.name for rule in rules if rule.name in compiled.moves and rule.kind == "maneuver"]
        if len(chain) > 14:
            chain[6:-7] = ["..."]
        if chain:
            fault.message += f": {' -> '.join(chain)}"
        if fault.remedy.can_estimate:
            return to_be_estimated(fault, rolls=ROLLS_OF_A_MANEUVER) if fault.limit else fault
        if chain and fault.limit not in _OF_ONE_VALUE:
            fault.hint = "give one of these a 'requires', 'costs' or 'most' that stops it"
    return fault
