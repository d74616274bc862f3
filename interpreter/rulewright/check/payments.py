"""Costs: what a maneuver or a modifier takes from a field, and who is asked whether to pay."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from rulewright.book.model import Entry, Value
from rulewright.check import operators
from rulewright.check.conversions import apply, convert, fixed, known, mismatch
from rulewright.check.places import place_of
from rulewright.check.records import FIGHTER
from rulewright.check.scope import Names, Scope, Variables
from rulewright.check.state import Use, origin_of
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Place
from rulewright.program.nodes import Apply, Choose, Const, Node, Ref
from rulewright.program.rules import Slot, reach
from rulewright.values.types import BOOLEAN, INTEGER, NUMBER, list_of


class Cost(NamedTuple):
    payer: Node
    place: Place
    amount: Node

    @property
    def can_be_paid(self) -> Node:
        span = self.amount.span
        held = Apply(self.place.type, span, ops.field, (self.payer, fixed(span, self.place.position)))
        return apply(BOOLEAN, span, ops.at_least, held, self.amount)


def lower_cost(frame: Names, value: Value, variables: Variables | None = None, owner: str = "") -> Cost:
    """Its key names the field. `owner` sets its slots apart from those of the frame's other costs."""
    name = value.key.text
    field = frame.scope(replace(value, node=value.key, previous=None), variables).formula()
    thing, place = place_of(frame.checker, field)
    if place.type not in (INTEGER, NUMBER):
        raise mismatch(field, "a number", "test it under 'requires', and change it with an effect")

    def kept(key: str, node: Node) -> Node:
        if isinstance(node, Const | Ref):
            return node
        frame.slots[key] = Slot(node.type, "part", name, node, origin_of(value))
        return Ref(node.type, node.span, key)

    amount = convert(frame.scope(value, variables).formula(place.type, declared=False), place.type)
    return Cost(kept(f"payer of {name}{owner}", thing), place, kept(f"cost of {name}{owner}", amount))


def costs_of(scope: Scope, modifier: Entry, target: str) -> list[Cost]:
    """They are lowered once for each target, so that what is paid is what was found payable."""
    frame, checker = scope.frame, scope.checker

    def lowered() -> list[Cost]:
        values = modifier.values("costs").values()
        costs = [
            lower_cost(frame, value, scope.variables, f" for {modifier.name} on {target}") for value in values
        ]
        for cost in costs:
            if isinstance(cost.amount, Const) and cost.amount.value < 0:
                message = f"'{modifier.name}' costs nothing, since a cost below zero is not paid"
                hint = f"a cost is what is taken away: write {-cost.amount.value}"
                checker.findings.warning(cost.amount.span, "no-effect", message, hint)
        return costs

    return checker.once((frame, modifier, target), lowered)


def is_wanted(scope: Scope, modifier: Entry, target: str) -> Node | None:
    """Whether a modifier's costs can be paid, and its player says yes."""
    frame, costs = scope.frame, costs_of(scope, modifier, target)
    tests = [cost.can_be_paid for cost in costs]
    if policy := modifier.get("policy"):
        wish = frame.scope(policy, scope.variables, scope.circle_hint).formula(NUMBER)
        known(wish)
        span = policy.span
        default = apply(BOOLEAN, span, ops.more, wish, Const(INTEGER, span, 0))
        options = Const(list_of(BOOLEAN), span, (True, False))
        tests.append(Choose(BOOLEAN, span, options, default, _asked(frame, costs, Use(span))))
    return reduce(operators.both, tests) if tests else None


def payments(costs: list[Cost]) -> list[Node]:
    return [
        Apply(BOOLEAN, amount.span, ops.pay, (payer, fixed(amount.span, place), amount))
        for payer, place, amount in costs
    ]


def _asked(frame: Names, costs: list[Cost], use: Use) -> Node | None:
    """The fighter who pays, or whose gear does; with no cost, the first whom the rule is given."""
    payers = reach(frame.slots, *(cost.payer for cost in costs[:1]))
    if payer := next((node for node in payers if node.type == FIGHTER), None):
        return payer
    given = [name for name, one in frame.inputs.items() if one.type == FIGHTER]
    return frame.read(given[0], use) if given else None
