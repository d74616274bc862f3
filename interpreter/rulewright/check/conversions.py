"""Builds nodes, and converts between types where the language allows it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from rulewright.base.errors import Fault, Poisoned
from rulewright.base.limits import Limits, Meter
from rulewright.base.positions import Span
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, Each, If, Node, Operation, Throw, Var
from rulewright.values.types import BOOLEAN, INTEGER, NOTHING, NUMBER, POOL, TEXT, UNKNOWN, Type, list_of

# Only what is cheap is folded; the rest waits for the caller's own limits.
_FOLDING = Limits(digits=18, items=20, steps=100)

_COMPARING = {
    ops.equal, ops.unequal, ops.less, ops.at_most, ops.more, ops.at_least, ops.smaller, ops.larger, ops.clamp,
    ops.contains, ops.position_in, ops.without, ops.rising, ops.lowest, ops.highest, ops.smallest_of, ops.largest_of,
    ops.remaining,
}  # fmt: skip
_ON_POOLS: dict[Operation, Operation] = {
    ops.add: ops.add_pools,
    ops.subtract: ops.subtract_pools,
    ops.negate: ops.negate_pool,
    ops.smaller: ops.smaller_pool,
    ops.larger: ops.larger_pool,
}


def poison(span: Span) -> Node:
    return Const(UNKNOWN, span, None)


def known(*nodes: Node) -> None:
    if any(node.type == UNKNOWN for node in nodes):
        raise Poisoned


def fixed(span: Span, value: Any) -> Const:
    """An argument that an operation needs and no formula sees."""
    return Const(NOTHING, span, value)


def weighed(node: Node) -> Node:
    """For a value that is about to be compared, which takes as long as its parts have parts."""
    inner = node.type.item if node.type.kind == "list" else node.type
    is_nested = inner.kind == "list" or inner.is_record
    return Apply(node.type, node.span, ops.weighed, (node,)) if is_nested else node


def apply(type: Type, span: Span, operation: Operation, *arguments: Node) -> Node:
    known(*arguments)
    if operation in _COMPARING:
        arguments = tuple(map(weighed, arguments))
    values = [argument.value for argument in arguments if isinstance(argument, Const)]
    if len(values) == len(arguments):
        try:
            meter = [Meter(_FOLDING)] if operation in ops.METERED else []
            return Const(type, span, operation(*meter, *values))
        except Fault:
            pass  # It is an error only for a roll that gets here.
    return Apply(type, span, operation, arguments)


def present(node: Node, name: str) -> Node:
    """For a field of a condition that may have been left out."""
    return apply(node.type, node.span, ops.present, node, fixed(node.span, name))


def mapped(source: Node, item: Node, variable: Var) -> Node:
    return Each(list_of(item.type), source.span, variable.name, source, None, None, item)


def repeated(item: Node, count: Node) -> Node:
    """A list in which each item is worked out afresh."""
    span = count.span
    numbers = apply(list_of(INTEGER), span, ops.numbers_from, Const(INTEGER, span, 1), count)
    return mapped(numbers, item, Var(INTEGER, span, "each item"))


def mismatch(node: Node, wanted: str, hint: str = "") -> Fault:
    known(node)
    message = f"{wanted} is needed here, but this is {node.type.described}"
    return Fault("type", message, hint or "change one to match", node.span)


def convert(node: Node, type: Type) -> Node:
    """The node as a value of `type`. Raises `Fault` if it cannot be one."""
    if UNKNOWN in (node.type, type):
        raise Poisoned
    converted = _converted(node, type)
    if converted is None:
        raise mismatch(node, type.described, _conversion_hint(node.type, type))
    return converted


def _converted(node: Node, type: Type) -> Node | None:
    have = node.type
    if have == type:
        return node
    if have == NOTHING or (have, type) == (INTEGER, NUMBER):
        return _retyped(node, type)
    if have.kind == "roll" and type in (INTEGER, NUMBER, POOL):
        return _converted(apply(INTEGER, node.span, ops.total, node), type)
    if have == NUMBER and type in (INTEGER, POOL) and isinstance(node, Apply) and node.operation is ops.power:
        return _converted(apply(INTEGER, node.span, ops.whole, node), type)
    if have == NUMBER and type in (INTEGER, POOL) and isinstance(node, Const) and node.value.denominator == 1:
        return _converted(Const(INTEGER, node.span, int(node.value)), type)
    if (have, type) == (INTEGER, POOL):
        return pick_up(node)
    if have.kind == type.kind == "list":
        return _converted_list(node, type)
    return None


def _retyped(node: Node, type: Type) -> Node:
    if isinstance(node, Const):
        return replace(node, type=type)
    # The value is unchanged, but the node's own type still says how it was worked out.
    return Apply(type, node.span, ops.last, (node,))


def _converted_list(node: Node, type: Type) -> Node | None:
    if isinstance(node, Apply) and node.operation is ops.gather:
        items = [_converted(item, type.item) for item in node.arguments]
        return None if None in items else apply(type, node.span, ops.gather, *filter(None, items))
    if node.type.item == NOTHING or (node.type.item, type.item) == (INTEGER, NUMBER):
        return _retyped(node, type)
    variable = Var(node.type.item, node.span, "each item")
    item = _converted(variable, type.item)
    return item and mapped(node, item, variable)


def _conversion_hint(have: Type, want: Type) -> str:
    if have == POOL and want.is_numeric:
        return "a pool is not thrown yet: write roll(...) around it"
    if have == NUMBER and want in (INTEGER, POOL):
        return "say how to round it, with floor(), ceil() or round()"
    if want == BOOLEAN and have.kind == "list":
        return "to ask whether there are any, write count(...) > 0, or for a condition: who has condition"
    if {have.kind, want.kind} == {"text", "ladder"} and have == TEXT:
        return "write a ladder's word without quotes"
    if want == BOOLEAN:
        return "write a comparison, such as x > 0" if have != TEXT else "write true or false"
    if have == BOOLEAN and want.is_numeric:
        return "write: if ... then 1 else 0"
    if have.kind == "ladder" and want.is_numeric:
        return "rank(...) gives a word's position, and shift(word, n) moves along the ladder"
    if have.is_record:
        return "pick one of its fields with a dot"
    if have.kind == "list" and want.is_numeric and have.item.is_record:
        return "write count(...) around it"
    if have.kind == "list" and want.is_numeric:
        return "write sum(...) or count(...) around it"
    if want.kind == "ladder" and (have.is_numeric or have == POOL):
        return "write one of its words; shift(word, -1) is the one below"
    if want.kind == "list":
        return "put it in [square brackets]" + "; range(1, 10) counts from 1 to 10" * (
            have == want.item == INTEGER
        )
    if want == POOL:
        return "write dice, such as 2d6+1"
    if want.kind == "roll":
        return "write roll(...) around it"
    return "text(...) turns values into text" if want == TEXT else ""


def number(node: Node) -> Node:
    """The node as an integer if it is whole, and otherwise as a number."""
    if node.type == NUMBER:
        return node
    if not node.type.is_numeric:
        raise mismatch(node, "a number", _conversion_hint(node.type, NUMBER))
    return convert(node, INTEGER)


def bare_roll(node: Node) -> Node | None:
    """The roll whose total this is, if it is written as plain dice."""
    if isinstance(node, Apply) and node.operation is ops.total:
        roll = throw = node.arguments[0]
        if isinstance(roll, Apply) and roll.operation is ops.keep:
            throw = roll.arguments[0]
        if isinstance(throw, Throw) and throw.bare:
            return roll
    return None


def _holds_bare_dice(node: Node) -> bool:
    if isinstance(node, If):
        return _holds_bare_dice(node.then) or _holds_bare_dice(node.otherwise)
    if isinstance(node, Apply) and (node.operation in _ON_POOLS or node.operation is ops.multiply):
        return any(map(_holds_bare_dice, node.arguments))
    return bare_roll(node) is not None


def pick_up(node: Node) -> Node:
    """A whole number as a pool, in which plain dice are picked up instead of thrown."""
    if not _holds_bare_dice(node):
        return apply(POOL, node.span, ops.flat_pool, node)
    if isinstance(node, If):
        return replace(node, type=POOL, then=pick_up(node.then), otherwise=pick_up(node.otherwise))
    assert isinstance(node, Apply)
    if node.operation is ops.multiply:
        left, right = node.arguments
        factors = (left, pick_up(right)) if _holds_bare_dice(right) else (pick_up(left), right)
        return apply(POOL, node.span, ops.scale_pool, *factors)
    if node.operation in _ON_POOLS:
        return apply(POOL, node.span, _ON_POOLS[node.operation], *map(pick_up, node.arguments))
    throw = node.arguments[0]
    if not isinstance(throw, Throw):
        hint = "to throw these dice first and use their total, write roll(...) around them alone"
        raise Fault("type", "a pool cannot keep or drop dice", hint, node.span)
    return throw.pool


def _common_type(left: Type, right: Type) -> Type | None:
    if left == right or NOTHING in (left, right):
        return right if left == NOTHING else left
    if left.kind == right.kind == "list":
        item = _common_type(left.item, right.item)
        return item and list_of(item)
    kinds = {left.kind, right.kind}
    if kinds <= {"integer", "number", "roll"}:
        return NUMBER if "number" in kinds else INTEGER
    return POOL if kinds in ({"pool", "integer"}, {"pool", "roll"}) else None


def alike(nodes: Sequence[Node], what: str) -> list[Node]:
    """The nodes converted to the one type that they share."""
    known(*nodes)
    shared = NOTHING
    for node in nodes:
        merged = _common_type(shared, node.type)
        if merged is None:
            message = (
                f"{what} must be alike, but this is {node.type.described} and the other is {shared.described}"
            )
            hint = _conversion_hint(node.type, shared) or _conversion_hint(shared, node.type)
            raise Fault("type", message, hint or "change one to match", node.span)
        shared = merged
    return [convert(node, shared) for node in nodes]


def balanced(nodes: Sequence[Node], combine: Any) -> Node:
    """Combines from left to right, without making a long row a deep tree. `combine` must be associative."""
    if len(nodes) <= 8:
        return reduce(combine, nodes)
    half = len(nodes) // 2
    return reduce(combine, [balanced(nodes[:half], combine), balanced(nodes[half:], combine)])


def totalled(node: Node) -> Node:
    """Rolls as their totals, inside a list too; anything else as it is."""
    if node.type.kind == "roll":
        return convert(node, INTEGER)
    return convert(node, list_of(INTEGER)) if node.type.item.kind == "roll" else node


def ordered(node: Node) -> Node:
    """The node, if values like it can be put in order."""
    node = totalled(node)
    type = node.type.innermost
    if type.kind not in ("integer", "number", "ladder", "boolean", "text", "nothing"):
        hint = _conversion_hint(node.type, NUMBER)
        if type == POOL:
            hint = "a pool is not thrown yet: write roll(...) around it, or count one kind of die, as in p.d6"
        raise mismatch(node, "a number or a ladder's word", hint)
    return node
