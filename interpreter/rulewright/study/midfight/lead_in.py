"""Plays what lies between a fight's last position and the next: its faces, answers and edits, and then policies."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import Any, NoReturn, Self

from rulewright.base.errors import Fault
from rulewright.fight.encounter import CheckedEncounter
from rulewright.play.frames import Suspended
from rulewright.play.log import Heading
from rulewright.play.moves import FIRST_INPUT, Move
from rulewright.play.runner import Arguments, Offering
from rulewright.play.stepping import Checkpoint, Choosing, Control, Step, StepRunner, Throwing
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Place
from rulewright.roll.sources import Source
from rulewright.simulate.counting import ALREADY_OUT, Fall, fall_in
from rulewright.study.midfight.forks import Fork, Script
from rulewright.values.dice import Pool, Thrown


@dataclass
class SoFar:
    """What a run has to count from before its quick runner takes over."""

    falls: dict[str, Fall] = field(default_factory=dict)
    made: list[tuple[str, str]] = field(default_factory=list)
    """Each maneuver, and its actor's side."""
    has_thrown: bool = False
    """If not, it is the same in every run."""


class LeadIn(StepRunner):
    """With `rng`, everyone follows their policies once the steps run out. Without, it stops there."""

    def __init__(
        self,
        encounter: CheckedEncounter,
        steps: Sequence[Step],
        rng: Random | None,
        so_far: SoFar | None = None,
    ) -> None:
        control = Control((), real_dice=rng is None)
        super().__init__(encounter.engine.book, encounter.lineup, steps, 0, control, rng or Random(0))
        self.narrator = None
        self._follows_policies = rng is not None
        self._script = rng if isinstance(rng, Script) else None
        self._is_choosing = False
        """Whether the question in hand is the script's to answer."""
        self.so_far = so_far or SoFar()
        self.asked: list[object] = []
        """What the steps were taken for."""
        self._deepest = -inf
        self._passed = 0
        self._to_blame = ALREADY_OUT

    def played(self, start: Checkpoint | None) -> Self:
        self.play_from(start)
        return self

    def to_a_mark(self, start: Checkpoint | None, deepest: float = inf) -> Checkpoint:
        """The first after its steps at which no more maneuvers are running than `deepest`. The end is one."""
        # A loop or an offer marks the place where it is taken up.
        self._deepest, self._passed = deepest, deepest < inf
        self.play_from(start)
        return self.checkpoint(tuple(Heading((), False) for _ in self.moves))

    def between(self) -> None:
        marks = self.marks
        super().between()
        if self.marks > marks and self._deepest >= 0:
            self._note_falls()
            if not self.has_steps_left and self.marks > self._passed and len(self.moves) <= self._deepest:
                raise Suspended

    def _is_auto(self, side: str) -> bool:
        return self._follows_policies and not self._is_choosing

    # By a script

    def is_thrown_by_hand(self) -> bool:
        return self._script is not None or super().is_thrown_by_hand()

    def next_step(self, kind: str) -> Any:
        content = super().next_step(kind)
        is_due = content is None and (kind == "faces" or self._is_choosing)
        if self._script and is_due and (content := next(self._script.entries, None)) is not None:
            self.add_step(kind, content)
        return content

    def ask(self, question: Offering | Choosing | Throwing) -> NoReturn:
        if self._script and not isinstance(question, Offering):
            raise Fork(question, self)
        super().ask(question)

    # What the steps are taken for

    def thrown(self, pool: Pool, source: Source, name: str) -> Thrown:
        if self.has_steps_left and self.is_set_up:
            self.asked.append((name.removeprefix("previous."), str(Pool(pool.dice))))
        return super().thrown(pool, source, name)

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        if self.has_steps_left and self.is_set_up:
            self.asked.append(self.subject().removeprefix("previous."))
        if self._script and self.is_set_up:
            self._is_choosing = self.chooser_of(chooser)[1] == self._script.side
        chosen = super().choose(options, default, chooser, node)
        self._is_choosing = False
        return chosen

    # Counting

    def add_step(self, kind: str, content: Any) -> None:
        self.so_far.has_thrown |= kind == "faces"
        super().add_step(kind, content)

    def started(self, move: Move, arguments: Arguments, payments: tuple[Any, ...]) -> None:
        super().started(move, arguments, payments)
        if move.maneuver.has_actor and not self.has_steps_left:
            self.so_far.made.append((move.name, self.field(arguments[FIRST_INPUT - 1], "side", "fighter")))

    def was_set(self, thing: Thing, place: Place, old: Any) -> None:
        super().was_set(thing, place, old)
        self._note_deed()

    def was_given(self, condition: Thing) -> None:
        super().was_given(condition)
        self._note_deed()

    def _note_deed(self) -> None:
        self._to_blame = ALREADY_OUT if self._edits_running else fall_in(self)

    def _note_falls(self) -> None:
        for one in self.fighters:
            # Between two effects, `out` may have no value.
            with suppress(Fault):
                if self.compiled.is_out(self, one):
                    self.so_far.falls.setdefault(one.name, self._to_blame)
                else:
                    self.so_far.falls.pop(one.name, None)
