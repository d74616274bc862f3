"""Where each run of a fight that is under way starts from.

A logged runner leads in, through the faces that were thrown and the edits that were asked for, to a position that
a quick one can take up. If it needs no dice for that, it is done once for all the runs.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from rulewright.base.errors import Fault, RulewrightError, in_context
from rulewright.base.wording import listed
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.history import History
from rulewright.fight.live import LiveFight
from rulewright.fight.replaying import played
from rulewright.fight.saves import damaged_save
from rulewright.play.portable.frames import Unresumable
from rulewright.play.position import Position, restore
from rulewright.play.runner import Offering, dice_seed, placed_in_play
from rulewright.play.stepping import Choosing, Control, Step
from rulewright.report.simulation.figures import Start
from rulewright.simulate.counting import ALREADY_OUT, CountingRunner
from rulewright.study.midfight.books import are_alike
from rulewright.study.midfight.forks import Script
from rulewright.study.midfight.handover import Handover, Source, TakenUp
from rulewright.study.midfight.lead_in import LeadIn, SoFar
from rulewright.study.midfight.settings import Changes
from rulewright.values.notation import spoken


class Standing:
    """Nothing may change it or its fight. It can be pickled."""

    def __init__(
        self,
        fight: LiveFight,
        encounter: CheckedEncounter,
        settings: Mapping[str, str] | None = None,
        rival: CheckedEncounter | None = None,
    ) -> None:
        """It goes on by `encounter`, with those `settings` that it has a place for, from a point that suits `rival` too."""
        self._fight, self.encounter = fight, encounter
        self.setup, self.history = fight.setup, fight.history
        self.settings, self.rival = dict(settings or {}), rival
        self._always: tuple[Position, SoFar] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Standing, (self._fight, self.encounter, self.settings, self.rival)

    def by(self, encounter: CheckedEncounter, rival: CheckedEncounter | None = None) -> "Standing":
        return Standing(self._fight, encounter, self.settings, rival)

    def with_settings(self, encounter: CheckedEncounter, settings: Mapping[str, str]) -> "Standing":
        return Standing(self._fight, encounter, self.settings | dict(settings))

    def with_history(self, history: History) -> "Standing":
        """As if the fight had gone that way. Such a one cannot be pickled."""
        other = self.by(self.encounter, self.rival)
        other.history = history
        return other

    # As it stands

    @cached_property
    def _source(self) -> Source:
        return Source(self.setup, self.history)

    @property
    def now(self) -> LeadIn:
        return self._source.now

    @cached_property
    def _changes(self) -> Changes:
        return self._changes_by(self.encounter)

    def _changes_by(self, encounter: CheckedEncounter) -> Changes:
        changes = Changes(self.now, self.history, encounter)
        changes.make(self.settings)
        return changes

    @property
    def cast(self) -> Mapping[str, str]:
        """Each fighter's side."""
        return self._changes.cast

    @cached_property
    def _handovers(self) -> list[Handover]:
        return [Handover(self._source, one) for one in (self.encounter, self.rival) if one]

    @property
    def obstacle(self) -> str | None:
        """The maneuver that goes on by the fight's own books, where the others cannot take it up."""
        return next(filter(None, (one.obstacle for one in self._handovers)), None)

    @property
    def is_held_up(self) -> bool:
        """Whether its runs might go otherwise if there were no rival."""
        return bool(self.rival and self._handovers[-1].obstacle) and not are_alike(
            self.encounter.engine, self.setup.encounter.engine
        )

    @cached_property
    def start(self) -> Start:
        now, asked = self.now, self.now.question
        who = (
            asked.actor.name
            if isinstance(asked, Offering)
            else asked.who
            if isinstance(asked, Choosing)
            else ""
        )
        is_decided = (now.victors is not None and not self.settings) or now.rounds_left < 0
        return Start(now.field(now.fight, "round"), who, is_decided)

    def notes(self, book: str) -> Iterator[str]:
        """On how it has been taken up. In a comparison, `book` names its books."""
        if lost := dict.fromkeys(self._handovers[0].left_behind()):
            yield f"{book or 'The book'} has no place for what the fight has done to {listed(lost)}, and goes without."
        if late := self._handovers[0].too_late():
            yield f"The start of the fight has passed, so it goes without {listed(late)}."
        if obstacle := self.obstacle:
            both = ", on both sides alike" if self.rival else ""
            yield (
                f"The fight stands in the middle of '{obstacle}', where the changed rules cannot take it up."
                f" So it goes on by its own until they can{both}."
            )
        for field, value in self._held.items():
            yield f"{field} is held within its bounds, at {spoken(value)}."

    @cached_property
    def _held(self) -> dict[str, Any]:
        """The fields that were set to a whole number, and would not go so far."""
        asked = {
            edit["set"]: int(edit["to"])
            for edit in (step["edit"] for step in self._changes.steps)
            if "set" in edit and re.fullmatch(r"-?[0-9]{1,18}", edit["to"])
        }
        if not asked or self.obstacle:
            return {}
        with self.reporting():
            taken, steps = self._taken_up(0, Random(0), SoFar())
            runner = LeadIn(self.encounter, steps, None).played(taken.start)
            now = {field: runner.view(runner.lower_view(runner.typed("set", field))) for field in asked}
        return {field: value for field, value in now.items() if type(value) is int and value != asked[field]}

    def check(self) -> None:
        """Raises `RulewrightError` if no run could start."""
        context = f"with {listed(map('='.join, self.settings.items()))}:"
        try:
            with self.reporting():
                self._position(0, Random(0))
        except RulewrightError as error:
            raise (in_context(error, context) if self.settings else error) from None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except (Fault, RecursionError) as error:
            raise placed_in_play(error, self.encounter.lineup.compiled).public(
                self.encounter.file.entry.span
            ) from None
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            # As in the fight itself, a position is too loosely shaped for a schema to vouch for.
            if not self._fight.loaded_from:
                raise
            raise damaged_save(self._fight.loaded_from, "what it holds does not fit its books") from None

    # One run

    def take_up(self, runner: CountingRunner, seed: int) -> None:
        """Puts a new runner where the run with this seed goes on from. Its dice have been seeded."""
        position, so_far = self._always or self._position(seed, runner.rng)
        restore(runner, position)
        runner.falls = {one: so_far.falls.get(one.name, ALREADY_OUT) for one in runner.fighters if one.out}
        for name, side in so_far.made:
            if name in runner.compiled.numbers:
                runner.uses[side][runner.compiled.numbers[name]] += 1

    def replay(self, seed: int) -> LiveFight:
        """The run with this seed, with a log."""
        rng = Random(dice_seed(seed, 0))
        with self.reporting():
            taken, steps = self._taken_up(seed, rng, SoFar())
            runner, setup = (
                LeadIn(self.encounter, steps, rng).played(taken.start),
                replace(taken.setup, seed=seed),
            )
            sides = dict.fromkeys([*self.encounter.sides, *self.cast.values()])
            history = History(Control(tuple(sides), False)).with_steps(taken.dice + runner.steps)
            return LiveFight(setup, played(setup, history)[0])

    def position_by(self, script: Script) -> Position:
        """Where the lead-in ends with these faces and answers. Raises `Fork` if it needs more, or `Fault`."""
        taken, steps = self._taken_up(0, script, SoFar())
        return (
            LeadIn(self.encounter, steps, script).to_a_mark(taken.start) if steps else taken.start
        ).position

    def _position(self, seed: int, rng: Random) -> tuple[Position, SoFar]:
        so_far = SoFar(dict.fromkeys(self._out, ALREADY_OUT))
        taken, steps = self._taken_up(seed, rng, so_far)
        point = LeadIn(self.encounter, steps, rng, so_far).to_a_mark(taken.start) if steps else taken.start
        if not (so_far.has_thrown or taken.has_thrown):
            self._always = point.position, so_far
        return point.position, so_far

    @cached_property
    def _out(self) -> list[str]:
        now = self.now
        return [one.name for one in now.fighters if now.compiled.is_out(now, one)]

    def _taken_up(self, seed: int, rng: Random, so_far: SoFar) -> tuple[TakenUp, list[Step]]:
        """With the steps that have yet to be played from there."""
        source, edits = self._source, self._changes.steps
        if self.obstacle is None:
            assert source.start
            taken = (
                self._handovers[0].at(source.start.position, seed, rng)
                if self._at_once.has_thrown
                else self._at_once
            )
            return taken, self._steps
        early = self._own_edits
        point = source.lead_in(self._steps, rng, so_far).to_a_mark(source.start)
        while True:
            try:
                for rival in self._handovers[1:]:
                    rival.at(point.position, seed)
                taken = self._handovers[0].at(point.position, seed, rng)
                return taken, [step for step in edits if "to" in step["edit"] and step not in early]
            except Unresumable as misfit:
                point = LeadIn(source.encounter, [], rng, so_far).to_a_mark(point, len(misfit.running))

    @cached_property
    def _at_once(self) -> TakenUp:
        assert self._source.start
        return self._handovers[0].at(self._source.start.position, 0)

    @cached_property
    def _own_edits(self) -> list[Step]:
        """Those that the fight's own books have a place for."""
        return self._changes_by(self.setup.encounter).steps

    @cached_property
    def _steps(self) -> list[Step]:
        """What every run starts with."""
        source = self._source
        if self.obstacle:
            return source.with_edits(self._own_edits, source.encounter, source.start)
        return source.with_edits(self._changes.steps, self.encounter, self._at_once.start)
