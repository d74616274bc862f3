"""The question that a fight is waiting on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rulewright.ask.catalog import InputInfo, inputs_info
from rulewright.ask.engine import Engine
from rulewright.base.wording import listed
from rulewright.book.model import Entry
from rulewright.play.answers import PASS, YES, given_inputs, label, labelled, open_inputs, why_barred
from rulewright.play.moves import FIRST_INPUT, Move
from rulewright.play.runner import Offering
from rulewright.play.stepping import StepRunner, Throwing
from rulewright.play.things import Event
from rulewright.program.maneuvers import NEW, OLD
from rulewright.roll.sources import Handful
from rulewright.values.types import Type

ROLL = "roll"


@dataclass(frozen=True, slots=True)
class Option:
    answer: str
    """What to pass to `Fight.answer`."""
    maneuver: str | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Those that are picked from a list."""
    barred: str = ""
    """Why it cannot be made; empty if it can."""
    doc: str = ""
    open_inputs: tuple[InputInfo, ...] = ()
    """Those that have a default, which `name=value` in the answer replaces."""


@dataclass(frozen=True, slots=True)
class Question:
    kind: Literal["action", "reaction", "choice", "dice"]
    who: str
    """A fighter, a side, or `gm`."""
    side: str
    subject: str
    """The maneuver that offers an action, the maneuver or change that is reacted to, or the step that a choice or throw is for."""
    options: tuple[Option, ...]
    barred: tuple[Option, ...]
    suggestion: str
    """The answer that the book's policy gives. For dice it is `roll`, which has Rulewright throw them."""
    dice: Handful | None = None
    so_far: str = ""
    """What the rule that asks has worked out."""


def question_of(engine: Engine, runner: StepRunner) -> Question | None:
    asked = runner.question
    if asked is None:
        return None
    if isinstance(asked, Offering):
        return _offering(engine, runner, asked)
    so_far = engine.log_teller(runner).so_far()
    if isinstance(asked, Throwing):
        actors = [arguments[FIRST_INPUT - 1] for move, arguments in runner.moves if move.maneuver.has_actor]
        who, side = runner.chooser_of(actors[-1] if actors else "")
        subject = ", ".join(filter(None, [runner.moves[-1][0].name if runner.moves else "", asked.subject]))
        return Question("dice", who, side, subject, (), (), ROLL, asked.handful, so_far)
    modifier = engine.book.model["modifiers"].get(asked.subject)
    docs = {YES: _terms_of(modifier)} if modifier and modifier.get("policy") else {}
    options = tuple(Option(answer, doc=docs.get(answer, "")) for answer in asked.choices)
    return Question("choice", asked.who, asked.side, asked.subject, options, (), asked.default, None, so_far)


def _terms_of(modifier: Entry) -> str:
    costs = [
        f"{amount.text} of {field.partition('.')[2]}" for field, amount in modifier.values("costs").items()
    ]
    return " ".join([*modifier.doc.split(), *([f"It costs {listed(costs)}."] if costs else [])])


def _offering(engine: Engine, runner: StepRunner, offering: Offering) -> Question:
    options = [option for move in offering.moves for option in _options(engine, runner, offering, move)]
    cause, arguments = runner.moves[-1]
    subject = cause.name
    if offering.event is not None and offering.event.path:
        subject = _change_told(runner, offering.event)
    elif offering.event is not None:
        given = given_inputs(cause, arguments)
        inputs = [f"{name}={label(runner, value, type)}" for name, value, type in given]
        owner = f"{arguments[FIRST_INPUT - 1].name}'s " if cause.maneuver.has_actor else ""
        subject = owner + " ".join([cause.name, *inputs])
    return Question(
        "action" if offering.event is None else "reaction",
        *runner.chooser_of(offering.actor),
        subject,
        (*(option for option in options if not option.barred), Option(PASS)),
        tuple(option for option in options if option.barred),
        runner.answer_for(offering, runner.by_policy(offering)),
    )


def _change_told(runner: StepRunner, event: Event) -> str:
    watched = runner.compiled.program.watched[event.path]
    owner = label(runner, event[watched.sheet](), Type("sheet", watched.sheet))
    old, new = (
        len(value)
        if watched.name in runner.compiled.program.conditions
        else label(runner, value, watched.type)
        for value in (event[OLD](), event[NEW]())
    )
    return f"{owner}'s {watched.name} going from {old} to {new}"


def _options(engine: Engine, runner: StepRunner, offering: Offering, move: Move) -> list[Option]:
    entry = engine.book.model["maneuvers"][move.name]
    free = open_inputs(offering, move)
    infos = tuple(info for info in inputs_info(engine.book, entry, move.maneuver.rule) if info.name in free)
    options = {}
    for one in labelled(runner, offering, move):
        barred = why_barred(runner, offering, move, one.arguments)
        options[str(one)] = Option(str(one), move.name, one.labels, barred, entry.doc, infos)
    nothing = Option(move.name, move.name, {}, "there is nothing to choose for it", entry.doc, infos)
    return list(options.values()) or [nothing]
