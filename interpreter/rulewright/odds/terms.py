"""The form that odds are planned in: a graph whose every term knows what it depends on."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, Literal

from rulewright.base.positions import Span
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.nodes import Operation

Kind = Literal[
    "const",  # data: the value
    "param",  # data: its position among the arguments
    "var",  # data: the bit of its `each`
    "slot",  # data: its bit; worked out when first needed, and then kept
    "lasting",  # a slot that a loop carries to its next pass, if it has been worked out by then
    "peek",  # what a lasting slot holds so far
    "apply",  # data: the operation
    "call",  # data: a rule without chance
    "loop",  # data: a rule with `repeat`, whose passes are to be written out
    "if",
    "switch",  # data: the rows' keys; parts: the key, the rows, and what to do without one
    "each",  # data: its variable's bit, and whether it sorts; parts: source, test, order, item
    "throw",
    "tally",  # data: a sum over the dice of its throw
    "best",  # data: which end of its throw, and whether summed; parts: the throw, and how many dice
    "draw",  # data: gives a `Spread` for the values of the parts
]

# Those that fail only by going over a limit.
_SAFE: set[Operation] = {
    ops.add, ops.subtract, ops.negate, ops.absolute, ops.equal, ops.unequal, ops.invert, ops.field,
    ops.less, ops.at_most, ops.more, ops.at_least, ops.smaller, ops.larger, ops.floor, ops.ceil, ops.length,
    ops.gather, ops.last, ops.add_numbers, ops.multiply, ops.round_away, ops.join, ops.without, ops.contains,
    ops.sum_of, ops.any_of, ops.all_of, ops.rising, ops.lowest, ops.highest, ops.shift, ops.flat_pool,
    ops.dice_pool, ops.add_pools, ops.negate_pool, ops.subtract_pools, ops.scale_pool, ops.count_kind,
    ops.smaller_pool, ops.larger_pool, ops.total, ops.faces, ops.count_symbol, ops.keep, ops.flat_roll,
    ops.add_rolls, totals.offset,
}  # fmt: skip
_FROM_NUMBERS = (ops.dice_pool, ops.numbers_from)
"""These lose nothing of the numbers that they are given, which are quicker to pass and to compare."""
_DIVISIONS: set[Operation] = {ops.divide, ops.floor_divide, ops.modulo}

# What a term takes over from its parts, as the bits of one number, since a great many terms are made.
_CHANCE, _FRESH, _VARIES, _LASTS, _LOOPS, _THROWS, _RISKY = (1 << at for at in range(7))
_MEANINGS = [(*[bool(marks >> at & 1) for at in range(6)], not marks & _RISKY) for marks in range(128)]
_MARKS = {
    "param": _VARIES, "call": 0, "each": _LOOPS, "draw": _CHANCE | _FRESH,
    "throw": _CHANCE | _FRESH | _THROWS, "lasting": _CHANCE | _LASTS | _RISKY,
}  # fmt: skip


def _has_harmless_constants(operation: Operation, parts: tuple["Term", ...]) -> bool:
    if operation is ops.clamp:
        return parts[1].kind == parts[2].kind == "const" and parts[1].data <= parts[2].data
    return operation in _DIVISIONS and parts[1].kind == "const" and parts[1].data != 0


def next_state(*values: Any) -> tuple[Any, ...]:
    """The inputs of a loop's next pass."""
    return values


class Term:
    __slots__ = (
        "_marks",
        "chance",
        "data",
        "free",
        "fresh",
        "is_whole",
        "kind",
        "lasts",
        "loops",
        "params",
        "parts",
        "safe",
        "slots",
        "span",
        "throws",
        "varies",
    )

    _marks: int
    is_whole: bool
    """Known to be a whole number."""
    chance: bool
    """Whether it can differ between two calls with the same arguments."""
    fresh: bool
    """Whether it throws dice of its own, apart from those of slots."""
    varies: bool
    """Whether it depends on the arguments."""
    lasts: bool
    """Whether it bears on the next pass of a loop, other than by its value, so that it cannot be set apart."""
    loops: bool
    """Whether it holds an `each`."""
    throws: bool
    """Whether it holds a `throw`, which has yet to become a draw."""
    safe: bool
    """Whether it cannot fail, so that it does no harm to work it out early, or not at all."""
    slots: int
    """The bits of the slots with chance that it may need."""
    params: int
    """A bit for the position of each argument that it reads."""
    free: int
    """The bits of the loop variables that it needs from outside."""

    def __init__(
        self, kind: Kind, data: Any, parts: tuple["Term", ...], span: Span, is_whole: bool = False
    ) -> None:
        self.kind = kind
        self.data = data
        self.parts = parts
        self.span = span
        self.is_whole = is_whole
        marks = slots = free = params = 0
        for part in parts:
            if part.kind != "const":
                marks |= part._marks
                slots |= part.slots
                free |= part.free
                params |= part.params
        if kind == "apply":
            if data not in _SAFE and not _has_harmless_constants(data, parts):
                marks |= _LASTS | _RISKY if data is next_state else _RISKY
        elif kind == "slot":
            marks, slots = marks & ~_FRESH, slots | data if marks & _CHANCE else 0
        elif kind == "var":
            free = data
        elif kind in _MARKS:
            marks |= _MARKS[kind]
            if kind == "param":
                params = 1 << data
            elif kind == "draw" or kind == "call":
                marks |= 0 if data.safe else _RISKY
            elif kind == "each":
                free &= ~data[0]
            elif kind == "lasting":
                marks, slots = marks & ~_FRESH, slots | data
        self._marks = marks
        self.slots = slots
        self.free = free
        self.params = params
        self.chance, self.fresh, self.varies, self.lasts, self.loops, self.throws, self.safe = _MEANINGS[
            marks
        ]

    def rebuilt(self, change: Callable[["Term"], "Term"]) -> "Term":
        changed = []
        for part in self.parts:
            changed.append(change(part))
        parts = tuple(changed)
        return self if parts == self.parts else Term(self.kind, self.data, parts, self.span, self.is_whole)

    def with_parts(self, parts: tuple["Term", ...]) -> "Term":
        return self if parts == self.parts else Term(self.kind, self.data, parts, self.span, self.is_whole)

    def applies(self, *operations: Operation) -> bool:
        return self.kind == "apply" and self.data in operations

    @property
    def is_settled(self) -> bool:
        """Whether the arguments alone decide it."""
        return not (self.chance or self.free)


Bits = Iterator[int]
"""Gives each slot and loop variable of a rule a bit of its own."""


def const(value: Any, span: Span) -> Term:
    return Term("const", value, (), span, type(value) is int)


def applied(operation: Operation, span: Span, *parts: Term, is_whole: bool = False) -> Term:
    return Term("apply", operation, parts, span, is_whole)


def slot(bits: Bits, body: Term) -> Term:
    return Term("slot", 1 << next(bits), (body,), body.span, body.is_whole)


def within(*roots: Term, parts_of: Callable[[Term], tuple[Term, ...]] | None = None) -> list[Term]:
    """Each term that these may come to, once."""
    found, seen = [], set(roots)
    waiting = list(roots if len(roots) == len(seen) else dict.fromkeys(roots))
    while waiting:
        found.append(term := waiting.pop())
        for part in parts_of(term) if parts_of else term.parts:
            if part not in seen:
                seen.add(part)
                waiting.append(part)
    return found


def chances_within(root: Term) -> list[Term]:
    """Those that have chance, which are the fewer."""
    found = [root] if root.chance else []
    seen = {root}
    for term in found:
        for part in term.parts:
            if part.chance and part not in seen:
                seen.add(part)
                found.append(part)
    return found


def parameters(*roots: Term) -> set[int]:
    read = 0
    for root in roots:
        read |= root.params
    return {at for at in range(read.bit_length()) if read >> at & 1}


def surely_within(*roots: Term) -> list[Term]:
    """Those that are worked out whichever way the dice fall."""

    def always(term: Term) -> tuple[Term, ...]:
        if term.kind in ("lasting", "peek"):
            return ()
        return term.parts[:1] if term.kind in ("if", "switch", "each") else term.parts

    return within(*roots, parts_of=always)


def with_arguments(root: Term, arguments: Sequence[Term]) -> Term:
    """In the place of its parameters."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term.varies and term not in done:
            done[term] = arguments[term.data] if term.kind == "param" else term.rebuilt(visit)
        return done.get(term, term)

    return visit(root)


def hoisted(root: Term, arguments: list[Term], bound: int = 0, early: Collection[Term] = ()) -> Term:
    """Makes parameters of the largest parts that are known beforehand, and adds those parts to `arguments`.

    What is left depends on as little as it can, so its answers are reused as often as they can be.
    The `early` parts count as known, although they have chance.
    """
    outer = root.free & ~bound
    done: dict[Term, Term] = {}
    positions: dict[object, int] = {}

    def visit(term: Term) -> Term:
        if not (term.varies or term.free & outer or (early and term.chance)):
            return term
        if term not in done:
            is_later = (term.chance or not term.safe or term.free & ~outer) and term not in early
            if is_later or (term.kind == "apply" and term.data in _FROM_NUMBERS and not term.chance):
                done[term] = term.rebuilt(visit)
            else:
                position = positions.setdefault(term.data if term.kind == "slot" else term, len(arguments))
                if position == len(arguments):
                    arguments.append(term)
                done[term] = Term("param", position, (), term.span, term.is_whole)
        return done[term]

    return visit(root)
