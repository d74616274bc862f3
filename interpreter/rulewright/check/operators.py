"""The types and meanings of the operators, for formulas and modifiers alike."""

from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.check.conversions import alike, apply, convert, known, mismatch, number, ordered, totalled
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, If, Node
from rulewright.values.types import BOOLEAN, INTEGER, NOTHING, NUMBER, POOL, Type, list_of

_ORDERINGS = {"<": ops.less, "<=": ops.at_most, ">": ops.more, ">=": ops.at_least}


def between(left: Node, right: Node) -> Span:
    if left.span.source is right.span.source and left.span.start <= right.span.start:
        return left.span._replace(end=right.span.end)
    return right.span


def _numbers(left: Node, right: Node) -> tuple[Type, Node, Node]:
    left, right = number(left), number(right)
    return NUMBER if NUMBER in (left.type, right.type) else INTEGER, left, right


def plus(left: Node, right: Node, sign: str = "+") -> Node:
    known(left, right)
    span, adding = between(left, right), sign == "+"
    if left.type.kind == "list" or right.type.kind == "list":
        left, right = alike([left, right], "lists that are added or subtracted")
        return apply(left.type, span, ops.join if adding else ops.without, left, right)
    if POOL in (left.type, right.type):
        operation = ops.add_pools if adding else ops.subtract_pools
        return apply(POOL, span, operation, convert(left, POOL), convert(right, POOL))
    if left.type.kind == "text":
        raise mismatch(left, "a number", "text(a, b) joins text")
    type, left, right = _numbers(left, right)
    if type == NUMBER:
        return apply(type, span, ops.add_numbers, left, right if adding else negated(right, right.span))
    return apply(type, span, ops.add if adding else ops.subtract, left, right)


def negated(node: Node, span: Span) -> Node:
    if node.type == POOL:
        return apply(POOL, span, ops.negate_pool, node)
    node = number(node)
    return apply(node.type, span, ops.negate, node)


def times(left: Node, right: Node) -> Node:
    span = between(left, right)
    if left.type == right.type == POOL:
        raise Fault("type", "two pools cannot be multiplied", "multiply a pool by a whole number", span)
    if POOL in (left.type, right.type):
        factors = (side if side.type == POOL else convert(side, INTEGER) for side in (left, right))
        return apply(POOL, span, ops.scale_pool, *factors)
    type, left, right = _numbers(left, right)
    return apply(type, span, ops.multiply, left, right)


def extreme(left: Node, right: Node, *, largest: bool) -> Node:
    left, right = alike([totalled(left), totalled(right)], "values that are compared")
    span = between(left, right)
    if left.type == POOL:
        return apply(POOL, span, ops.larger_pool if largest else ops.smaller_pool, left, right)
    return apply(left.type, span, ops.larger if largest else ops.smaller, ordered(left), right)


def rounded_down(node: Node, span: Span) -> Node:
    if isinstance(node, Apply) and node.operation is ops.divide:
        # The commonest use of division needs no fraction at all.
        return apply(INTEGER, node.span, ops.floor_divide, *node.arguments)
    return apply(INTEGER, span, ops.floor, number(node))


def both(left: Node, right: Node) -> Node:
    return If(BOOLEAN, between(left, right), left, right, Const(BOOLEAN, left.span, False))


def either(left: Node, right: Node) -> Node:
    return If(BOOLEAN, between(left, right), left, Const(BOOLEAN, left.span, True), right)


def membership(item: Node, items: Node) -> tuple[Node, Node]:
    """A value and a list, converted so that the one can be looked for in the other."""
    item, items = totalled(item), totalled(items)
    if items.type.kind != "list":
        raise mismatch(items, "a list", "put the values in [square brackets]")
    if items.type.item != NOTHING:
        _, item = alike(
            [Apply(items.type.item, items.span, ops.last, ()), item], "a list and what is sought in it"
        )
    return item, convert(items, list_of(item.type))


def binary(operator: str, left: Node, right: Node) -> Node:
    known(left, right)
    span = between(left, right)
    if operator == "*":
        return times(left, right)
    if operator == "in":
        return apply(BOOLEAN, span, ops.contains, *membership(left, right))
    if operator in ("==", "!="):
        sides = alike([totalled(left), totalled(right)], "values that are compared")
        return apply(BOOLEAN, span, ops.equal if operator == "==" else ops.unequal, *sides)
    if operator in _ORDERINGS:
        sides = alike([ordered(left), ordered(right)], "values that are compared")
        if sides[0].type.kind in ("boolean", "text"):
            raise mismatch(left, "a number or a ladder's word", "test it with == or !=")
        return apply(BOOLEAN, span, _ORDERINGS[operator], *sides)
    type, left, right = _numbers(left, right)
    if operator == "/":
        return apply(NUMBER, span, ops.divide, left, right)
    if operator == "mod":
        return apply(type, span, ops.modulo, left, right)
    stays_whole = type == INTEGER and isinstance(right, Const) and right.value >= 0
    return apply(INTEGER if stays_whole else NUMBER, span, ops.power, left, right)
