"""Checks a play example: who fights, what they do, and the state expected."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.book.model import Entry, Value
from rulewright.check.examples import Example, expected, faces_in, with_odds
from rulewright.check.fights.encounters import LoweredEncounter, lower_encounter
from rulewright.check.fights.scenes import effects_in, lower_scene, lower_view
from rulewright.check.fights.trials import ManeuverQuery, lower_trial
from rulewright.check.queries import Checked, Query, ask
from rulewright.check.settings import with_constants
from rulewright.check.state import Checker
from rulewright.program.maneuvers import Maneuver
from rulewright.source.nodes import Scalar

GM = "gm"


class Expectation(NamedTuple):
    written: Value
    actual: Query
    expected: Query
    """Both are formulas over the state."""


class PlayExample(NamedTuple):
    book: Checked
    encounter: LoweredEncounter
    scene: Maneuver
    dice: list[int]
    answers: list[tuple[str, Scalar]]
    """Who answers, and what."""
    follows_policies: bool
    state: list[Expectation]
    chances: tuple[ManeuverQuery, Example] | None
    """Where it expects odds or a mean."""


def lower_play_example(book: Checked, entry: Entry) -> PlayExample:
    """Raises `InputError`."""
    book = with_constants(book, entry.values("set"))
    return ask(book, entry.span, partial(_lower, book, entry))


def _lower(book: Checked, entry: Entry, checker: Checker) -> PlayExample:
    encounter = lower_encounter(checker, entry)
    names = [entrant.name for entrant in encounter.entrants]
    effects = effects_in(checker, steps) if (steps := entry.get("do")) else []
    scene = lower_scene(checker, names, effects, entry.span)
    state = [
        checker.attempt(value.span, _expectation, checker, names, value)
        for value in entry.values("state").values()
    ]
    formula = entry.get("formula")
    if not (state or entry.get("error") or (formula and (entry.part("odds") or entry.get("mean")))):
        raise Fault(
            "missing-key", "this example expects nothing", "add 'state:', with formulas and their values"
        )
    chances = None
    if formula:
        for key in entry.children.keys() & {"expect", "answers"}:
            hint = (
                "put the formula and its value under 'state:'" if key == "expect" else "use 'policies: true'"
            )
            message = f"in a play example, 'formula' is for odds, and takes no '{key}'"
            raise Fault("wrong-shape", message, hint, entry.children[key].key.span)
        trial = lower_trial(checker, scene, formula, entry.get("given"), {})
        chances = trial, with_odds(checker, Example(entry, book, trial.query, []))
    answers = [_answer(word, [*names, *encounter.sides, GM]) for word in entry.words("answers")]
    dice, follows = faces_in(entry.get("dice")), entry.is_on("policies")
    return PlayExample(book, encounter, scene, dice, answers, follows, list(filter(None, state)), chances)


def _expectation(checker: Checker, names: list[str], value: Value) -> Expectation:
    actual = lower_view(checker, names, replace(value, node=value.key))
    if "sheet" in (actual.type.kind, actual.type.item.kind):
        return Expectation(value, actual, lower_view(checker, names, value, actual.type))
    return Expectation(value, actual, expected(checker, value, actual.type))


def _answer(word: Scalar, askable: list[str]) -> tuple[str, Scalar]:
    who, colon, text = word.text.partition(":")
    if not colon:
        message = "an answer says who gives it"
        raise Fault("wrong-shape", message, f'write "{askable[0]}: {word.text}", in quotes', word.span)
    if who.strip() not in askable:
        message = f"there is no fighter or side called '{who.strip()}'"
        raise Fault("unknown-name", message, suggest(who.strip(), askable), word.span)
    return who.strip(), Scalar(text.strip(), word.span)
