"""Reads a row of `if`s that hold one number against constants as the table that it spells."""

from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, If, Interval, Node, Ref
from rulewright.values.types import INTEGER

_FEWEST_TESTS = 3

# Whether it holds for the high numbers, and how far from the constant those that it holds for begin.
_TESTS = {ops.more: (True, 1), ops.at_least: (True, 0), ops.less: (False, -1), ops.at_most: (False, 0)}


def as_rows(node: If) -> tuple[Node, list[tuple[Interval, Node]]] | None:
    """The number, and rising rows that cover every value of it."""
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
