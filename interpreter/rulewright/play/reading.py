"""Which stored fields a rule may read, itself or through the rules that it calls."""

from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const
from rulewright.program.rules import Program, Rule
from rulewright.values.types import Type

Field = tuple[str, int]
"""A sheet's name, and a position in its records."""


def fields_read(program: Program, rule: Rule) -> dict[Field, Type]:
    """With the type of each."""
    found: dict[Field, Type] = {}
    rules = [rule]
    seen = {rule}
    for caller in rules:
        for node in caller.reach(*caller.roots()):
            if isinstance(node, Call) and (callee := program.rules[node.rule]) not in seen:
                seen.add(callee)
                rules.append(callee)
            elif isinstance(node, Apply) and node.operation is ops.field:
                record, position = node.arguments
                if record.type.kind == "sheet" and isinstance(position, Const):
                    found[record.type.name, position.value] = node.type
    return found
