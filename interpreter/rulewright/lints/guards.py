"""The tests that must come out a certain way before a rule gets to one of its calls."""

from collections.abc import Iterator

from rulewright.program.nodes import Call, Each, If, Node, Ref
from rulewright.program.rules import Rule

Guard = tuple[Node, bool]
"""A test, and what it must give."""


def guarded_calls(rule: Rule) -> Iterator[tuple[Call, tuple[Guard, ...]]]:
    """Where there are several ways to a step, the one with the fewest tests stands for them."""
    ways: dict[str, tuple[Guard, ...]] = {}

    def within(root: Node, outer: tuple[Guard, ...]) -> Iterator[tuple[Call, tuple[Guard, ...]]]:
        waiting = [(root, outer)]
        while waiting:
            node, guards = waiting.pop()
            if isinstance(node, Call):
                yield node, guards
            elif isinstance(node, Ref):
                ways[node.slot] = min(ways.get(node.slot, guards), guards, key=len)
            waiting += [(part, guards + _needed(node, part)) for part in node.parts()]

    for root in rule.roots():
        yield from within(root, ())
    # A slot is stored after those that it needs, so going backwards meets every use of one before it.
    for key, slot in reversed(rule.slots.items()):
        yield from within(slot.body, ways.get(key, ())) if slot.body else ()


def _needed(node: Node, part: Node) -> tuple[Guard, ...]:
    if isinstance(node, If) and part is not node.test:
        return ((node.test, part is node.then),)
    if isinstance(node, Each) and node.test and part not in (node.source, node.test):
        return ((node.test, True),)
    return ()
