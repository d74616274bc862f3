"""The state of one fight, and the only ways in which it changes."""

from collections.abc import Iterable
from random import Random
from typing import Any, NoReturn

from rulewright.base.errors import Fault
from rulewright.base.limits import over_limit
from rulewright.base.positions import Span
from rulewright.base.progress import worked
from rulewright.play.compiled import CompiledBook
from rulewright.play.frames import Frame
from rulewright.play.moves import Move
from rulewright.play.overtime import MOST_ROUNDS, Overtime
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Place
from rulewright.roll.functions import SURELY_SMALL
from rulewright.roll.runs import Run
from rulewright.values.dice import Pool
from rulewright.values.types import Type

_WORK_AN_EFFECT = 25
_ROUNDS_AN_AFTERMATH = 5


class Unfinished(Exception):
    """The fight has reached its limit of rounds."""


class State(Run):
    dearness = 1
    """How many times as long as the plainest fight this one takes over an operation."""

    def __init__(self, compiled: CompiledBook, rng: Random, rounds: int, rounds_span: Span | None) -> None:
        Run.__init__(self, compiled.program.limits, rng)
        self.compiled = compiled
        self.rounds_left = rounds
        """Below zero once the fight has run into its limit."""
        self._allowed_rounds = rounds
        self.overtime = Overtime(self.limits, rounds_span) if rounds > MOST_ROUNDS else None
        self.fight = Thing()
        self.live: dict[str, list[Thing]] = {name: [] for name in compiled.program.conditions}
        """The conditions in force, oldest first."""
        self.gifts = 0
        self.depth = self.limits.nesting
        self.effects, self._allowance = self.limits.effects, self.work
        self._of_fight = compiled.fields["fight"]
        self._fighters_at, self._round_at = self._of_fight["fighters"], self._of_fight["round"]
        self.cast: dict[str, Thing] = {}
        """Everyone who has been in the fight, by name."""
        self.victors: tuple[str, ...] | None = None
        """The sides that were standing when the fight was decided, which its aftermath cannot alter."""
        self.suspended: list[Frame] = []
        """The frames that have yet to be taken back, innermost first."""

    @property
    def fighters(self) -> tuple[Thing, ...]:
        fighters: tuple[Thing, ...] = self.fight[self._fighters_at]
        return fighters

    def field(self, thing: Any, name: str, sheet: str = "") -> Any:
        return thing[self.compiled.fields[sheet or thing.sheet][name]]

    def begin_with(self, fight: Any, fighters: Iterable[tuple[str, Any]]) -> None:
        """Sets the state up from plain records."""
        self.fight = self.new_thing(fight, "fight", "fight")
        self._fill(self.fight)
        cast = [self.adopt(record, "fighter", name) for name, record in fighters]
        self.fight[self._fighters_at] = tuple(cast)
        self.refill()

    def refill(self) -> None:
        """The limits on work hold for a round at a time, and grow with the size of the fight."""
        size, limits = len(self.fight[self._fighters_at]), self.limits
        rounds = 1 if self.victors is None else _ROUNDS_AN_AFTERMATH
        self.work = self._allowance = limits.steps * (size // 4 or 1)
        self.effects = self._allowed_effects = limits.effects * (size // 10 or 1) * rounds

    @property
    def work_done(self) -> int:
        """In this round."""
        return self._allowance - self.work

    # Records become things

    def adopt(self, record: Any, sheet: str, name: str = "") -> Thing:
        if record.__class__ is Thing:
            held: Thing = record
            return held
        self.spend(len(record))
        thing = self.new_thing(record, sheet, name or self.name_for(record, sheet))
        self._fill(thing)
        return thing

    def new_thing(self, record: Any, sheet: str, name: str) -> Thing:
        thing = Thing(record)
        thing.sheet, thing.name = sheet, name
        if sheet == "fighter":
            thing.name = self.unused_name(name)
            self.cast[thing.name] = thing
        return thing

    def name_for(self, record: Any, sheet: str) -> str:
        return sheet

    def unused_name(self, stem: str) -> str:
        name, number = stem, 1
        while name in self.cast:
            number += 1
            name = f"{stem}_{number}"
        return name

    def _fill(self, thing: Thing) -> None:
        conditions = self.compiled.program.conditions
        for name, position, type in self.compiled.holding[thing.sheet]:
            if not thing[position]:
                continue
            if name in conditions and conditions[name].kept_in.sheet == thing.sheet:
                given, thing[position] = thing[position], ()
                for record in given:
                    self._attach(self.adopt(tuple(record), name), thing)
            else:
                thing[position] = self.adopted(thing[position], type)

    def adopted(self, value: Any, type: Type) -> Any:
        if type.of is None:
            return self.adopt(value, type.name)
        for item in value:
            if item.__class__ is not Thing:
                return tuple([self.adopted(item, type.item) for item in value])
        return value

    def stored(self, value: Any, place: Place) -> Any:
        if value.__class__ is int:
            return value if -SURELY_SMALL < value < SURELY_SMALL else ops.sized(self, value)
        if value.__class__ is Pool:
            return ops.scale_pool(self, value, 1)
        value = self.adopted(value, place.type)
        is_cast = place.position == self._fighters_at and place.sheet == "fight"
        if is_cast and len(value) > self.limits.fighters:
            raise over_limit(self.limits, "fighters", "there are too many fighters")
        return value

    def thing(self, record: Any) -> Any:
        if record.__class__ is not Thing:
            message = "this record is not part of the fight, so nothing can happen to it"
            raise Fault("not-in-play", message, "store it in a field first, which makes a thing of it")
        return record

    def write(self, thing: Thing, place: Place, value: Any) -> None:
        """What a maneuver's own code does for an effect that nothing waits on."""
        old, thing[place.position] = thing[place.position], value
        self.was_set(thing, place, old)
        self.field_changed(thing, place.position)
        if thing is self.fight and place.position == self._round_at:
            self.round_begins(old)

    # Costs

    def charge(self, record: Any, place: Place, amount: Any) -> None:
        if record.__class__ is Thing:
            self.write(record, place, max(record[place.position] - amount, 0))

    def pay(self, move: Move, payments: tuple[Any, ...]) -> tuple[Any, ...] | int:
        """Takes the costs, or gives the index of the bar if two of them drain one field."""
        costs = move.maneuver.costs
        for index, place in enumerate(costs):
            thing = self.thing(payments[2 * index])
            left = thing[place.position] - payments[2 * index + 1]
            if left < 0:
                self.repay(move, payments[: 2 * index], 1)
                return len(move.maneuver.bars) - len(costs) + index
            thing[place.position] = left
        return payments

    def put_off(self, move: Move, payments: tuple[Any, ...]) -> tuple[Any, ...]:
        """Gives back the costs that something waits on, to be taken as effects are. The rest stay paid."""
        later = [
            value if at % 2 == 0 or move.maneuver.costs[at // 2].path in self.compiled.watched_places else 0
            for at, value in enumerate(payments)
        ]
        self.repay(move, tuple(later), 1)
        return tuple([value - later[at] if at % 2 else value for at, value in enumerate(payments)])

    def repay(self, move: Move, payments: tuple[Any, ...], sign: int) -> None:
        for place, thing, amount in zip(move.maneuver.costs, payments[::2], payments[1::2], strict=False):
            thing[place.position] += sign * amount

    # Conditions

    def give(self, record: Any, name: str) -> None:
        condition = self.adopt(record, name)
        holder = self.field(condition, "holder")
        self._attach(condition, holder)
        place = self.compiled.program.conditions[name].kept_in
        self.field_changed(holder, place.position)
        held = holder[place.position]
        if room := self.room_for(held, name):
            self.was_given(condition)
        else:
            self.detach(condition)
            self.was_cancelled(holder, place.path)
        self.end_all(held[: len(held) - room], "makes way")

    def give_all(self, records: Iterable[Any], name: str) -> None:
        for record in records:
            self.give(record, name)

    def room_for(self, held: tuple[Any, ...], name: str) -> int:
        """How many of these conditions their holder can keep."""
        most = self.compiled.program.conditions[name].most
        if not (most and held):
            return len(held)
        room: int = self.compiled.certain.function(most)(self, self.fight, None, held[-1])
        return min(max(room, 0), len(held))

    def _attach(self, condition: Thing, holder: Thing) -> None:
        condition.given_at, condition.moments = self.fight[self._of_fight["time"]], {}
        condition[self.compiled.fields[condition.sheet]["holder"]] = holder
        position = self.compiled.program.conditions[condition.sheet].kept_in.position
        holder[position] = ops.join(self, holder[position], (condition,))
        self.put_in_force(condition)

    def put_in_force(self, condition: Thing) -> None:
        """As the youngest."""
        condition.born = self.gifts = self.gifts + 1
        self.live[condition.sheet].append(condition)

    def detach(self, condition: Any) -> bool:
        """False if it is no longer in force."""
        live = self.live[condition.sheet] if condition.__class__ is Thing else []
        if condition not in live:
            return False
        self.spend(len(live))
        live.remove(condition)
        holder = self.field(condition, "holder")
        position = self.compiled.program.conditions[condition.sheet].kept_in.position
        holder[position] = tuple([other for other in holder[position] if other is not condition])
        self.field_changed(holder, position)
        return True

    def end_all(self, conditions: Iterable[Any], how: str = "ends") -> None:
        for condition in conditions:
            if self.detach(condition):
                self.was_ended(condition, how)

    def time_left(self, condition: Thing) -> Any:
        """None if it has no clock."""
        lasts = self.field(condition, "lasts")
        return None if lasts is None else condition.given_at + lasts - self.fight[self._of_fight["time"]]

    def round_begins(self, before: int) -> None:
        """Only a new round is given more room, and there are only so many, so every fight ends."""
        if self.fight[self._round_at] > before:
            self.rounds_left -= 1
            if self.rounds_left < 0:
                self.fight[self._round_at] = before
                self.field_changed(self.fight, self._round_at)
                raise Unfinished
            self._count_round()
            self.refill()

    def _count_round(self) -> None:
        work = (self.work_done + _WORK_AN_EFFECT * (self._allowed_effects - self.effects)) * self.dearness
        worked("playing a fight", work, self._allowed_rounds - self.rounds_left, self._allowed_rounds)
        if self.overtime:
            self.overtime.count_round(work)

    def too_deep(self) -> NoReturn:
        raise over_limit(self.limits, "nesting", "maneuvers keep setting one another off")

    def too_many_effects(self) -> NoReturn:
        raise over_limit(self.limits, "effects", "this round never seems to end")

    # A log or a count overrides these.

    def field_changed(self, thing: Thing, position: int) -> None:
        """A maneuver's own code calls what `CompiledBook.on_change` gives it instead."""

    def was_set(self, thing: Thing, place: Place, old: Any) -> None:
        pass

    def was_cancelled(self, thing: Thing, path: str) -> None:
        pass

    def was_restored(self, things: list[Thing]) -> None:
        pass

    def was_given(self, condition: Thing) -> None:
        pass

    def was_ended(self, condition: Thing, how: str) -> None:
        pass
