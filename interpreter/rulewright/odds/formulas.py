"""Compiles the terms that throw no dice of their own to Python.

Each function takes a frame, `f`: a list that starts with one state, and ends with what is the same for every
state. From its end, that is the `Work`, the arguments, and then loop variables and slots without chance.

The source is made only of the patterns in this file and of positions. Whatever comes from a book is reached
through a numbered name.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from rulewright.odds.terms import Term, next_state
from rulewright.odds.work import Work
from rulewright.program import operations as ops
from rulewright.program.nodes import Interval, Operation
from rulewright.roll.expressions import sorted_items
from rulewright.roll.trace import UNSET

Frame = list[Any]
Formula = Callable[[Frame], Any]

_OPERATORS: dict[Operation, str] = {
    ops.add: "({}+{})", ops.subtract: "({}-{})", ops.negate: "(-{})", ops.invert: "(not {})", ops.field: "{}[{}]",
    ops.equal: "({}=={})", ops.unequal: "({}!={})", ops.less: "({}<{})", ops.at_most: "({}<={})",
    ops.more: "({}>{})", ops.at_least: "({}>={})",
}  # fmt: skip
_WITH_FRACTIONS = (ops.add_numbers, ops.multiply, ops.divide, ops.power)

# Longer source becomes a function of its own, which keeps it within what Python's parser can nest.
_LONGEST = 300


class Need(Exception):
    """A formula has come to a slot with chance that this state lacks. Its argument is the slot's position."""


def _need(position: int) -> NoReturn:
    raise Need(position)


def _fill(position: int, formula: Formula, frame: Frame) -> Any:
    value = frame[position] = formula(frame)
    return value


def _charged(work: Work, members: Sequence[Any], cost: int) -> Sequence[Any]:
    work.spend(len(members) * cost)
    return members


class Formulas:
    def __init__(self, arguments: int, *, runs_once: bool = False) -> None:
        """Unless it `runs_once` for each frame, a formula keeps those of its parts that the arguments decide."""
        self._within_once = runs_once
        self._end = 1 + arguments
        self._arguments = arguments
        self._written: dict[Term, tuple[str, int, int]] = {}
        self._names: dict[str, Any] = {"__builtins__": {}, "U": UNSET, "need": _need}
        self.variables: dict[int, int] = {}
        """Positions in the frame, by bit."""
        self.reads = 0
        """A bit for each position in the state that the formulas made since it was cleared may read."""
        self.cost = 0
        """Likewise, the operations that they may take."""

    def blanks(self) -> Frame:
        """What a new frame has between the state and the arguments."""
        return [UNSET] * (self._end - 1 - self._arguments)

    def position_of(self, term: Term) -> int:
        """Where a state keeps a term with chance."""
        raise AssertionError("only a state can hold chance")

    def stands_apart(self, term: Term) -> bool:
        """Whether a term is kept in the state, instead of being worked out by the formula around it."""
        return term.chance and term.kind in ("slot", "lasting")

    def formula(self, term: Term) -> Formula:
        if term.kind == "const":
            return lambda frame: term.data
        if term.kind == "param":
            return lambda frame: frame[-2 - term.data]
        if term.kind in ("slot", "lasting") and term.chance:
            position = self._read(term)
            return lambda frame: _need(position) if frame[position] is UNSET else frame[position]
        if term.applies(ops.gather) and all(part.kind in ("const", "param") for part in term.parts):
            parts = list(map(self.formula, term.parts))
            return lambda frame: tuple([part(frame) for part in parts])
        return self._compiled(self._source_of(term) if term.kind == "slot" else self._inline(term))

    def _compiled(self, source: str) -> Formula:
        formula: Formula = eval(f"lambda f:{source}", self._names)
        return formula

    def _name(self, value: Any) -> str:
        name = f"c{len(self._names)}"
        self._names[name] = value
        return name

    def _read(self, term: Term) -> int:
        position = self.position_of(term)
        self.reads |= 1 << position
        return position

    def _spare_position(self) -> int:
        self._end += 1
        return -self._end

    def _source_of(self, term: Term) -> str:
        if term not in self._written:
            reads, cost = self.reads, self.cost
            self.reads = self.cost = 0
            if self.stands_apart(term):
                at = self._read(term)
                source = f"(need({at}) if f[{at}] is U else f[{at}])"
            elif term.is_settled and not (term.safe or term.kind == "slot" or self._within_once):
                source = self._once(term)
            elif len(source := self._inline(term)) > _LONGEST:
                source = f"{self._name(self._compiled(source))}(f)"
            self._written[term] = source, self.reads, self.cost
            self.reads, self.cost = reads, cost
        source, reads, cost = self._written[term]
        self.reads |= reads
        self.cost += cost
        return source

    def _inline(self, term: Term) -> str:
        kind, data = term.kind, term.data
        if kind == "const":
            return self._name(data)
        if kind == "param":
            return f"f[{-2 - data}]"
        if kind == "var":
            self.reads |= 1 << self.variables[data] if self.variables[data] > 0 else 0
            return f"f[{self.variables[data]}]"
        if kind == "peek":
            return f"f[{self._read(term.parts[0])}]"
        if kind == "slot":
            return self._once(term.parts[0])
        self.cost += 1
        if kind == "each":
            return self._each(term)
        if kind == "switch":
            return self._switch(term)
        parts = [self._source_of(part) for part in term.parts]
        listed = "".join([f"{part}," for part in parts])
        if kind == "if":
            return f"({parts[1]} if {parts[0]} else {parts[2]})"
        if kind == "call":
            self.cost += 4
            return f"{self._name(data)}.value(f[-1],({listed}))"
        if data in _OPERATORS:
            return _OPERATORS[data].format(*parts)
        if data in (ops.gather, next_state, ops.last):
            return f"({listed}){'[-1]' if data is ops.last else ''}"
        self.cost += 40 if data in _WITH_FRACTIONS and not term.is_whole else 3
        return f"{self._name(data)}({'f[-1],' if data in ops.METERED else ''}{listed})"

    def _once(self, term: Term) -> str:
        at, within, self._within_once = self._spare_position(), self._within_once, True
        fill = partial(_fill, at, self.formula(term))
        self._within_once, self.cost = within, 1
        return f"({self._name(fill)}(f) if f[{at}] is U else f[{at}])"

    def _each(self, term: Term) -> str:
        bit, sorts = term.data
        source = self._source_of(term.parts[0])
        at, before = self.variables.setdefault(bit, self._spare_position()), self.cost
        test, order, item = map(self._source_of, term.parts[1:])
        members = f"{self._name(_charged)}(f[-1],{source},{1 + (self.cost - before) // 4})"
        items = f"[{f'({order},{item})' if sorts else item} for f[{at}] in {members} if {test}]"
        return f"{self._name(sorted_items if sorts else tuple)}({items})"

    def _switch(self, term: Term) -> str:
        key, cost = self._source_of(term.parts[0]), self.cost
        rows = [self.formula(row) for row in term.parts[1:]]
        self.cost = cost + 8
        return f"{self._name(rows)}[{self._name(row_finder(term.data))}({key})](f)"


def row_finder(rows: Sequence[Interval]) -> Callable[[Any], int]:
    """Gives the position of the row that holds a key; one past the last if none does."""
    lows = [(row.low, row.low_open) for row in rows[1:]]

    def find(key: Any) -> int:
        at = bisect_right(lows, (key, False))
        return at if rows and rows[at].holds(key) else len(rows)

    return find


class Function:
    """A term without chance, as a function of its parameters."""

    def __init__(self, term: Term, arguments: int, variable: int = 0) -> None:
        """With the bit of a `variable`, the last argument is its value."""
        formulas = Formulas(arguments, runs_once=True)
        formulas.variables[variable] = -1 - arguments
        self._formula = formulas.formula(term)
        self._blanks = formulas.blanks()
        self._cost = 2 + formulas.cost // 4

    def __call__(self, work: Work, arguments: Sequence[Any]) -> Any:
        work.spend(self._cost)
        return self._formula([*self._blanks, *arguments[::-1], work])

    def for_each(self, work: Work, calls: Sequence[Sequence[Any]]) -> list[Any]:
        work.spend(self._cost * len(calls))
        formula, blanks = self._formula, self._blanks
        return [formula([*blanks, *arguments[::-1], work]) for arguments in calls]
