"""What can be told of an option before it is taken. Nothing here throws a die or changes the fight."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rulewright.base.errors import Fault
from rulewright.base.wording import listed
from rulewright.check.chance import note_chance
from rulewright.check.records import FIGHTER
from rulewright.play.moves import Move
from rulewright.play.runner import Arguments, Offering, Runner
from rulewright.play.stepping import StepRunner
from rulewright.play.things import Thing
from rulewright.program.maneuvers import ACTOR, Place
from rulewright.program.nodes import Const, Node, Ref
from rulewright.program.rules import Rule
from rulewright.roll.compiler import Compiler, Function
from rulewright.values.types import list_of
from rulewright.values.words import in_words, is_plural, name_words

AREA = "area"
"""Tags the step that lists the fighters whom a maneuver falls on."""


class Payment(NamedTuple):
    payer: Thing
    place: Place
    amount: Any


def rating(runner: Runner, offering: Offering, move: Move, arguments: Arguments) -> Any:
    """By the policy of whoever is asked."""
    policy = runner.policies.get(offering.actor.name, {}).get(move, move.policy)
    with suppress(Fault):
        return policy(runner, *arguments) if policy else 0
    return 0


def payments(runner: Runner, move: Move, arguments: Arguments) -> list[Payment]:
    costs = move.maneuver.costs
    with suppress(Fault):
        paid = move.payments(runner, *arguments) if costs else ()
        return [Payment(*one) for one in zip(paid[::2], costs, paid[1::2], strict=True)]
    return []


def price(payments: Sequence[Payment]) -> str:
    def words(name: str, amount: Any) -> str:
        return f"{in_words(amount)} {name.removesuffix('s') if amount == 1 and is_plural(name) else name}"

    return listed(words(name_words(one.place.name), one.amount) for one in payments if one.amount)


def purses(runner: Runner, offering: Offering, move: Move) -> Iterator[tuple[Thing, Place]]:
    """The fields that it would be paid from, even if it has no option just now."""
    if not move.maneuver.costs:
        return
    for arguments in runner.candidates(offering, move)[:1]:
        yield from (
            (one.payer, one.place)
            for one in payments(runner, move, arguments)
            if one.amount or one.place.quiet
        )
    written = [bar.name for bar in move.maneuver.bars if bar.is_cost]
    for name, place in zip(written, move.maneuver.costs, strict=True):
        if name == f"{ACTOR}.{place.name}":
            yield offering.actor, place


def usual(runner: Runner, move: Move, arguments: Arguments, name: str) -> Any:
    """What an input comes to if it is left out. Like what follows, None if that cannot be known."""
    return _worked_out(runner, move, arguments, move.maneuver.rule.inputs[name].slot)


def bounds(runner: Runner, move: Move, arguments: Arguments, name: str) -> list[Any]:
    """An input's `min` and `max`."""
    check = move.maneuver.rule.inputs[name].check
    return (
        [_worked_out(runner, move, arguments, part) for part in check.parts()[1:3]] if check else [None] * 2
    )


def caught(runner: StepRunner, move: Move, arguments: Arguments) -> list[str] | None:
    slots = move.maneuver.rule.slots
    for name, step in runner.book.model["maneuvers"][move.name].entries("steps").items():
        if AREA in step.tags and name in slots and slots[name].type == list_of(FIGHTER):
            found = _worked_out(runner, move, arguments, name)
            return None if found is None else [one.name for one in found if isinstance(one, Thing)]
    return None


def _worked_out(runner: Runner, move: Move, arguments: Arguments, part: str | Node) -> Any:
    if isinstance(part, Const):
        return part.value
    with suppress(Fault):
        function = _function(runner.compiled.certain, move.maneuver.rule, part)
        return function(runner, *arguments) if function else None
    return None


@lru_cache(maxsize=256)
def _function(certain: Compiler, whole: Rule, part: str | Node) -> Function | None:
    """For a slot or a node of a maneuver, unless it holds chance."""
    node = Ref(whole.slots[part].type, whole.origin.span, part) if isinstance(part, str) else part
    inputs = {name: given._replace(check=None) for name, given in whole.inputs.items()}
    rule = replace(whole, kind="query", inputs=inputs, result=node, chance=False, choice=False)
    note_chance(rule, certain.program.rules)
    return None if rule.chance or rule.choice else certain.function(rule)
