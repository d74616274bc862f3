"""A maneuver rolled on its own, which stops to ask as a fight does."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NoReturn, TypeVar

from rulewright.ask.alone import on_its_own
from rulewright.ask.engine import Engine
from rulewright.ask.maneuvers import ManeuverRoll
from rulewright.ask.roll import Roll
from rulewright.ask.typed import Inputs
from rulewright.base.errors import InputError
from rulewright.fight.questions import Question, question_of
from rulewright.fight.throwing import steps_for
from rulewright.play.runner import Lineup, Offering
from rulewright.play.stepping import Choosing, Control, Step, StepRunner, Throwing
from rulewright.roll.sources import RandomDice

_Told = TypeVar("_Told")
LEAVE_THE_REST = ""
"""The answer that leaves a choice to the book, and all those after it."""


class _Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Asking(StepRunner):
    is_left_to_the_book = has_had_a_choice = False
    stop: Callable[["_Asking"], NoReturn]

    def _is_auto(self, side: str) -> bool:
        self.has_had_a_choice = True
        return self.is_left_to_the_book

    def chooser_of(self, chooser: Any) -> tuple[str, str]:
        """The sides were made up for this roll, so one with a single fighter goes by their name."""
        who, side = super().chooser_of(chooser)
        names = [one.name for one in self.fighters if self.field(one, "side") == side]
        return names[0] if len(names) == 1 else who, side

    def ask(self, question: Offering | Choosing | Throwing) -> NoReturn:
        self.question = question
        self.stop(self)


def asked_roll(
    engine: Engine,
    what: str,
    inputs: Inputs,
    seed: int,
    answers: Sequence[str],
    tell: Callable[[StepRunner, Question], _Told],
    *,
    real_dice: bool,
    asks_choices: bool,
) -> tuple[Roll | _Told, int | None]:
    """Played afresh up to each question in turn. If the `answers` run out, it gives what `tell` makes of the next.

    With that comes the number of answers before its first choice, if it has met one.
    """
    rng, steps, left = Random(seed), list[Step](), list(answers)
    runners: list[_Asking] = []
    told: list[_Told] = []
    before_choices = None

    def stop(runner: _Asking) -> NoReturn:
        question = question_of(engine, runner)
        assert question
        # Its fighters go by their own names only until it is stopped.
        told.extend([] if left else [tell(runner, question)])
        raise _Waiting(question)

    def runner_for(lineup: Lineup) -> _Asking:
        runner = _Asking(engine.book, lineup, steps, 0, Control((), real_dice), rng)
        runner.is_left_to_the_book, runner.stop = not asks_choices, stop
        runners.append(runner)
        return runner

    while True:
        trials, waiting = on_its_own(engine, what, inputs, None, None), None
        try:
            played = trials.roll(RandomDice(rng), inputs, runner_for)
        except _Waiting as stopped:
            waiting = stopped
        if before_choices is None and runners[-1].has_had_a_choice:
            before_choices = len(answers) - len(left)
        if waiting is None:
            return ManeuverRoll(trials.title, None if answers else seed, played, trials.notes), before_choices
        if not left:
            return told[0], before_choices
        steps, question, answer = runners[-1].steps, waiting.question, left.pop(0)
        if question._request:
            steps += steps_for(question._request, answer, lambda: rng)
        elif answer == LEAVE_THE_REST:
            asks_choices = False
        elif any(answer == option.answer for option in question.options):
            steps.append({"answer": answer})
        else:
            raise InputError("that is no longer one of the choices; roll again")
