"""A fight at the table, as the replay of its steps.

A step is a throw's faces, an answer, or an edit by the GM. When the steps run out, whatever needs no person
is decided and added to them, and at the first thing that does, the runner stops with `Pause`. No running frame
is ever kept, so resuming and undoing are both a replay.
"""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits
from rulewright.check.play.examples import GM
from rulewright.check.queries import Checked
from rulewright.play.answers import PASS, TypedAnswer, labelled, resolve
from rulewright.play.directing import DirectedRunner
from rulewright.play.edits import apply_edit
from rulewright.play.runner import Lineup, Offering, Pick
from rulewright.program.nodes import Choose
from rulewright.roll.sources import AskedDice, Handful, RandomDice, face_at
from rulewright.values.dice import Die, Thrown

Step = dict[str, Any]
"""`faces`, `answer` or `edit`. One that no person gave is marked `auto`."""


class Choosing(NamedTuple):
    who: str
    side: str
    subject: str
    choices: dict[str, Any]
    default: str


class Throwing(NamedTuple):
    subject: str
    handful: Handful


class Pause(Exception):
    def __init__(self, question: Offering | Choosing | Throwing) -> None:
        self.question = question


def damaged(number: int, why: str) -> Fault:
    return Fault(
        "damaged-save",
        f"step {number} of this fight cannot be replayed: {why}",
        "open an earlier copy of the file",
    )


class Session(DirectedRunner):
    def __init__(
        self,
        book: Checked,
        lineup: Lineup,
        steps: Sequence[Step],
        auto: Collection[str],
        real_dice: bool,
        rng: Random,
    ) -> None:
        super().__init__(book, lineup, _Dice(self, real_dice, rng))
        self.steps = list(steps)
        self.cursor = 0
        self.auto = auto
        """The sides that are left to their policies."""
        self._entered: set[str] = set()
        """The sides that a person has brought into the fight. Any that an effect makes up is the GM's."""
        self.is_set_up = False
        self.is_finished = True
        """False once it has reached its limit of rounds."""
        self.question: Offering | Choosing | Throwing | None = None

    def replay(self) -> None:
        """Plays until it is over, or until `question` has to be put to someone."""
        self.is_set_up = True
        self._entered = self._sides()
        try:
            self.is_finished = self.play()
            while self.edit():
                # The GM may have brought someone back.
                if self.is_finished and len(self.standing()) > 1:
                    self.is_finished = self.play()
            if self.cursor < len(self.steps):
                raise damaged(self.cursor + 1, "the fight is over by then")
        except Pause as pause:
            self.question = pause.question

    def edit(self) -> bool:
        """Applies the next step, if it is an edit."""
        if not self.is_set_up or self.cursor == len(self.steps) or "edit" not in self.steps[self.cursor]:
            return False
        self.cursor += 1
        asker, sides = self.actor, self._sides()
        apply_edit(self, self.steps[self.cursor - 1]["edit"])
        self._entered |= self._sides() - sides
        self.actor = asker
        return True

    def next_step(self, kind: str) -> Any:
        """What the next step holds; None if there are no more."""
        while self.edit():
            pass
        if self.cursor == len(self.steps):
            return None
        self.cursor += 1
        if kind not in self.steps[self.cursor - 1]:
            raise damaged(
                self.cursor, f"the rules ask for {'dice' if kind == 'faces' else 'an answer'} there"
            )
        return self.steps[self.cursor - 1][kind]

    def add_step(self, kind: str, content: Any) -> None:
        self.steps.append({kind: content, "auto": True})
        self.cursor += 1

    def _sides(self) -> set[str]:
        return {self.field(fighter, "side") for fighter in self.fighters}

    def _is_auto(self, side: str) -> bool:
        if side in self.auto or side in self._entered:
            return side in self.auto
        return GM in self.auto or self._entered & self._sides() <= set(self.auto)

    def _can_act(self, offering: Offering) -> bool:
        actor = offering.actor
        if actor not in self.fighters or (offering.event is None and self.compiled.is_out(self, actor)):
            return False
        return any(True for move in offering.moves for _ in self.legal(offering, move))

    def decide(self, offering: Offering) -> Pick | None:
        # A trigger's policy may work out a step of its event, and so throw dice, however it is answered.
        suggested = self.by_policy(offering) if offering.event is not None else None
        if not self._can_act(offering):
            return None
        while self.edit():
            if not self._can_act(offering):
                return None
        text = self.next_step("answer")
        if text is None:
            if not self._is_auto(self.field(offering.actor, "side")):
                raise Pause(offering)
            option = suggested if offering.event is not None else self.by_policy(offering)
            self.add_step("answer", self.answer_for(offering, option))
        else:
            option = self._replayed(offering, text)
        self.chosen = option is not None
        return option

    def answer_for(self, offering: Offering, option: Pick | None) -> str:
        if option is None:
            return PASS
        return str(
            next(one for one in labelled(self, offering, option[0]) if list(one.arguments) == list(option[1]))
        )

    def _replayed(self, offering: Offering, text: str) -> Pick | None:
        if text == PASS:
            return None
        try:
            found, _ = resolve(self, offering, TypedAnswer.read(text), self.evaluate)
        except Fault as fault:
            raise damaged(self.cursor, fault.message) from None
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
                raise Pause(Choosing(who, side, self.subject(), choices, label))
            self.add_step("answer", label)
        if label not in choices:
            raise damaged(self.cursor, f"'{label}' is not one of the choices")
        self.record("choice", who, (self.subject(), label))
        return choices[label]


class _Dice:
    """Each handful is one step, and those that explode are another, whoever throws them."""

    def __init__(self, session: Session, real: bool, rng: Random) -> None:
        self._session = session
        self._real = real
        self._rng = rng

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        session = self._session
        is_real = self._real and session.is_set_up
        while session.edit():
            pass
        if is_real or session.cursor < len(session.steps):

            def ask(subject: str, handful: Handful) -> Sequence[int]:
                faces = session.next_step("faces")
                if faces is None and is_real:
                    raise Pause(Throwing(subject, handful))
                if faces is None:
                    session.add_step("faces", faces := handful.roll(self._rng))
                if wrong := handful.check(faces):
                    raise damaged(session.cursor, wrong)
                return list(faces)

            return AskedDice(ask).throw(die, count, name, limits)
        thrown = RandomDice(self._rng).throw(die, count, name, limits)
        for wave in range(max(len(positions) for _, positions in thrown)):
            session.add_step(
                "faces", [face_at(die, positions[wave]) for _, positions in thrown if wave < len(positions)]
            )
        return thrown
