"""Finds something small for a first house rule to do, in any book, with an example to show it.

An example's expected value comes from the book underneath: a bonus to an input must give what that book
gives for the larger input, with the same dice.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any, NamedTuple

from rulewright.api.engine import Engine
from rulewright.base.errors import RulewrightError
from rulewright.base.limits import Limits
from rulewright.check.queries import Checked
from rulewright.program.rules import Rule
from rulewright.roll.sources import RandomDice, face_at
from rulewright.values.dice import Die, Thrown
from rulewright.values.types import BOOLEAN, INTEGER, NUMBER, POOL, Type

_SEEDS_TRIED = 30
_RULES_TRIED = 12
_USUAL_NUMBERS = (10, 3, 1)
_USUAL_DICE = 2


class Draft(NamedTuple):
    text: str
    """The sections of the book."""
    question: str


_EXAMPLES = """
# An example is a test: these dice, in the order thrown, must give this answer.
examples:
"""

_MODIFIER = (
    """
# A modifier adjusts an input or a step of a rule. 'rulewright show' lists them all.
modifiers:
  {name}:
    doc: Adds {bonus} to {input} in every {rule}.
    to: {rule}.{input}
    add: {bonus}
    # when: FORMULA     # only while this holds; it sees the rule's inputs and steps
    # optional: true    # only when asked for, by --with {name}
{change}"""
    + _EXAMPLES
    + """\
  {input} {plain} counts as {raised}:
    formula: {rule}({arguments})
{dice}    expect: {expected}
"""
)

_CHANGE = """
# 'change' alters what is already there, and 'previous' stands for what it replaces:
# change:
#   rules:
#     {rule}:
#       steps:
#         {step}: previous + 1
"""

_OWN_RULE = (
    """
# A rule works like a spreadsheet: named steps over its inputs, and a result.
# To alter a rule of the books underneath, add 'modifiers:' or 'change:'.
rules:
  {rule}:
    doc: Two dice and a bonus must reach the target.
    inputs:
      bonus: {{type: integer, default: 0}}
      target: {{type: integer, default: 8}}
    steps:
      total: 2d6 + bonus
      success: total >= target
    result: [total, success]

# A modifier adjusts an input or a step. This one applies when asked for, by --with {name}.
modifiers:
  {name}:
    doc: Someone lends a hand.
    to: {rule}.bonus
    add: 1
    optional: true
"""
    + _EXAMPLES
    + """\
  seven falls short:
    formula: {rule}()
    dice: [3, 4]
    expect: {{total: 7, success: false}}
  with help, seven is enough:
    formula: {rule}({name}=true)
    dice: [3, 4]
    expect: {{total: 8, success: true}}
"""
)

FRESH_GAME = Draft(_OWN_RULE.format(rule="check", name="helped"), "check bonus=1")


def drafts(under: Engine) -> Iterator[Draft]:
    """The most telling first. The last adds a rule of its own, for books with none that can be adjusted."""
    rules = [rule for rule in under.book.program.rules.values() if rule.kind == "rule" and _is_plain(rule)]
    rules.sort(key=lambda rule: (not rule.chance, -sum(given.required for given in rule.inputs.values())))
    for rule in rules[:_RULES_TRIED]:
        declared = under.book.model["rules"][rule.name].entries("inputs")
        for name in declared:
            if rule.inputs[name].type in (POOL, INTEGER, NUMBER) and (draft := _bonus(under, rule, name)):
                yield draft
    rule_name, name = _unused(under.book, "house_check"), _unused(under.book, "house_help")
    yield Draft(_OWN_RULE.format(rule=rule_name, name=name), f"{rule_name} bonus=1")


def _is_plain(rule: Rule) -> bool:
    return all(
        given.type in (POOL, INTEGER, NUMBER, BOOLEAN) or given.type.kind == "ladder"
        for given in rule.inputs.values()
        if given.required
    )


def _unused(book: Checked, stem: str) -> str:
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not any(name in taken for taken in book.model.sections.values()))


def _usual(book: Checked, type: Type, number: int, more: int = 0) -> str:
    """A likely value of this type, or one that is `more` steps above it."""
    if type == POOL:
        return _dice(book, _USUAL_DICE + more)
    if type.kind == "ladder":
        return book.program.ladders[type.name][0]
    return "false" if type == BOOLEAN else str(number + more)


def _dice(book: Checked, number: int) -> str:
    die = next(iter(book.model["dice"]), None)
    return f"{number}{die or 'd6'}"


def _bonus(under: Engine, rule: Rule, name: str) -> Draft | None:
    book, type = under.book, rule.inputs[name].type
    for number in _USUAL_NUMBERS:
        inputs = {
            other: _usual(book, given.type, number)
            for other, given in rule.inputs.items()
            if given.required or other == name
        }
        raised = _usual(book, type, number, 1)
        if shown := _telling_roll(under, rule, inputs, inputs | {name: raised}):
            faces, expected = shown
            steps = book.model["rules"][rule.name].entries("steps")
            step = next((step for step in steps if rule.slots[step].type in (INTEGER, POOL)), None)
            text = _MODIFIER.format(
                name=_unused(book, "house_bonus"),
                rule=rule.name,
                input=name,
                bonus=_dice(book, 1) if type == POOL else 1,
                change=_CHANGE.format(rule=rule.name, step=step) if step else "",
                plain=inputs[name],
                raised=raised,
                arguments=", ".join(map("=".join, inputs.items())),
                dice=f"    dice: {faces}\n" if faces else "",
                expected=expected,
            )
            return Draft(text, " ".join([rule.name, *map("=".join, inputs.items())]))
    return None


def _telling_roll(
    under: Engine, rule: Rule, plain: Mapping[str, str], raised: Mapping[str, str]
) -> tuple[list[int], str] | None:
    """Dice for the raised inputs, and what they give, where the plain inputs give something else."""
    try:
        before, after = under.query(rule.name, plain), under.query(rule.name, raised)
        for seed in range(_SEEDS_TRIED if rule.chance else 1):
            dice = _Recorded(seed)
            old, new = under.roll(before, _Recorded(seed))[0], under.roll(after, dice)[0]
            if old != new and (expected := _expectation(old, new)):
                return dice.faces, expected
    except RulewrightError:
        pass  # These inputs do not suit the rule.
    return None


def _expectation(old: Any, new: Any) -> str:
    """The result as an example writes it: of a record, just the plain fields that differ."""
    if isinstance(new, dict):
        was = old if isinstance(old, dict) else {}
        fields = [
            f"{name}: {written}"
            for name, value in new.items()
            if value != was.get(name)
            and not isinstance(value, dict)
            and (written := _expectation(None, value))
        ]
        return f"{{{', '.join(fields[:3])}}}" if fields else ""
    text = str(new).lower() if isinstance(new, bool) else str(new)
    return text if all(char.isalnum() or char in "_+-/ " for char in text) else ""


class _Recorded(RandomDice):
    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self.faces: list[int] = []

    def throw(self, die: Die, count: int, name: str, limits: Limits) -> Thrown:
        thrown = super().throw(die, count, name, limits)
        self.faces += [face_at(die, position) for _, positions in thrown for position in positions]
        return thrown
