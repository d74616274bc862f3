"""Common spellings, as the plainer terms that they come to."""

from functools import reduce

from rulewright.base.positions import Span
from rulewright.odds.patterns import seen_through
from rulewright.odds.terms import Bits, Term, applied, const, slot
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, If, Interval, Node, Operation, Ref
from rulewright.values.types import INTEGER

_FEWEST_TESTS = 3
_LONGEST_LIST = 8
_ALL = 2**62
"""More than any list has."""

# Whether it holds for the high numbers, and how far from the constant those that it holds for begin.
_TESTS = {ops.more: (True, 1), ops.at_least: (True, 0), ops.less: (False, -1), ops.at_most: (False, 0)}


def as_rows(node: If) -> tuple[Node, list[tuple[Interval, Node]]] | None:
    """For `if`s that hold one number against constants: the number, and rising rows for every value of it."""
    key = low = high = None
    below: list[tuple[Interval, Node]] = []
    above: list[tuple[Interval, Node]] = []
    rest: Node = node
    while isinstance(rest, If) and isinstance(test := rest.test, Apply) and test.operation in _TESTS:
        number, limit = test.arguments
        if not (isinstance(limit, Const) and type(limit.value) is int and _is_same(number, key or number)):
            break
        is_high, gap = _TESTS[test.operation]
        edge = limit.value + gap
        after = (low, edge - 1) if is_high else (edge + 1, high)
        if (low is not None and edge < low + is_high) or (high is not None and edge > high - (not is_high)):
            break
        (above if is_high else below).append(
            (Interval(edge, high) if is_high else Interval(low, edge), rest.then)
        )
        key, (low, high), rest = number, after, rest.otherwise
    if key is None or len(below) + len(above) < _FEWEST_TESTS:
        return None
    return key, [*below, (Interval(low, high), rest), *above[::-1]]


def _is_same(number: Node, other: Node) -> bool:
    """Whether both are one step's whole number, or the total of its roll."""
    if (
        isinstance(number, Apply)
        and isinstance(other, Apply)
        and number.operation is other.operation is ops.total
    ):
        number, other = number.arguments[0], other.arguments[0]
    elif number.type != INTEGER:
        return False
    return isinstance(number, Ref) and isinstance(other, Ref) and number.slot == other.slot


def added_to_either(test: Term, then: Term, otherwise: Term, span: Span) -> Term | None:
    """`if hit then x - d6 else x` as `x - (if hit then d6 else 0)`, whose dice have nothing to do with `x`."""
    same, changed = (then, otherwise) if then.kind == "param" else (otherwise, then)
    if same.kind != "param" or not changed.applies(ops.add, ops.subtract) or changed.parts[0] is not same:
        return None
    ways = changed.parts[1], const(0, span)
    return changed.with_parts(
        (same, Term("if", None, (test, *(ways if same is otherwise else ways[::-1])), span, True))
    )


def from_one_end(items: Term, count: Term) -> Term | None:
    """The first few of a sorted list are its lowest, or its highest."""
    inner = seen_through(items)
    if inner.applies(ops.faces, ops.rising):
        return applied(ops.lowest, items.span, items, count)
    is_falling = inner.applies(ops.highest) and inner.parts[1].kind == "const" and inner.parts[1].data == _ALL
    if is_falling and (inner is items or not inner.fresh):
        return applied(ops.highest, items.span, inner.parts[0], count)
    return None


def as_sorted(source: Term, member: Term, order: Term, bits: Bits | None, span: Span) -> Term | None:
    """`[x for x in source by x]`, or `by -x`. With `bits`, the source gets a slot, so that others can read it."""
    if order is member:
        return applied(ops.rising, span, source)
    if not (order.applies(ops.negate) and order.parts[0] is member):
        return None
    return applied(
        ops.highest, span, slot(bits, source) if bits and source.fresh else source, const(_ALL, span)
    )


def without_list(operation: Operation, items: Term, span: Span) -> Term | None:
    """`sum([a, b])` as `a + b`, and `all([a, b])` as `a and b`."""
    if not (items.applies(ops.gather) and 0 < len(items.parts) <= _LONGEST_LIST):
        return None
    *others, term = items.parts
    if operation is ops.sum_of and all(part.is_whole for part in items.parts):
        return reduce(lambda total, part: applied(ops.add, span, total, part, is_whole=True), items.parts)
    if operation is ops.sum_of or not items.safe:
        return None
    for other in reversed(others):
        ways = (term, const(False, span)) if operation is ops.all_of else (const(True, span), term)
        term = Term("if", None, (other, *ways), span)
    return term


def as_one_throw(each: Term) -> Term | None:
    """`[d10 for i in range(1, 5)]` as `faces(5d10)`, for a reader to whom the order is nothing."""
    if each.kind != "each":
        return None
    (source, test, _, item), span = each.parts, each.span
    if each.data[1] or test.kind != "const" or not test.data or not item.applies(ops.total):
        return None
    pool = item.parts[0].parts[0] if item.parts[0].kind == "throw" else item
    if pool.kind != "const" or pool.data.flat or [count for _, count in pool.data.dice] != [1]:
        return None
    die, count = pool.data.dice[0][0], applied(ops.length, span, source, is_whole=True)
    throw = Term("throw", None, (applied(ops.dice_pool, span, count, const(die, span)),), span)
    return None if die.symbols else applied(ops.faces, span, throw)
