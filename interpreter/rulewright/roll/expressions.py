"""Compiles the expressions of one rule to Python's own.

A slot is a local variable. Where it is first needed in just one place, its formula is written there; where it
may be first needed in several, it gets an inner function.
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulewright.base.positions import Span
from rulewright.program import operations as ops
from rulewright.program.maneuvers import Effect, Maneuver
from rulewright.program.nodes import (
    Apply,
    Call,
    Choose,
    Const,
    Each,
    If,
    Node,
    Operation,
    Ref,
    Row,
    Switch,
    Throw,
    Var,
    walk,
)
from rulewright.program.rules import Program, Rule, Slot
from rulewright.roll import code
from rulewright.roll.trace import UNSET
from rulewright.values.dice import Pool

Part = Rule | Slot | Row | Maneuver | Effect

_ARITHMETIC: dict[Operation, type[ast.operator]] = {ops.add: ast.Add, ops.subtract: ast.Sub}
_SAFE_DIVISION: dict[Operation, type[ast.operator]] = {ops.floor_divide: ast.FloorDiv, ops.modulo: ast.Mod}
_UNARY: dict[Operation, type[ast.unaryop]] = {ops.negate: ast.USub, ops.invert: ast.Not}
_COMPARISONS: dict[Operation, type[ast.cmpop]] = {
    ops.equal: ast.Eq, ops.unequal: ast.NotEq, ops.less: ast.Lt,
    ops.at_most: ast.LtE, ops.more: ast.Gt, ops.at_least: ast.GtE,
}  # fmt: skip

_DEEPEST_INLINING = 24
_MOST_INLINE_DICE = 4


def sorted_items(pairs: list[tuple[Any, Any]]) -> tuple[Any, ...]:
    pairs.sort(key=lambda pair: pair[0])
    return tuple([item for _, item in pairs])


class Expressions:
    def __init__(self, rule: Rule, program: Program, link: Callable[[Rule], Any], traced: bool) -> None:
        """`link` gives the function of a rule that this one calls, or a `Const` if its value is settled."""
        self.rule = rule
        self.rules = program.rules
        self.limits = program.limits
        self.traced = traced
        self._link = link
        self.variables = {slot: f"s{index}" for index, slot in enumerate(rule.slots)}
        self.shared: set[str] = set()
        """The slots that need an inner function."""
        self.reset()

    def reset(self) -> None:
        self.spans: list[Span] = [self.rule.origin.span]
        """By line number from 1: a traceback through the code says where in the book a fault arose."""
        self.namespace: dict[str, Any] = {
            "__builtins__": {},
            "UNSET": UNSET,
            "SPANS": self.spans,
            "RULE": self.rule,
        }
        self.known = {given.slot for given in self.rule.inputs.values() if given.required}
        """The slots that have surely been worked out by this point of the code."""
        self.inlined: set[str] = set()
        self.called: dict[str, None] = {}
        self.no_inlining = 0
        self._locals: dict[str, str] = {}
        self._constants: dict[int, str] = {}
        self._temporaries = 0
        self._depth = 0

    def constant(self, value: Any) -> ast.expr:
        if value is None or type(value) in (int, bool):
            return ast.Constant(value)
        identifier = self._constants.setdefault(id(value), f"c{len(self._constants)}")
        self.namespace[identifier] = value
        return code.name(identifier)

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def local(self, name: str) -> str:
        """The variable that a `Var` reads."""
        return self._locals.setdefault(name, f"v{len(self._locals)}")

    def placed(self, expression: ast.expr, span: Span) -> ast.expr:
        self.spans.append(span)
        return code.at_line(expression, len(self.spans))

    @contextmanager
    def maybe(self) -> Iterator[None]:
        """Around code that may be skipped."""
        known = set(self.known)
        yield
        self.known = known

    @contextmanager
    def repeatedly(self) -> Iterator[None]:
        """Around code that may run any number of times while the slots keep their values."""
        self.no_inlining += 1
        with self.maybe():
            yield
        self.no_inlining -= 1

    def recorded(self, what: object, expression: ast.expr) -> ast.expr:
        return (
            code.on_run("end", code.on_run("begin", self.constant(what)), expression)
            if self.traced
            else expression
        )

    def cost(self, nodes: Iterable[Node]) -> int:
        """What is charged for working these out, leaving out what the rules that they call charge for themselves."""
        return sum(1 for _ in nodes)

    def reaching(self, part: Part) -> list[ast.expr]:
        """What to work out on coming to a part of the book: nothing, unless the code is being watched."""
        return []

    def __call__(self, node: Node) -> ast.expr:
        self._depth += 1
        expression = self._compile(node)
        self._depth -= 1
        return self.recorded(node, expression) if node.mark or isinstance(node, Throw) else expression

    def _compile(self, node: Node) -> ast.expr:
        match node:
            case Const():
                return self.constant(node.value)
            case Ref():
                return self.slot(node.slot)
            case Var():
                return self.variable(node)
            case Apply():
                return self._apply(node)
            case If():
                return self._if(node)
            case Call():
                return self.call(node)
            case Each():
                return self._each(node)
            case Throw():
                return self.placed(code.on_run("throw", self(node.pool)), node.span)
            case Choose():
                parts = [
                    self(node.options),
                    self(node.default),
                    self(node.chooser) if node.chooser else ast.Constant(None),
                ]
                return self.placed(code.on_run("choose", *parts, self.constant(node)), node.span)
        assert isinstance(node, Switch)
        return self._switch(node, node.rows, covered=False)

    def variable(self, node: Var) -> ast.expr:
        return code.name(self.local(node.name))

    # Slots

    def slot(self, key: str) -> ast.expr:
        variable, slot = self.variables[key], self.rule.slots[key]
        if key in self.known or slot.body is None:
            return code.name(variable)
        if key in self.inlined or self.no_inlining or self._depth > _DEEPEST_INLINING:
            self.shared.add(key)
        if key in self.shared:
            self.called[key] = None
            first = code.call(code.name(f"work_{variable}"))
        elif slot.lasting:
            self.inlined.add(key)
            with self.maybe():
                first = code.keep(variable, self.slot_body(key))
        else:
            self.inlined.add(key)
            first = code.keep(variable, self.slot_body(key))
        self.known.add(key)
        if key in self.shared or slot.lasting:
            return ast.IfExp(code.is_unset(variable), first, code.name(variable))
        return first

    def slot_body(self, key: str) -> ast.expr:
        slot = self.rule.slots[key]
        assert slot.body
        return code.last_of(*self.reaching(slot), self.recorded(slot, self(slot.body)))

    def inner_functions(self) -> list[ast.stmt]:
        """One for each shared slot that the code so far may need."""
        functions = []
        done: set[str] = set()
        while waiting := [key for key in self.called if key not in done]:
            for key in waiting:
                done.add(key)
                self.known, before = set(), set(self.inlined)
                value = code.keep(self.variables[key], self.slot_body(key))
                assigned = sorted(self.variables[slot] for slot in {key} | (self.inlined - before))
                functions.append(
                    code.define(
                        f"work_{self.variables[key]}", [], [ast.Nonlocal(assigned), ast.Return(value)]
                    )
                )
        return functions

    # Operations

    def _apply(self, node: Apply) -> ast.expr:
        operation, first = node.operation, node.arguments[0] if node.arguments else None
        if operation is ops.total and isinstance(first, Throw) and not self.traced:
            return self.total_of(first)
        parts = [self(argument) for argument in node.arguments]
        final = node.arguments[-1] if parts else None
        if operation in _ARITHMETIC:
            return ast.BinOp(parts[0], _ARITHMETIC[operation](), parts[1])
        if operation in _SAFE_DIVISION and isinstance(final, Const) and final.value:
            return ast.BinOp(parts[0], _SAFE_DIVISION[operation](), parts[1])
        if operation in _COMPARISONS:
            return code.compare(parts[0], _COMPARISONS[operation](), parts[1])
        if operation in _UNARY:
            return ast.UnaryOp(_UNARY[operation](), parts[0])
        if operation is ops.field:
            return code.item(*parts)
        if operation is ops.gather:
            return code.group(parts)
        if operation is ops.last:
            return code.last_of(*parts)
        meter = [code.name("run")] if operation in ops.METERED else []
        return self.placed(code.call(self.constant(operation), *meter, *parts), node.span)

    def total_of(self, throw: Throw) -> ast.expr:
        pool = throw.pool.value if isinstance(throw.pool, Const) else None
        if not isinstance(pool, Pool) or not self._is_simple(pool):
            return self.placed(code.on_run("total", self(throw.pool)), throw.span)
        total: ast.expr | None = None
        flat = pool.flat
        for die, count in pool.dice:
            sides = len(die.faces)
            for _ in range(count):
                face = code.on_run("bits", ast.Constant((sides - 1).bit_length()))
                if sides & (sides - 1):
                    drawn = self.temporary()
                    fits = code.compare(code.keep(drawn, face), ast.Lt(), ast.Constant(sides))
                    face = ast.IfExp(fits, code.name(drawn), code.on_run("draw", ast.Constant(sides)))
                if isinstance(die.faces, range):
                    flat += 1
                else:
                    face = code.item(self.constant(die.faces), face)
                total = ast.BinOp(total, ast.Add(), face) if total else face
        return ast.BinOp(total, ast.Add(), ast.Constant(flat)) if total else ast.Constant(flat)

    def _is_simple(self, pool: Pool) -> bool:
        plain = not any(die.explodes or die.symbols for die, _ in pool.dice)
        return plain and sum(abs(count) for _, count in pool.dice) <= min(_MOST_INLINE_DICE, self.limits.dice)

    def _if(self, node: If) -> ast.expr:
        test = self(node.test)
        if self.traced and node.mark and node.mark.kind == "branch":
            test = code.on_run("took", test)
        before = set(self.known)
        then = self(node.then)
        after_then, self.known = self.known, before
        otherwise = self(node.otherwise)
        self.known &= after_then
        return ast.IfExp(test, then, otherwise)

    def call(self, node: Call) -> ast.expr:
        callee = self.rules[node.rule]
        target = self._link(callee)
        if isinstance(target, Const):
            return self.constant(target.value)
        return self.placed(self.invoke(self.constant(target), callee, node.arguments), node.span)

    def invoke(self, function: ast.expr, callee: Rule, arguments: Sequence[tuple[str, Node]]) -> ast.expr:
        order, slots = list(callee.inputs), list(callee.slots)
        positional: list[ast.expr] = [code.name("run")]
        named: list[ast.keyword] = []
        for position, (name, argument) in enumerate(arguments):
            if order[position] == name and not named:
                positional.append(self(argument))
            else:
                named.append(ast.keyword(f"s{slots.index(callee.inputs[name].slot)}", self(argument)))
        return ast.Call(function, positional, named)

    def _each(self, node: Each) -> ast.expr:
        # Python allows no assignment in what a comprehension runs over, so the list is worked out first.
        source = self.temporary()
        size = ast.BinOp(
            code.call(self.constant(len), code.keep(source, self(node.source))),
            ast.Mult(),
            ast.Constant(self.cost(part for root in node.parts()[1:] for part in walk(root))),
        )
        with self.repeatedly():
            tests = [self(node.test)] if node.test else []
            item = code.group([self(node.order), self(node.item)]) if node.order else self(node.item)
        loop = ast.comprehension(
            ast.Name(self.local(node.variable), ast.Store()), code.name(source), tests, 0
        )
        items = code.call(self.constant(sorted_items if node.order else tuple), ast.ListComp(item, [loop]))
        return ast.BoolOp(ast.Or(), [self.placed(code.on_run("spend", size), node.span), items])

    def _switch(self, node: Switch, rows: Sequence[Row], covered: bool) -> ast.expr:
        """Halves the rows. `covered` says that the key is known not to lie below the first."""
        key = self(node.key)
        if len(rows) > 1:
            half = len(rows) // 2
            below = code.compare(
                key, ast.LtE() if rows[half].keys.low_open else ast.Lt(), self.constant(rows[half].keys.low)
            )
            return ast.IfExp(
                below, self._switch(node, rows[:half], covered), self._switch(node, rows[half:], True)
            )
        (low, high, low_open, high_open), value = rows[0].keys, rows[0].value
        with self.maybe():
            found = code.last_of(*self.reaching(rows[0]), self(value))
        if self.traced:
            found = code.last_of(code.on_run("found", self.constant(rows[0])), found)
        if high is not None:
            found = ast.IfExp(
                code.compare(key, ast.Lt() if high_open else ast.LtE(), self.constant(high)),
                found,
                self(node.missing),
            )
        if low is not None and not covered:
            found = ast.IfExp(
                code.compare(key, ast.Gt() if low_open else ast.GtE(), self.constant(low)),
                found,
                self(node.missing),
            )
        return found


def cost_of(*roots: Node) -> int:
    """The operations that these nodes may take, leaving out the slots and rules that they name."""
    return sum(1 for root in roots for _ in walk(root))
