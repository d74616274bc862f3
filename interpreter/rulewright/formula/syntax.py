"""The syntax tree of a formula. `start` and `end` are offsets into its text."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from fractions import Fraction

KEYWORDS = frozenset(["if", "then", "else", "and", "or", "not", "in", "for", "by", "true", "false"])
NAME = re.compile(r"[^\W\d]\w*")
_TEXT = re.compile(r"""'[^'\n]*'|"[^"\n]*"|‘[^‘’\n]*’|“[^“”\n]*”""")
DIE_SIZE = re.compile(r"d[1-9][0-9]{0,8}")
"""A word of a ladder of dice."""
SHAPED_LIKE_DICE = re.compile(r"[dD]([0-9]+|F)([kd][hl][0-9]+)?")


@dataclass(slots=True, eq=False)
class Expr:
    start: int
    end: int


@dataclass(slots=True, eq=False)
class Literal(Expr):
    value: int | Fraction | bool | str


@dataclass(slots=True, eq=False)
class Name(Expr):
    name: str


@dataclass(slots=True, eq=False)
class Group(Expr):
    inner: Expr


@dataclass(slots=True, eq=False)
class PlainDice(Expr):
    count: Expr
    sides: Expr | None
    """None for Fudge dice."""
    exploding: bool
    keep: tuple[str, int] | None
    """`kh`, `kl`, `dh` or `dl`, and how many."""


@dataclass(slots=True, eq=False)
class NamedDice(Expr):
    count: Expr
    die: Name


@dataclass(slots=True, eq=False)
class Unary(Expr):
    operator: str
    operand: Expr


@dataclass(slots=True, eq=False)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr


@dataclass(slots=True, eq=False)
class Sum(Expr):
    """Flat, so that a long sum is not a deep tree."""

    operators: tuple[str, ...]
    """One for each term; the first is always `+`."""
    terms: tuple[Expr, ...]


@dataclass(slots=True, eq=False)
class Logic(Expr):
    operator: str
    operands: tuple[Expr, ...]


@dataclass(slots=True, eq=False)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(slots=True, eq=False)
class Argument(Expr):
    name: Name | None
    value: Expr


@dataclass(slots=True, eq=False)
class Call(Expr):
    callee: Name
    arguments: tuple[Argument, ...]


@dataclass(slots=True, eq=False)
class Lookup(Expr):
    table: Name
    key: Expr
    column: Expr | None


@dataclass(slots=True, eq=False)
class Field(Expr):
    of: Expr
    field: Name


@dataclass(slots=True, eq=False)
class Has(Expr):
    held: Field
    is_denied: bool
    """`has no`."""


@dataclass(slots=True, eq=False)
class Items(Expr):
    items: tuple[Expr, ...]


@dataclass(slots=True, eq=False)
class Each(Expr):
    item: Expr
    variable: Name
    source: Expr
    test: Expr | None
    order: Expr | None


def children(expr: Expr) -> Iterator[Expr]:
    for name in type(expr).__slots__:
        part = getattr(expr, name)
        for child in part if isinstance(part, tuple) else (part,):
            if isinstance(child, Expr):
                yield child


def ungrouped(expr: Expr) -> Expr:
    while isinstance(expr, Group):
        expr = expr.inner
    return expr


def without_text(formula: str) -> str:
    """With whatever is in quotes blanked, so that a pattern finds only what the grammar would read."""
    return _TEXT.sub(lambda found: "_" * len(found[0]), formula)


def within(expr: Expr, until: Container[Expr] = ()) -> Iterator[Expr]:
    """Itself and all its parts, but not the parts of those in `until`."""
    waiting = [expr]
    while waiting:
        yield (expr := waiting.pop())
        waiting += () if expr in until else children(expr)


def whole_number(expr: Expr | None) -> int | None:
    return expr.value if isinstance(expr, Literal) and type(expr.value) is int else None
