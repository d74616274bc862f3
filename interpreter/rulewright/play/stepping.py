"""Plays a fight by a list of steps: a throw's faces, an answer, or an edit by the GM.

When the steps run out, whatever needs no person is decided and added to them. At the first thing that does, the
fight is suspended with a `question`.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, NoReturn

from rulewright.base.errors import Fault, InputError
from rulewright.base.limits import Limits
from rulewright.check.fights.examples import GM
from rulewright.check.queries import Checked
from rulewright.play.answers import PASS, TypedAnswer, labelled, resolve
from rulewright.play.directing import DirectedRunner
from rulewright.play.edits import apply_edit
from rulewright.play.frames import Frame, Suspended
from rulewright.play.log import Heading
from rulewright.play.position import Position, position_of, restore
from rulewright.play.runner import Lineup, Offering, Pick
from rulewright.play.things import Thing
from rulewright.play.throwers import thrower_of
from rulewright.program.nodes import Choose
from rulewright.roll.compiler import placed
from rulewright.roll.sources import AskedDice, Handful, RandomDice, Source, face_at
from rulewright.values.dice import Die, Lumped, Pool, Thrown
from rulewright.values.types import Type

Step = dict[str, Any]
"""`faces`, `lump`, `answer`, `edit` or `control`. One that no person gave is marked `auto`.

A `lump` stands for all the faces of a throw of which only a total or counts were given. Where one entry of real dice
makes several steps, the first holds its text as `entry`, and the rest are `auto`, so that they are undone together.

An answer that is marked `new` is as it was typed, and is written out in full once it has been understood. An edit that
is marked `early` is made at the position that its steps start from, before any formula has read a field.
"""


class Control(NamedTuple):
    auto: tuple[str, ...]
    """The sides that are left to their policies."""
    real_dice: bool | tuple[str, ...]
    """Everyone's, nobody's, or those of these sides. Among them, `gm` stands for throws that are no side's."""

    def throwing(self, sides: Sequence[str]) -> tuple[str, ...]:
        """Those who throw real dice, by name."""
        return tuple(dict.fromkeys([*sides, GM])) if self.real_dice is True else self.real_dice or ()


ASK_EVERYTHING = Control((), True)
"""So that no step is added."""


class Checkpoint(NamedTuple):
    """A position, with what the table needs besides, which has no bearing on how the fight goes."""

    position: Position
    founding: int
    """How many of its things the fight was set up with. They come first, and keep their numbers."""
    entered: tuple[str, ...]
    headings: tuple[Heading, ...]


class Choosing(NamedTuple):
    who: str
    side: str
    subject: str
    choices: dict[str, Any]
    default: str
    type: Type


class Throwing(NamedTuple):
    subject: str
    handful: Handful
    pool: Pool | None
    """All of the throw, unless some of its faces have been given."""


class _Reopened(Exception):
    """The GM has brought a side back into a fight that was decided."""


def damaged(number: int, why: str) -> Fault:
    message = f"step {number} of this fight cannot be replayed: {why}"
    return Fault("damaged-save", message, "open an earlier copy of the file")


class StepRunner(DirectedRunner):
    """A fight has a position only at a mark: between two effects, or at an offer. So where it is suspended in the
    middle of a formula or of an edit, its position is that of the last mark, with the steps since.
    """

    dearness = 50

    def __init__(
        self, book: Checked, lineup: Lineup, steps: Sequence[Step], first: int, control: Control, rng: Random
    ) -> None:
        """`first` is the number of steps that came before these."""
        super().__init__(book, lineup, _Dice(self, rng))
        self.steps = list(steps)
        self.step = self._first = first
        self.auto, self.real_dice = control
        self.is_set_up = False
        self.founding: list[Thing] = []
        self.question: Offering | Choosing | Throwing | None = None
        self.marks = 0
        """How many it has come to."""
        self._entered: set[str] = set()
        """The sides that a person has brought into the fight. Any that an effect makes up is the GM's."""
        self._last_mark = 0
        self._edits_running = 0
        self.frames: list[Frame] = []
        """Where it was suspended, innermost first."""
        self.throwing: tuple[Pool, int] = Pool(), -1
        """The latest pool, and how many steps had been taken when it was picked up."""

    def play_from(self, start: Checkpoint | None, last_mark: int = 0) -> None:
        """Until it is over, or has a question, or comes to `last_mark`. With no `start`, it has just been set up."""
        self.is_set_up, self._last_mark = True, last_mark
        if start:
            self.founding = restore(self, start.position)[: start.founding]
            self._entered, self.headings = set(start.entered), list(start.headings)
        else:
            self.founding, self._entered = position_of(self)[1], self._sides()
        try:
            is_over = self._play_out(resume=start is not None)
            while not is_over:
                is_over = self._play_out(resume=False)
            if self.has_steps_left:
                raise damaged(self.step + 1, "the fight is over by then")
        except Suspended as stop:
            self.frames = stop.frames

    def _play_out(self, *, resume: bool) -> bool:
        """False if the GM has started it again."""
        try:
            frames, self.suspended = self.suspended, []
            while self._is_next("early"):
                self.edit()
            self.suspended = frames
            self.play(resume=resume)
            self.between()
            while self.edit():
                self.between()
        except _Reopened:
            self.abandon()
            return False
        return True

    def _judge_again(self, before: set[str]) -> None:
        """After an edit to a fight that was decided. `before` has the sides that were standing until then."""
        now = self.standing()
        # A game may end with several sides standing, for a reason that the GM has now taken away.
        may_go_on = set(now) - before or (not self.moves and before == set(self.victors or ()))
        if len(now) > 1 and may_go_on:
            raise _Reopened
        if len(now) < 2 and set(now) != before:
            self.victors = tuple(now)

    @property
    def is_at_a_mark(self) -> bool:
        return not (self._edits_running or isinstance(self.question, Choosing | Throwing))

    def checkpoint(self, headings: tuple[Heading, ...]) -> Checkpoint:
        """Only if it `is_at_a_mark`."""
        position, _ = position_of(self, self.frames, self.founding)
        if self.narrator:
            headings = tuple(
                one._replace(telling=kept) for one, kept in zip(headings, self.narrator.kept(), strict=True)
            )
        return Checkpoint(position, len(self.founding), tuple(sorted(self._entered)), headings)

    def between(self) -> None:
        # A position keeps a step's value but not its working, so there is no mark while that has yet to be logged.
        if not (self._edits_running or (self.open_visits and self.open_visits[-1].passes[0])):
            self.actor = None
            self.marks += 1
            if self.marks == self._last_mark:
                raise Suspended

    def ask(self, question: Offering | Choosing | Throwing) -> NoReturn:
        self.question = question
        raise Suspended

    # Steps

    @property
    def has_steps_left(self) -> bool:
        return self.step - self._first < len(self.steps)

    def _is_next(self, kind: str) -> bool:
        return self.has_steps_left and kind in self.steps[self.step - self._first]

    def _take(self, kind: str) -> Any:
        taken = self.steps[self.step - self._first]
        self.step += 1
        # A policy's steps count too, so that a fight which has been played can always be opened.
        if self.overtime:
            self.overtime.start_again()
        # However far back a replay begins, it has the same room for work as the play had.
        if not taken.get("auto"):
            self.refill()
        return taken[kind]

    def edit(self) -> bool:
        """Applies the next step, if it is an edit."""
        while self._is_next("control"):
            self._take("control")
        if not (self.is_set_up and self._is_next("edit")):
            return False
        asker, sides = self.actor, self._sides()
        standing = None if self.victors is None or self._edits_running else set(self.standing())
        self._edits_running += 1
        interrupted, self.interrupted = self.interrupted, len(self.open_visits)
        apply_edit(self, self._take("edit"))
        self.interrupted = interrupted
        self._edits_running -= 1
        self._entered |= self._sides() - sides
        self.actor = asker
        if standing is not None:
            self._judge_again(standing)
        return True

    def next_step(self, kind: str) -> Any:
        """What the next step holds; None if there are no more."""
        while self.edit():
            pass
        if self.has_steps_left and not self._is_next(kind):
            wanted = "dice" if kind == "faces" else "an answer"
            raise damaged(self.step + 1, f"the rules ask for {wanted} there")
        return self._take(kind) if self.has_steps_left else None

    def thrown(self, pool: Pool, source: Source, name: str) -> Thrown:
        if any(count > 0 for _, count in pool.dice):
            while self.edit():
                pass
            self.throwing = pool, self.step
            if self._is_next("lump"):
                numbers, counts, words = self._take("lump")
                if len(numbers) != sum(count for die, count in pool.dice if count > 0 and not die.symbols):
                    raise damaged(self.step, "the rules throw other dice there")
                return Lumped(
                    pool, list(map(int, numbers)), {name: int(n) for name, n in counts.items()}, str(words)
                )
        return super().thrown(pool, source, name)

    def add_step(self, kind: str, content: Any) -> None:
        self.steps.append({kind: content, "auto": True})
        self.step += 1

    # Questions

    def _sides(self) -> set[str]:
        return {self.field(fighter, "side") for fighter in self.fighters}

    def _is_auto(self, side: str) -> bool:
        if side in self.auto or side in self._entered:
            return side in self.auto
        return GM in self.auto or self._entered & self._sides() <= set(self.auto)

    def is_thrown_by_hand(self) -> bool:
        """Whether the dice that are about to be thrown are real ones."""
        if not (self.is_set_up and self.real_dice) or self.real_dice is True:
            return self.is_set_up and bool(self.real_dice)
        thrower = thrower_of(self)
        side = self.field(thrower, "side") if thrower else GM
        return side in self.real_dice or (side not in self._entered and GM in self.real_dice)

    def _can_act(self, offering: Offering) -> bool:
        actor = offering.actor
        if actor not in self.fighters or (offering.event is None and self.compiled.is_out(self, actor)):
            return False
        return any(True for move in offering.moves for _ in self.legal(offering, move))

    def decide(self, offering: Offering) -> Pick | None:
        while True:
            # A trigger's policy may work out a step of its event, and so throw dice, however it is answered.
            suggested = self.by_policy(offering) if offering.event is not None else None
            if not self._can_act(offering):
                return None
            self.flush()
            self.between()
            if not self.edit():
                break
        text = self.next_step("answer")
        if text is None:
            if not self._is_auto(self.field(offering.actor, "side")):
                self.ask(offering)
            option = suggested if offering.event is not None else self.by_policy(offering)
            self.add_step("answer", self.answer_for(offering, option))
        else:
            option = self._replayed(offering, text)
        self.chosen = option is not None
        return option

    def answer_for(self, offering: Offering, option: Pick | None) -> str:
        if option is None:
            return PASS
        move, arguments = option
        return str(next(one for one in labelled(self, offering, move) if list(one.arguments) == [*arguments]))

    def _replayed(self, offering: Offering, text: str) -> Pick | None:
        if text == PASS:
            return None
        index = self.step - self._first - 1
        is_new = self.steps[index].get("new")
        try:
            found, typed = resolve(self, offering, TypedAnswer.read(text), self.evaluate)
        except Fault as fault:
            if not is_new:
                raise damaged(self.step, fault.message) from None
            # Left to rise through the running maneuvers, a typing slip would be taken for their fault.
            if placed(fault, self.limits).span is None and fault.code != "limit":
                raise InputError(f"{fault.message}; {fault.hint}") from None
            raise
        if is_new:
            self.steps[index] = {"answer": " ".join([str(found), *map("=".join, typed.items())])}
        return found.move, found.arguments

    def choose(self, options: tuple[Any, ...], default: Any, chooser: Any, node: object) -> Any:
        assert isinstance(node, Choose)
        choices = self.choices(options, default, node)
        if len(choices) == 1 or not self.is_set_up:
            return default
        who, side = self.chooser_of(chooser)
        label = self.next_step("answer")
        if label is None:
            label = next(label for label, value in choices.items() if value == default)
            if not self._is_auto(side):
                self.ask(Choosing(who, side, self.subject(), choices, label, node.type))
            self.add_step("answer", label)
        if label not in choices:
            raise damaged(self.step, f"'{label}' is not one of the choices")
        self.record("choice", who, (self.subject(), label))
        return choices[label]


class _Dice:
    """Each handful is one step, and those that explode are another, whoever throws them."""

    def __init__(self, runner: StepRunner, rng: Random) -> None:
        self._runner = runner
        self._rng = rng

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        runner = self._runner
        while runner.edit():
            pass
        is_real = runner.is_thrown_by_hand()
        if is_real or runner.has_steps_left:

            def ask(subject: str, handful: Handful) -> Sequence[int]:
                faces = runner.next_step("faces")
                if faces is None and is_real:
                    pool, picked_up = runner.throwing
                    runner.ask(Throwing(subject, handful, pool if picked_up == runner.step else None))
                if faces is None:
                    runner.add_step("faces", faces := handful.roll(self._rng))
                if wrong := handful.check(faces):
                    raise damaged(runner.step, wrong)
                return list(faces)

            return AskedDice(ask).throw(die, count, name, limits)
        thrown = RandomDice(self._rng).throw(die, count, name, limits)
        for wave in range(max(len(positions) for _, positions in thrown)):
            faces = [face_at(die, positions[wave]) for _, positions in thrown if wave < len(positions)]
            runner.add_step("faces", faces)
        return thrown
