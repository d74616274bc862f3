"""Finds which fields are read from the records that a rule works out, so that exact odds can leave out the rest."""

from collections.abc import Collection, Iterable

from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, If, Node, Ref
from rulewright.program.rules import Rule

Fields = frozenset[int] | None
"""The positions that are read from a record; None for all of it."""

Wanted = tuple[Node, Fields]
"""A formula, and what is read from its value."""


def field_read(node: Node) -> Fields:
    if isinstance(node, Apply) and node.operation is ops.field:
        record, position = node.arguments
        if record.type.is_record and isinstance(position, Const):
            return frozenset([position.value])
    return None


def fields_read(rule: Rule, roots: Iterable[Wanted], known: Collection[str] = ()) -> dict[str | Call, Fields]:
    """From each slot and each call that the roots may come to. The `known` slots have been worked out."""
    read: dict[str | Call, Fields] = {}

    def is_more(what: str | Call, wanted: Fields) -> bool:
        if what in read:
            before = read[what]
            if before is None or (wanted is not None and wanted <= before):
                return False
            wanted = wanted if wanted is None else before | wanted
        read[what] = wanted
        return True

    waiting = list(roots)
    while waiting:
        node, wanted = waiting.pop()
        if isinstance(node, Ref):
            slot = rule.slots[node.slot]
            if is_more(node.slot, None if slot.lasting else wanted) and slot.body and node.slot not in known:
                waiting.append((slot.body, read[node.slot]))
        elif isinstance(node, If):
            waiting += (node.test, None), (node.then, wanted), (node.otherwise, wanted)
        elif not isinstance(node, Call) or is_more(node, wanted):
            wanted = field_read(node)
            waiting += [(part, wanted) for part in node.parts()]
    return read
