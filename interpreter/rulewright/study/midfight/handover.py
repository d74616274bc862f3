"""Hands a fight over to the books by which it is to go on, which may be its own."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from random import Random
from typing import NamedTuple

from rulewright.base.errors import Fault, RulewrightError
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.history import History, Stretch
from rulewright.fight.replaying import Setup, checkpoint_of, set_up, start_of
from rulewright.fight.saves import references_of
from rulewright.load.roles import PLAY
from rulewright.play.portable.frames import Unresumable
from rulewright.play.portable.positions import Packer, left_behind
from rulewright.play.position import Position, position_of
from rulewright.play.runner import dice_seed
from rulewright.play.stepping import Checkpoint, Step
from rulewright.program.maneuvers import WHOLE_FIGHT
from rulewright.study.midfight.forks import Script
from rulewright.study.midfight.lead_in import LeadIn, SoFar


class Source:
    """The fight as it stands, by its own books. Nothing changes it."""

    def __init__(self, setup: Setup, history: History) -> None:
        self.setup, self.history, self.encounter = setup, history, setup.encounter
        self.steps = [step for step in history.last.steps if "control" not in step]
        """Those since `start`."""
        self.start = checkpoint_of(setup, history.last) if history.last.start else None
        if self.start is None:
            runner = LeadIn(self.encounter, self.steps, None)
            set_up(setup, runner)
            self.start = start_of(setup, history.last, runner)
            self.steps = self.steps[runner.step :] if self.start else self.steps

    def lead_in(self, steps: list[Step], rng: Random | None, so_far: SoFar | None = None) -> LeadIn:
        """It is to be played from `start`."""
        runner = LeadIn(self.encounter, steps, rng, so_far)
        if self.start is None:
            set_up(self.setup, runner)
        return runner

    @cached_property
    def now(self) -> LeadIn:
        return self.lead_in(self.steps, None).played(self.start)

    def suits(self, encounter: CheckedEncounter, steps: list[Step], start: Checkpoint) -> bool:
        """Whether the faces and answers among these steps are taken for the same things as in the fight."""
        with suppress(Fault, RulewrightError):
            runner = LeadIn(encounter, steps, None).played(start)
            return runner.asked == self.now.asked and not runner.has_steps_left
        return False

    def with_edits(
        self, edits: list[Step], encounter: CheckedEncounter, start: Checkpoint | None
    ) -> list[Step]:
        """Its steps, and these. A formula that waits for dice has read its fields, so they come first if they can."""
        if edits and start and not self.now.is_at_a_mark and not any("edit" in step for step in self.steps):
            steps = [*(edit | {"early": True} for edit in edits), *self.steps]
            if self.suits(encounter, steps, start):
                return steps
        return self.steps + edits

    @cached_property
    def fresh(self) -> LeadIn:
        """Its encounter, newly set up with the dice that it had."""
        runner = LeadIn(self.encounter, self.history.opening().steps, Random(0))
        runner.set_up()
        return runner


class TakenUp(NamedTuple):
    setup: Setup
    dice: list[Step]
    """Those of setting it up."""
    start: Checkpoint
    has_thrown: bool
    """Whether any of those are new, and so differ from run to run."""


class Handover:
    def __init__(self, source: Source, encounter: CheckedEncounter) -> None:
        self._source, self.encounter = source, encounter
        self._references = references_of(encounter.book)
        self._dice = source.fresh.steps[: source.fresh.step]
        keeps_dice = self._takes(self._dice)
        self._dice = self._dice if keeps_dice else []
        self._packer = Packer(source.fresh, keeps_dice=keeps_dice)

    def _takes(self, dice: list[Step]) -> bool:
        with suppress(Fault):
            runner = LeadIn(self.encounter, dice, Random(0))
            runner.set_up()
            return runner.step == len(dice)
        return False

    def at(self, position: Position, seed: int, rng: Random | None = None) -> TakenUp:
        """Raises `Unresumable`, or `Fault`."""
        setup = Setup(self.encounter, seed, self._references, {"position": self._packer.pack(position)})
        # These dice are apart from the run's, so that two books play on with the same.
        runner = LeadIn(
            self.encounter, self._dice, rng if isinstance(rng, Script) else Random(dice_seed(seed, -1))
        )
        set_up(setup, runner)
        start = start_of(setup, Stretch(0, "", []), runner)
        assert start
        return TakenUp(setup, runner.steps, start, runner.so_far.has_thrown)

    @cached_property
    def obstacle(self) -> str | None:
        """None if it can go on from the very same point. Else, the maneuver that has to get further first."""
        source = self._source
        running = [move.name for move, _ in source.now.moves if move.maneuver.rule.kind != "query"]
        innermost = running[-1] if running else WHOLE_FIGHT
        if source.start is None:
            return innermost
        try:
            start = self.at(source.start.position, 0).start
        except Unresumable as misfit:
            return misfit.running[-1]
        return None if source.suits(self.encounter, source.steps, start) else innermost

    def too_late(self) -> list[str]:
        """What only these books do as a fight begins."""

        def opening(encounter: CheckedEncounter) -> list[str]:
            whole = encounter.engine.book.program.maneuvers[WHOLE_FIGHT]
            effects = takewhile(lambda effect: not effect.repeat_while, whole.effects)
            own = (effect.name for effect in effects if effect.origin.book != PLAY)
            return [*whole.listeners["before"].triggers, *own]

        done = opening(self._source.encounter)
        return [name for name in opening(self.encounter) if name not in done] if self._source.start else []

    def left_behind(self) -> Iterator[str]:
        """The fields that the fight has changed, and that these books have no place for."""
        runner = LeadIn(self.encounter, self._dice, Random(0))
        runner.set_up()
        return left_behind(runner, self._packer.pack(position_of(self._source.now)[0]))
