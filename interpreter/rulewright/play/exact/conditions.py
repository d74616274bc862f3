"""Sorts the kinds of condition into groups, each of which is kept in one cell.

A kind is *inert* if its coming and going can change nothing else. Such a kind has a group to itself, so that it is
left out wherever no formula reads it. The rest share one, since the order in which they run out can matter.
"""

from collections.abc import Iterator

from rulewright.program import operations as ops
from rulewright.program.maneuvers import Ending
from rulewright.program.nodes import Apply, Const, Node
from rulewright.program.rules import reach_through_calls
from rulewright.program.whole import Program
from rulewright.values.types import Type


def inert_conditions(program: Program) -> set[str]:
    conditions = program.conditions
    watched = {place.path for field in program.watched.values() for place in field.rests_on}
    lively = {name for name, one in conditions.items() if one.then or one.kept_in.path in watched}
    for name, one in conditions.items():
        held = {field.type.innermost.name for field in program.records[Type("sheet", name)].values()}
        if held & conditions.keys():
            lively |= {name, *held}
        if one.most and _reads_list(
            program, name, reach_through_calls(program.rules, one.most, one.most.result)
        ):
            lively.add(name)
    for field in program.watched.values():
        lively |= {ending.condition for listeners in field.listeners.values() for ending in listeners.endings}
    for maneuver in program.maneuvers.values():
        for moment, listeners in maneuver.listeners.items():
            for ending in listeners.endings:
                nodes = list(_nodes_of(program, ending))
                # A step that is read early keeps the value that it had then.
                is_early = moment == "before" and not _from_event(nodes) <= maneuver.rule.inputs.keys()
                if is_early or _reads_list(program, ending.condition, iter(nodes)):
                    lively.add(ending.condition)
    return conditions.keys() - lively


def _nodes_of(program: Program, ending: Ending) -> Iterator[Node]:
    for rule in filter(None, (ending.when, ending.times)):
        yield from reach_through_calls(program.rules, rule, *rule.roots())


def _constants_for(operation: object, nodes: list[Node]) -> Iterator[tuple[Node, object]]:
    for node in nodes:
        if isinstance(node, Apply) and node.operation is operation and isinstance(node.arguments[1], Const):
            yield node.arguments[0], node.arguments[1].value


def _from_event(nodes: list[Node]) -> set[object]:
    return {name for _, name in _constants_for(ops.from_event, nodes)}


def _reads_list(program: Program, condition: str, nodes: Iterator[Node]) -> bool:
    place = program.conditions[condition].kept_in
    reads = _constants_for(ops.field, list(nodes))
    return any(record.type.name == place.sheet and at == place.position for record, at in reads)
