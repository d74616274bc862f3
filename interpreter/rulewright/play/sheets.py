"""What can be told from the rule that makes a sheet's records, and a gentler form of that rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rulewright.program import totals
from rulewright.program.maneuvers import Place, Set
from rulewright.program.nodes import Apply, Node, Ref
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.values.types import POOL

SEAT = ("side_number", "number_in_side")


def places(maker: Rule, field: str) -> bool:
    """Whether a fighter's field says where they stand: its default rests on their seat."""
    default = maker.slots[maker.inputs[field].slot].body if field in maker.inputs else None
    nodes = maker.reach(default) if default else ()
    return field in SEAT or any(isinstance(node, Ref) and node.slot in SEAT for node in nodes)


def changed_in_play(program: Program) -> Iterator[Place]:
    """The fields that an effect or a cost can change."""
    yield from (condition.kept_in for condition in program.conditions.values())
    follow_ups = (condition.then for condition in program.conditions.values())
    for maneuver in (*program.maneuvers.values(), *filter(None, follow_ups)):
        yield from maneuver.costs
        yield from (effect.action.place for effect in maneuver.effects if isinstance(effect.action, Set))


def remaking(maker: Rule) -> Rule:
    """It takes a record's offsets last, and brings each field within its bounds where `maker` would refuse it."""
    checks = {given.slot: given.check for given in maker.inputs.values()}

    def held(field: Node) -> Node:
        check = checks.get(field.slot) if isinstance(field, Ref) and field.type != POOL else None
        return Apply(field.type, field.span, _within, check.parts()[:3]) if check else field

    assert isinstance(maker.result, Apply)
    result = replace(maker.result, arguments=tuple(map(held, maker.result.arguments)))
    inputs = {name: given._replace(check=None) for name, given in maker.inputs.items()}
    return totals.taking(replace(maker, inputs=inputs, result=result), [totals.KEPT])


def _within(value: Any, low: Any, high: Any) -> Any:
    value = value if high is None else min(value, high)
    return value if low is None else max(value, low)
