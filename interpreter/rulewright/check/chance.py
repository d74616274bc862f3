"""Looks through lowered rules for throws and choices, and for how deep they go."""

from collections.abc import Mapping

from rulewright.check.state import Checker
from rulewright.program.nodes import Call, Choose, Node, Ref, Throw, walk
from rulewright.program.rules import Rule, Slot, reach


def find_chance(
    checker: Checker, slots: Mapping[str, Slot], *roots: Node, given: frozenset[str] = frozenset()
) -> Node | None:
    """A node through which `roots` may throw or choose. The defaults of the `given` slots are not used."""
    for node in reach(slots, *roots, given=given):
        if isinstance(node, Throw | Choose) or (isinstance(node, Call) and _is_uncertain(checker, node)):
            return node
    return None


def _is_uncertain(checker: Checker, call: Call) -> bool:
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
    return 1 + max(map(deepest, rule.roots()))
