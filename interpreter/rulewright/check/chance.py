"""Looks through lowered rules for throws and choices, and for how deep they go."""

from collections.abc import Mapping

from rulewright.check.state import Checker
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Place
from rulewright.program.nodes import Apply, Call, Choose, Const, Node, Ref, Throw, walk
from rulewright.program.rules import Rule, Slot, reach, reach_through_calls


def find_chance(
    checker: Checker, slots: Mapping[str, Slot], *roots: Node, given: frozenset[str] = frozenset()
) -> Node | None:
    """A node through which `roots` may throw or choose. The defaults of the `given` slots are not used."""
    return next((node for node in reach(slots, *roots, given=given) if is_uncertain(checker, node)), None)


def is_uncertain(checker: Checker, node: Node) -> bool:
    """The node itself, apart from its parts."""
    return (
        isinstance(node, Throw | Choose)
        or bool(paid_from(node))
        or (isinstance(node, Call) and _may_throw(checker, node))
    )


def note_chance(rule: Rule, rules: Mapping[str, Rule]) -> None:
    """Sets its `chance`, `choice` and `counts_symbols`."""
    for node in rule.reach(*rule.roots()):
        if isinstance(node, Call):
            callee = rules[node.rule]
            rule.chance |= callee.chance
            rule.choice |= callee.choice
            rule.counts_symbols |= callee.counts_symbols
        elif isinstance(node, Apply):
            rule.choice |= bool(paid_from(node))
            rule.counts_symbols |= node.operation is ops.count_symbol
        else:
            rule.chance |= isinstance(node, Throw)
            rule.choice |= isinstance(node, Choose)


def paid_from(node: Node) -> Place | None:
    """The field that the node takes a modifier's cost from, if that is what it does."""
    place = node.arguments[1] if isinstance(node, Apply) and node.operation is ops.pay else None
    return place.value if isinstance(place, Const) else None


def is_bought(checker: Checker, culprit: Node) -> bool:
    """Whether a modifier's costs or policy lie behind what `find_chance` found. Such a choice has no mark."""
    rules = checker.program.rules
    called = rules[culprit.rule] if isinstance(culprit, Call) else None
    nodes = reach_through_calls(rules, called, *called.roots()) if called else [culprit]
    return any(paid_from(node) or (isinstance(node, Choose) and not node.mark) for node in nodes)


def _may_throw(checker: Checker, call: Call) -> bool:
    rule = checker.program.rules[call.rule]
    if not (rule.chance or rule.choice):
        return False
    given = frozenset(rule.inputs[name].slot for name, _ in call.arguments)
    return checker.noted(_is_left_to_chance, rule.id, given)


def _is_left_to_chance(checker: Checker, id: str, given: frozenset[str]) -> bool:
    rule = checker.program.rules[id]
    return find_chance(checker, rule.slots, *rule.roots(), given=given) is not None


def depth_of(rule: Rule, rules: Mapping[str, Rule]) -> int:
    """A slot is stored only after those that it needs, so one pass in order is enough."""
    depths: dict[str, int] = {}

    def deepest(root: Node) -> int:
        nodes = list(walk(root))
        of_slots = [depths.get(node.slot, 0) for node in nodes if isinstance(node, Ref)]
        of_rules = [rules[node.rule].depth for node in nodes if isinstance(node, Call)]
        return max([0, *of_slots, *of_rules])

    for key, slot in rule.slots.items():
        depths[key] = 1 + deepest(slot.body) if slot.body else 0
    # A caller may read any step of a rule.
    return 1 + max([*map(deepest, rule.roots()), *(depths.values() if rule.kind == "rule" else ())])
