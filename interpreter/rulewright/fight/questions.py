"""The question that a fight is waiting on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rulewright.ask.catalog import InputInfo, inputs_info
from rulewright.ask.engine import Engine
from rulewright.base.wording import listed
from rulewright.book.model import Entry
from rulewright.check.fights.examples import GM
from rulewright.check.wording import word_labels
from rulewright.fight.situations import (
    change_values,
    choice_text,
    dice_text,
    figures_text,
    offer_text,
)
from rulewright.fight.throwing import request_of
from rulewright.play.answers import PASS, YES, given_inputs, label, labelled, open_inputs, texts_of
from rulewright.play.moves import FIRST_INPUT, Move
from rulewright.play.option_words import label_words, title_of
from rulewright.play.refusals import bar_formula, failed_bar, why_barred, why_no_options
from rulewright.play.runner import Offering
from rulewright.play.stepping import StepRunner, Throwing
from rulewright.play.throwers import thrower_of
from rulewright.report.grid import one_line
from rulewright.roll.by_hand.request import Request
from rulewright.roll.by_hand.typed import ROLL
from rulewright.roll.sources import Handful, handful_words
from rulewright.values.words import capitalised, is_plural, name_words


@dataclass(frozen=True, slots=True)
class Option:
    answer: str
    """What to pass to `Fight.answer`."""
    maneuver: str | None = None
    inputs: Mapping[str, str] = field(default_factory=dict)
    """Those that are picked from a list."""
    barred: str = ""
    """Why it cannot be made, as a sentence; empty if it can."""
    doc: str = ""
    open_inputs: tuple[InputInfo, ...] = ()
    """Those that have a default, which `name=value` in the answer replaces."""
    text: str = ""
    """In words, which `Fight.answer` takes too."""
    title: str = ""
    """Its maneuver in words."""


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
    """In words, the latest figures of the rule that asks."""
    text: str = ""
    """What is asked, in words."""
    thrower: str | None = None
    """Whose dice they are, or `gm`. That need not be `who`, whose maneuver they are thrown in."""
    in_one_go: str = ""
    """In words, all the dice that are thrown together with `dice`, and how one answer may give them."""
    _request: Request | None = field(default=None, compare=False, repr=False)


def question_of(engine: Engine, runner: StepRunner) -> Question | None:
    asked = runner.question
    if asked is None:
        return None
    if isinstance(asked, Offering):
        return _offering(engine, runner, asked)
    lines = engine.log_teller(runner).lines_so_far()
    so_far = figures_text(runner, lines)
    if isinstance(asked, Throwing):
        actors = [arguments[FIRST_INPUT - 1] for move, arguments in runner.moves if move.maneuver.has_actor]
        who, side = runner.chooser_of(actors[-1] if actors else "")
        subject = ", ".join(filter(None, [runner.moves[-1][0].name if runner.moves else "", asked.subject]))
        thrower = thrower_of(runner)
        request, name = request_of(runner, asked), thrower.name if thrower else GM
        text = dice_text(runner, asked, thrower, handful_words(asked.handful))
        steps = {part.step for part in request.parts}
        parts = [*steps] if len(steps) > 1 else []
        whole = f"{dice_text(runner, asked, thrower, request.pick_up, parts)}. {request.ways}".strip()
        return Question(
            "dice", who, side, subject, (), (), ROLL, asked.handful, so_far, text, name, whole, request
        )
    modifier = engine.book.model["modifiers"].get(asked.subject)
    docs = {YES: _terms_of(modifier)} if modifier and modifier.get("policy") else {}
    labels = word_labels(engine.book.model, asked.type)
    words = {answer: labels.get(answer) or label_words(answer, asked.type) for answer in asked.choices}
    options = tuple(
        Option(answer, doc=docs.get(answer, ""), text=capitalised(words[answer])) for answer in words
    )
    text = choice_text(runner, asked)
    return Question(
        "choice", asked.who, asked.side, asked.subject, options, (), asked.default, None, so_far, text
    )


def _terms_of(modifier: Entry) -> str:
    costs = []
    for path, amount in modifier.values("costs").items():
        what = name_words(path.rpartition(".")[2])
        what = what.removesuffix("s") if amount.text == "1" and is_plural(what) else what
        costs.append(f"{amount.text} {what}" if amount.text.isdigit() else what)
    return " ".join([*modifier.doc.split(), *([f"It costs {listed(costs)}."] if costs else [])])


def _offering(engine: Engine, runner: StepRunner, offering: Offering) -> Question:
    options = _told_apart(
        [one for move in offering.moves for one in _options(engine, runner, offering, move)]
    )
    cause, arguments = runner.moves[-1]
    subject = cause.name
    if offering.event is not None and offering.event.path:
        owner, old, new = change_values(runner, offering.event)
        subject = (
            f"{owner}'s {runner.compiled.program.watched[offering.event.path].name} going from {old} to {new}"
        )
    elif offering.event is not None:
        given = given_inputs(cause, arguments)
        inputs = [f"{name}={label(runner, value, type)}" for name, value, type in given]
        owner = f"{arguments[FIRST_INPUT - 1].name}'s " if cause.maneuver.has_actor else ""
        subject = owner + " ".join([cause.name, *inputs])
    return Question(
        "action" if offering.event is None else "reaction",
        *runner.chooser_of(offering.actor),
        subject,
        (*(option for option in options if not option.barred), Option(PASS, text=capitalised(PASS))),
        tuple(option for option in options if option.barred),
        runner.answer_for(offering, runner.by_policy(offering)),
        text=offer_text(runner, offering),
    )


def _options(engine: Engine, runner: StepRunner, offering: Offering, move: Move) -> list[Option]:
    entry, title = engine.book.model["maneuvers"][move.name], title_of(move.maneuver)
    free = open_inputs(offering, move)
    infos = tuple(info for info in inputs_info(engine.book, entry, move.maneuver.rule) if info.name in free)
    found = [*{str(one): one for one in labelled(runner, offering, move)}.values()]
    if not found:
        why = why_no_options(runner, offering, move)
        return [Option(move.name, move.name, {}, why, entry.doc, infos, title, title)]
    reasons = [why_barred(runner, offering, move, one.arguments) for one in found]
    texts = texts_of(runner, found, [one for one, why in zip(found, reasons, strict=True) if not why])
    return [
        Option(str(one), move.name, one.labels, why, entry.doc, infos, text, title)
        for one, why, text in zip(found, reasons, texts, strict=True)
    ]


def _told_apart(options: list[Option]) -> list[Option]:
    """Where a label makes two maneuvers read alike, each has its name too."""
    makers: dict[str, set[str | None]] = {PASS: {None}}
    for option in options:
        makers.setdefault(option.title.casefold(), set()).add(option.maneuver)

    def named(option: Option) -> Option:
        name = f" ({name_words(option.maneuver or '')})"
        return replace(option, text=option.text + name, title=option.title + name)

    return [named(option) if len(makers[option.title.casefold()]) > 1 else option for option in options]


def bar_formulas(runner: StepRunner, maneuver: str) -> list[str]:
    """What bars a maneuver's options, as the book has it."""
    asked = runner.question
    if not isinstance(asked, Offering):
        return []
    moves = [move for move in asked.moves if move.name == maneuver]
    bars = [failed_bar(runner, move, one) for move in moves for one in runner.candidates(asked, move)]
    if moves and not bars:
        inputs = runner.book.model["maneuvers"][maneuver].entries("inputs")
        return [
            f"it picks '{name}' from {one_line(inputs[name].text('from'))}"
            for name in moves[0].maneuver.options
        ]
    return [bar_formula(bar) for bar in dict.fromkeys(bars) if bar]
