"""Compiles the terms that throw no dice of their own to Python.

Each function takes a frame, `f`: a list that starts with one state, and ends with what is the same for every
state. From its end, that is the `Work`, the arguments, and then loop variables and slots without chance.
"""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from rulewright.base.errors import Fault
from rulewright.odds.columns import Column, Rows, Unsuited
from rulewright.odds.terms import Term, next_state
from rulewright.odds.work import Work
from rulewright.program import operations as ops
from rulewright.roll import code
from rulewright.roll.trace import UNSET
from rulewright.roll.writer import Writer

Frame = list[Any]
Formula = Callable[[Frame], Any]

_CHEAP = {
    ops.add,
    ops.subtract,
    ops.negate,
    ops.invert,
    ops.field,
    ops.gather,
    ops.last,
    next_state,
    *ops.COMPARISONS,
}
_WITH_FRACTIONS = (ops.add_numbers, ops.multiply, ops.divide, ops.power)

# A formula of more terms becomes a function of its own, which keeps it within what Python can nest.
_LONGEST = 40
_TRIFLE = 10
_USES_BEFORE_COMPILING = 40
_SHORT_COLUMN = 4


class Need(Exception):
    """A formula has come to a slot with chance that this state lacks. Its argument is the slot's position."""


def _need(position: int) -> NoReturn:
    raise Need(position)


def _fill(position: int, formula: Formula, frame: Frame) -> Any:
    value = frame[position] = formula(frame)
    return value


def _is_trifling(slot: Term) -> bool:
    """Whether it takes less to work it out again than to keep it."""
    terms = [slot.parts[0]]
    for term in terms:
        if len(terms) > _TRIFLE or term.kind not in ("const", "param", "apply", "if"):
            return False
        terms += [part for part in term.parts if part not in terms]
    return slot.safe


class Formulas(Writer):
    def __init__(self, arguments: int, *, runs_once: bool = False) -> None:
        """Unless it `runs_once` for each frame, a formula keeps those of its parts that the arguments decide."""
        self._frame = code.name("f")
        super().__init__(self._at(-1))
        self._within_once = runs_once
        self._end = 1 + arguments
        self._arguments = arguments
        self._written: dict[Term, tuple[ast.expr, int, int, int]] = {}
        """With what each reads, its cost and its length."""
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
        if term.kind == "switch":
            return self._table(term)
        if term.applies(ops.gather) and all(part.kind in ("const", "param") for part in term.parts):
            parts = list(map(self.formula, term.parts))
            return lambda frame: tuple([part(frame) for part in parts])
        return self._compiled(self._expression(term) if term.kind == "slot" else self._inline(term))

    def _compiled(self, body: ast.expr) -> Formula:
        function = ast.Expression(ast.Lambda(ast.arguments([], [ast.arg("f")], None, [], [], None, []), body))
        formula: Formula = eval(compile(code.located(function), "<odds>", "eval"), self.namespace)
        return formula

    def _at(self, position: int) -> ast.expr:
        return code.item(self._frame, position)

    def _kept_at(self, position: int, function: Callable[[Any], Any], argument: ast.expr) -> ast.expr:
        """What the frame holds there, or else what the function gives."""
        held = self._at(position)
        is_unset = code.compare(held, ast.Is(), code.name("UNSET"))
        return ast.IfExp(is_unset, code.call(self.constant(function), argument), held)

    def _read(self, term: Term) -> int:
        position = self.position_of(term)
        self.reads |= 1 << position
        return position

    def _spare_position(self) -> int:
        self._end += 1
        return -self._end

    def _expression(self, term: Term) -> ast.expr:
        if term not in self._written:
            before = self.reads, self.cost
            self.reads, self.cost, length = 0, 0, 1
            if self.stands_apart(term):
                at = self._read(term)
                written = self._kept_at(at, _need, ast.Constant(at))
            elif term.is_settled and not (term.safe or term.kind == "slot" or self._within_once):
                written = self._once(term)
            else:
                written = self._inline(term)
                length += sum([self._written[part][3] for part in term.parts if part in self._written])
                if length > _LONGEST:
                    written, length = code.call(self.constant(self._compiled(written)), self._frame), 1
            self._written[term] = written, self.reads, self.cost, length
            self.reads, self.cost = before
        written, reads, cost, _ = self._written[term]
        self.reads |= reads
        self.cost += cost
        return written

    def _inline(self, term: Term) -> ast.expr:
        kind, data = term.kind, term.data
        if kind == "const":
            return self.constant(data)
        if kind == "param":
            return self._at(-2 - data)
        if kind == "var":
            self.reads |= 1 << self.variables[data] if self.variables[data] > 0 else 0
            return self._at(self.variables[data])
        if kind == "peek":
            return self._at(self._read(term.parts[0]))
        if kind == "slot":
            return self._expression(term.parts[0]) if _is_trifling(term) else self._once(term.parts[0])
        if kind == "switch":
            return code.call(self.constant(self._table(term)), self._frame)
        self.cost += 1
        if kind == "each":
            return self._each(term)
        parts = [self._expression(part) for part in term.parts]
        if kind == "if":
            return ast.IfExp(*parts)
        if kind == "call":
            self.cost += 4
            return code.call(self.constant(data.value), self.meter, code.group(parts))
        if data not in _CHEAP:
            self.cost += 40 if data in _WITH_FRACTIONS and not term.is_whole else 3
        return self.operation(ops.gather if data is next_state else data, parts, term.span)

    def _once(self, term: Term) -> ast.expr:
        at, within, self._within_once = self._spare_position(), self._within_once, True
        fill = partial(_fill, at, self.formula(term))
        self._within_once, self.cost = within, 1
        return self._kept_at(at, fill, self._frame)

    def _each(self, term: Term) -> ast.expr:
        bit, sorts = term.data
        source = self._expression(term.parts[0])
        at, before = self.variables.setdefault(bit, self._spare_position()), self.cost
        test, order, item = map(self._expression, term.parts[1:])
        variable = ast.Subscript(self._frame, ast.Constant(at), ast.Store())
        cost = 1 + (self.cost - before) // 4
        return self.comprehension(variable, source, test, order if sorts else None, item, cost, term.span)

    def _table(self, term: Term) -> Formula:
        """Each row is a formula of its own, so that a table of constants takes no compiling."""
        key, cost, find = self.formula(term.parts[0]), self.cost, ops.row_finder(term.data)
        rows = [self.formula(row) for row in term.parts[1:]]
        self.cost = cost + 9
        return lambda frame: rows[find(key(frame))](frame)


class Function:
    """A term without chance, as a function of its parameters. It is compiled once it has been used a good deal."""

    def __init__(self, term: Term, arguments: int, variable: int = 0) -> None:
        """With the bit of a `variable`, the last argument is its value."""
        self._term, self._arguments, self._variable = term, arguments, variable
        self._uses = 0
        self._compiled: tuple[Formula, Frame, int] | None = None

    def _compile(self) -> tuple[Formula, Frame, int]:
        formulas = Formulas(self._arguments, runs_once=True)
        formulas.variables[self._variable] = -1 - self._arguments
        self._compiled = formulas.formula(self._term), formulas.blanks(), 2 + formulas.cost // 4
        return self._compiled

    def _rows(self, work: Work, arguments: Sequence[Any], size: int) -> Rows:
        # Long columns are about as quick as compiled code.
        self._uses += 1 if size > _SHORT_COLUMN else 2
        work.spend(10)
        return Rows(work, arguments, {self._variable: arguments[-1]} if self._variable else {}, size)

    def __call__(self, work: Work, arguments: Sequence[Any]) -> Any:
        if self._uses < _USES_BEFORE_COMPILING:
            try:
                return self._rows(work, arguments, 1).value(self._term)
            except (Fault, Unsuited):
                pass
        formula, blanks, cost = self._compiled or self._compile()
        work.spend(cost)
        return formula([*blanks, *arguments[::-1], work])

    def for_each(self, work: Work, calls: Sequence[Sequence[Any]]) -> list[Any]:
        if self._uses < _USES_BEFORE_COMPILING and calls:
            try:
                columns = list(map(Column, zip(*calls, strict=True)))
                return self._rows(work, columns, len(calls)).column(self._term)
            except (Fault, Unsuited):
                pass
        formula, blanks, cost = self._compiled or self._compile()
        work.spend(cost * len(calls))
        return [formula([*blanks, *arguments[::-1], work]) for arguments in calls]
