"""Finds something small for a first house rule to do, in any book, with an example to show it.

An example's expected value comes from the book underneath: a bonus to an input must give what that book
gives for the larger input, with the same dice.
"""

from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.ask.typed import Inputs
from rulewright.base.errors import RulewrightError
from rulewright.base.limits import Limits
from rulewright.book.overlay import examples_of
from rulewright.check.queries import Checked
from rulewright.program.nodes import Call, Const, walk
from rulewright.program.rules import Rule
from rulewright.roll.sources import RandomDice, face_at
from rulewright.values.dice import Die, Pool, Thrown, plain_die, pool_of
from rulewright.values.types import BOOLEAN, INTEGER, NUMBER, POOL, Type

_SEEDS_TRIED = 30
_RULES_TRIED = 12
_USUAL_NUMBERS = (10, 3, 1)
_CALLS_TRIED = 4
_ADJUSTABLE = (POOL, INTEGER, NUMBER)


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
    book, calls = under.book, _calls_in_examples(under)
    rules = [rule for rule in book.program.rules.values() if rule.kind == "rule"]
    # The rules that a game is played by throw dice, have examples, and need the most to be said.
    rules.sort(key=lambda rule: -len(calls.get(rule.id, ())))
    rules.sort(key=lambda rule: -sum(given.required for given in rule.inputs.values()))
    rules.sort(key=lambda rule: (not rule.chance, rule.id not in calls))
    for rule in rules[:_RULES_TRIED]:
        guesses = [_guess(book, rule, number) for number in _USUAL_NUMBERS]
        shown = sorted(calls.get(rule.id, ()), key=lambda inputs: not all(inputs.values()))
        for inputs in [*shown[:_CALLS_TRIED], *guesses]:
            for name in inputs:
                if rule.inputs[name].type in _ADJUSTABLE and (draft := _bonus(under, rule, inputs, name)):
                    yield draft
    rule_name, name = _unused(book, "house_check"), _unused(book, "house_help")
    yield Draft(_OWN_RULE.format(rule=rule_name, name=name), f"{rule_name} bonus=1")


def _calls_in_examples(under: Engine) -> dict[str, list[Inputs]]:
    """By rule, the plain values that the books' own examples give it: those are the likely ones."""
    calls: dict[str, list[Inputs]] = {}
    for layer in under.book.model.layers:
        for example in examples_of(layer, layer):
            try:
                nodes = walk(under.query(example.text("formula"), None).rule.result)
            except RulewrightError:
                continue  # An example of play, or one that a later book has outdated.
            for call in (node for node in nodes if isinstance(node, Call)):
                given = {name: node.value for name, node in call.arguments if isinstance(node, Const)}
                if len(given) == len(call.arguments) and all(_is_plain(node.type) for node in call.parts()):
                    calls.setdefault(call.rule, []).append(given)
    return calls


def _is_plain(type: Type) -> bool:
    return type in (*_ADJUSTABLE, BOOLEAN) or type.kind == "ladder"


def _guess(book: Checked, rule: Rule, number: int) -> Inputs:
    """Empty if the rule needs something that cannot be guessed."""
    if not all(_is_plain(given.type) for given in rule.inputs.values() if given.required):
        return {}
    dice = pool_of([(next(iter(book.program.dice.values()), plain_die(6)), 2)])
    return {
        name: dice if given.type == POOL else number if given.type in _ADJUSTABLE else 0
        for name, given in rule.inputs.items()
        if given.required or given.type in _ADJUSTABLE
    }


def _unused(book: Checked, stem: str) -> str:
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not any(name in taken for taken in book.model.sections.values()))


def _written(book: Checked, value: Any, type: Type) -> str:
    if type.kind == "ladder":
        return book.program.ladders[type.name][int(value)]
    return str(bool(value)).lower() if type == BOOLEAN else str(value).replace(" ", "")


def _bonus(under: Engine, rule: Rule, values: Inputs, name: str) -> Draft | None:
    book, value = under.book, values[name]
    if not isinstance(value, Pool):
        bonus, raised = "1", str(value + 1)
    elif value.dice:
        one = (value.dice[0][0], 1)
        bonus, raised = str(pool_of([one])), _written(book, pool_of([*value.dice, one], value.flat), POOL)
    else:
        return None
    inputs = {other: _written(book, given, rule.inputs[other].type) for other, given in values.items()}
    shown = _telling_roll(under, rule, inputs, inputs | {name: raised})
    if shown is None:
        return None
    faces, expected = shown
    steps = book.model["rules"][rule.name].entries("steps")
    step = next((step for step in steps if rule.slots[step].type in (INTEGER, POOL)), None)
    text = _MODIFIER.format(
        name=_unused(book, "house_bonus"),
        rule=rule.name,
        input=name,
        bonus=bonus,
        change=_CHANGE.format(rule=rule.name, step=step) if step else "",
        plain=inputs[name],
        raised=raised,
        arguments=", ".join(map("=".join, inputs.items())),
        dice=f"    dice: {faces}\n" if faces else "",
        expected=expected,
    )
    return Draft(text, " ".join([rule.name, *map("=".join, inputs.items())]))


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
