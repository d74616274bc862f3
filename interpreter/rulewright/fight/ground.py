"""Where fighters stand, and the places that a maneuver can take one to, or be aimed at.

A book says nothing of this but which fields are places. The rest is found by trying its maneuvers out on a copy.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, product
from random import Random
from typing import Any, NamedTuple, NoReturn

from rulewright.base.errors import Fault
from rulewright.fight import prospects
from rulewright.fight.live import LiveFight
from rulewright.fight.places import AXES, fighters_axes
from rulewright.play.answers import Labelled, labelled, open_inputs
from rulewright.play.moves import Move
from rulewright.play.position import Position, position_of, restore
from rulewright.play.refusals import why_barred
from rulewright.play.runner import Arguments, Lineup, Offering, Runner
from rulewright.play.state import Unfinished
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Do, Set

Spot = tuple[Any, ...]
"""A number for each axis."""

_MOST_PLACES = 400
_LONGEST_MOVE = 150
_SOME_DISTANCES = (0, 1, 2, 5, 10)
_MARGIN = 3
_WIDEST = 64


class Reach(NamedTuple):
    at: Spot
    answers: tuple[str, ...]
    """To be given one after another."""
    barred: str = ""
    caught: Sequence[str] | None = None


class _Uncertain(Exception):
    pass


class _NoDice(Random):
    def getrandbits(self, k: int) -> NoReturn:
        raise _Uncertain


class _Trial(Runner):
    """Nobody interferes, and nothing is left to dice or to a choice."""

    def react(self, *_: Any) -> None:
        pass

    def decide(self, *_: Any) -> NoReturn:
        raise _Uncertain

    def choose(self, *_: Any) -> NoReturn:
        raise _Uncertain


class Ground:
    """For the offer that a fight is waiting on."""

    def __init__(self, fight: LiveFight, offering: Offering) -> None:
        self._fight, self._runner, self._offering = fight, fight.runner, offering
        stored = self._runner.compiled.fields["fighter"]
        axes = fighters_axes(self._runner.book)
        self.axes = axes if set(axes) <= set(stored) else []

    def _spot(self, fighter: Thing) -> Spot:
        return tuple(self._runner.field(fighter, axis) for axis in self.axes)

    def _numbers(self, move: Move) -> list[str]:
        inputs = move.maneuver.rule.inputs
        return [name for name in open_inputs(self._offering, move) if inputs[name].type.is_numeric]

    # Aiming

    def aimed_by(self, move: Move) -> list[str]:
        """The inputs that name a place: they have the names of a fighter's own, or the same tags."""
        written, numbers = (
            self._runner.book.model["maneuvers"][move.name].entries("inputs"),
            self._numbers(move),
        )
        found = [
            next(
                (name for name in numbers if name == axis or (name in written and tag in written[name].tags)),
                "",
            )
            for axis, tag in zip(self.axes, AXES, strict=False)
        ]
        return found if all(found) else []

    def aims(self, option: Labelled) -> Iterator[Reach]:
        """Every place on and around the field of battle, legal or not."""
        move, runner, names = option.move, self._runner, self.aimed_by(option.move)
        spots, own = [self._spot(one) for one in runner.fighters], self._spot(self._offering.actor)
        far = _WIDEST // 2 if len(own) > 1 else _MOST_PLACES // 2
        spans = [
            range(
                int(max(min(along) - _MARGIN, middle - far)), int(min(max(along) + _MARGIN, middle + far)) + 1
            )
            for middle, along in zip(own, zip(*spots, strict=True), strict=True)
        ]
        for at in product(*spans):
            runner.refill()
            given = dict(zip(names, at, strict=True))
            arguments = _given(move, option.arguments, given)
            with suppress(Fault):
                why = why_barred(runner, self._offering, move, arguments)
                yield Reach(
                    at,
                    (_answer(option, given),),
                    why,
                    None if why else prospects.caught(runner, move, arguments),
                )

    # Moving

    def moves(self, option: Labelled) -> bool:
        """Whether its player says where it takes them: by how far, or on a grid by which way."""
        if self.measured_by(option):
            return True
        kinds = [option.move.maneuver.rule.inputs[name].type.kind for name in option.labels]
        is_steered = (
            len(self.axes) > 1 and kinds in (["ladder"], ["text"]) and self._may_shift(option.move.name)
        )
        return is_steered and self._ends_at(option, {}) not in (None, self._spot(self._offering.actor))

    def measured_by(self, option: Labelled) -> list[str]:
        """The input that says how far, if there is one."""
        for name in self._numbers(option.move) if self._may_shift(option.move.name) else ():
            if len({self._ends_at(option, {name: amount}) for amount in _SOME_DISTANCES} - {None}) > 1:
                return [name]
        return []

    def _ends_at(self, option: Labelled, values: dict[str, Any]) -> Spot | None:
        return self._tried(
            self._start, option.move, self._copied(_given(option.move, option.arguments, values))
        )

    def _may_shift(self, maneuver: str) -> bool:
        names = [maneuver] if self._offering.event is None else []
        for name in names:
            for action in (effect.action for effect in self._runner.compiled.program.maneuvers[name].effects):
                if (
                    isinstance(action, Set)
                    and action.place.sheet == "fighter"
                    and action.place.name in self.axes
                ):
                    return True
                if isinstance(action, Do) and action.maneuver not in names:
                    names.append(action.maneuver)
        return False

    def destinations(self, options: Sequence[Labelled]) -> list[Reach]:
        """For one maneuver's legal options, the likeliest first."""
        measure = self.measured_by(options[0])
        found = self._by_measure(options, *measure) if measure else self._by_steps(options[0].move)
        found.pop(self._spot(self._offering.actor), None)
        return [Reach(at, answers) for at, answers in found.items()]

    def _by_measure(self, options: Sequence[Labelled], name: str) -> dict[Spot, tuple[str, ...]]:
        found: dict[Spot, tuple[str, ...]] = {}
        for sign, option in product((1, -1), options):
            low, high = prospects.bounds(self._runner, option.move, option.arguments, name)
            last_gain = 0
            for length in range(1, _LONGEST_MOVE + 1):
                amount = sign * length
                is_within = (low is None or amount >= low) and (high is None or amount <= high)
                if is_within and (at := self._ends_at(option, {name: amount})) and at not in found:
                    found[at], last_gain = (_answer(option, {name: amount}),), length
                elif length - last_gain >= _SOME_DISTANCES[-1]:
                    break
        return found

    def _by_steps(self, move: Move) -> dict[Spot, tuple[str, ...]]:
        """It is made again and again, by the cheapest way to each place."""
        trial, things, _ = self._copy
        offering, found, turn = self._offering, dict[Spot, tuple[str, ...]](), count()
        actor, filled = self._copied([offering.actor, offering.filled])
        waiting: list[Any] = [(0, next(turn), self._spot(offering.actor), (), self._start)]
        while waiting and len(found) < _MOST_PLACES:
            spent, _, at, answers, position = heappop(waiting)
            if at in found:
                continue
            found[at] = answers
            restore(trial, position, things)
            taken = {move: offering.taken.get(move, 0) + len(answers)}
            there = Offering(actor, (move,), filled, taken, None)
            options = [
                (one, sum(paid.amount for paid in prospects.payments(trial, move, one.arguments)))
                for one in labelled(trial, there, move)
                if not trial.is_used_up(there, move, one.arguments)
            ]
            for option, price in options:
                if (to := self._tried(position, move, option.arguments)) and to not in found:
                    after = position_of(trial, known=things)[0]
                    heappush(waiting, (spent + price, next(turn), to, (*answers, str(option)), after))
        return found

    # Trying out

    @cached_property
    def _copy(self) -> tuple[_Trial, list[Thing], dict[Thing, Thing]]:
        """With its things, and which stands for each of the fight's."""
        encounter = self._fight.encounter
        trial = _Trial(Lineup(encounter.engine.fast_play, encounter.lowered), _NoDice())
        position, originals = position_of(self._runner)
        things = restore(trial, position)
        return trial, things, dict(zip(originals, things, strict=True))

    @cached_property
    def _start(self) -> Position:
        return position_of(self._runner)[0]

    def _copied(self, value: Any) -> Any:
        if isinstance(value, Thing):
            return self._copy[2].get(value) or tuple(map(self._copied, value))
        return tuple(map(self._copied, value)) if type(value) in (list, tuple) else value

    def _tried(self, position: Position, move: Move, arguments: Arguments) -> Spot | None:
        """Where it leaves its actor; None if it is barred, or if that is not certain."""
        trial, things, copies = self._copy
        restore(trial, position, things)
        trial.abandon()
        with suppress(Fault, RecursionError, Unfinished, _Uncertain):
            if not (move.admit and isinstance(move.admit(trial, *arguments), int)):
                trial.compiled.moves[move.name].perform(trial, *arguments)
                return self._spot(copies[self._offering.actor])
        return None


def _given(move: Move, arguments: Arguments, values: dict[str, Any]) -> Arguments:
    given = {move.positions[name]: value for name, value in values.items()}
    return [given.get(at, value) for at, value in enumerate(arguments)]


def _answer(option: Labelled, values: dict[str, Any]) -> str:
    return " ".join([str(option), *(f"{name}={value}" for name, value in values.items())])
