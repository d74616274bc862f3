"""Walks the syntax tree of one formula."""

from dataclasses import dataclass, replace
from typing import Any

from naive.values import (
    FLAT,
    FUNCTIONS,
    OPERATORS,
    Pool,
    Rolled,
    minus,
    number,
    plus,
    pool,
    times,
)
from rulewright.formula import syntax


@dataclass
class Place:
    """A formula, and all that its names can mean."""

    call: Any
    written: Any
    wanted: str
    """The type that is declared for it, if any."""
    variables: dict
    """For each, a function that gives its value, and whether that is a pool."""

    def value(self):
        return self.as_type(self.written.tree, self.wanted)

    def as_type(self, expr, type):
        if type == "pool":
            return pool(self.picked_up(expr))
        return number(self.of(expr)) if type in ("integer", "number") else self.of(expr)

    def of(self, expr):
        return pool(self.picked_up(expr)) if self.is_pool(expr) else self._plain(expr, self.of)

    def picked_up(self, expr):
        """Where a pool is expected."""
        if isinstance(expr, syntax.PlainDice):
            return self._dice(expr)
        return self._plain(expr, self.picked_up)

    def _plain(self, expr, part):
        """`part` works out the parts through which a pool is still expected."""
        match expr:
            case syntax.Literal():
                return expr.value
            case syntax.Group():
                return part(expr.inner)
            case syntax.Name():
                return self._name(expr.name)
            case syntax.PlainDice():
                return number(self._roll(expr))
            case syntax.NamedDice():
                return Pool({expr.die.name: number(self.of(expr.count))})
            case syntax.Unary(operator="not"):
                return not self.of(expr.operand)
            case syntax.Unary():
                return times(part(expr.operand), -1 if expr.operator == "-" else 1)
            case syntax.Binary():
                return OPERATORS[expr.operator](number(self.of(expr.left)), number(self.of(expr.right)))
            case syntax.Sum():
                total = part(expr.terms[0])
                for sign, term in zip(expr.operators[1:], expr.terms[1:], strict=True):
                    total = (plus if sign == "+" else minus)(total, part(term))
                return total
            case syntax.Logic():
                return (all if expr.operator == "and" else any)(self.of(one) for one in expr.operands)
            case syntax.Conditional():
                return part(expr.then if self.of(expr.test) else expr.otherwise)
            case syntax.Items():
                return [number(self.of(item)) for item in expr.items]
            case syntax.Each():
                return self._each(expr)
            case syntax.Lookup():
                return self.call.book.look_up(self.call.hand, expr.table.name, number(self.of(expr.key)))
            case syntax.Field():
                return self._field(expr.of, expr.field.name)
        return self._call(expr.callee.name, expr.arguments)

    def _name(self, name):
        if name in self.variables:
            return self.variables[name][0]()
        if name == "previous":
            old = self.written.previous
            if not self.variables.keys() & {"value"}:
                return self.call.once(old, replace(self, written=old).value)
            return self.call.once((old, self.variables["value"]), replace(self, written=old).value)
        return self.call.read(name) if self.call.has(name) else self.call.book.named(self.call.hand, name)

    def _old_step(self, name):
        return self.call.steps[name].before(self.written.book)

    def _field(self, owner, name):
        book = self.call.book
        match owner:
            case syntax.Name(name="previous") if name in self.call.steps:
                return self.call.step(self._old_step(name))
            case syntax.Name() if owner.name in book["ladders"]:
                return book.word(name)
            case syntax.Lookup():
                return book.look_up(self.call.hand, owner.table.name, number(self.of(owner.key)), name)
        value = self.of(owner)
        if isinstance(value, Rolled):
            return value.symbols.get(name, 0)
        if isinstance(value, Pool):
            return value[FLAT if name == "flat" else book.dice.plain(name)]
        return value[name]

    def _each(self, expr):
        found = []
        for item in self.of(expr.source):
            inner = replace(self, variables={**self.variables, expr.variable.name: (lambda x=item: x, False)})
            if expr.test is None or inner.of(expr.test):
                found.append((number(inner.of(expr.order)) if expr.order else 0, number(inner.of(expr.item))))
        return [item for _, item in sorted(found, key=lambda pair: pair[0])]

    def _dice(self, expr):
        count = number(self.of(expr.count))
        kind = f"d{number(self.of(expr.sides))}{'!' * expr.exploding}" if expr.sides else "dF"
        return Pool({self.call.book.dice.plain(kind): count})

    def _roll(self, expr):
        """Throws plain dice, or a pool."""
        expr = syntax.ungrouped(expr)
        rolled = self.call.book.dice.throw(pool(self.picked_up(expr)), self.call.hand)
        if isinstance(expr, syntax.PlainDice) and expr.keep:
            (verb, end), count = expr.keep
            faces = sorted(rolled.faces, reverse=end == "h")
            rolled.faces = faces[:count] if verb == "k" else faces[count:]
        return rolled

    def _call(self, name, arguments):
        book, values = self.call.book, [argument.value for argument in arguments]
        if inputs := book.inputs_of(name):
            names = [one.name.name if one.name else list(inputs)[at] for at, one in enumerate(arguments)]
            given = {
                name: self.as_type(value, inputs[name]) for name, value in zip(names, values, strict=True)
            }
            return book.call(self.call.hand, name, given)
        if inputs is not None:
            return book.call(self.call.hand, name, {})
        if name == "pool":
            return pool(self.picked_up(values[0]))
        if name == "roll":
            return self._roll(values[0])
        if name == "faces":
            thrown = isinstance(syntax.ungrouped(values[0]), syntax.PlainDice)
            return sorted((self._roll if thrown else self.of)(values[0]).faces)
        return FUNCTIONS[name](*(number(self.of(value)) for value in values))

    def is_pool(self, expr=None):
        """Known without working anything out, since it decides whether the dice beside it are thrown."""
        if expr is None:
            return self.wanted == "pool" or self.is_pool(self.written.tree)
        known, key = self.call.book.pools, (expr, self.call.name, self.variables.get("value", [0, 0])[1])
        if key not in known:
            known[key] = self._is_pool(expr)
        return known[key]

    def _is_pool(self, expr):
        call, book = self.call, self.call.book
        match expr:
            case syntax.NamedDice() | syntax.Call(callee=syntax.Name(name="pool")):
                return True
            case syntax.Group() | syntax.Sum() | syntax.Unary() | syntax.Binary(operator="*"):
                return any(map(self.is_pool, syntax.children(expr)))
            case syntax.Conditional():
                return self.is_pool(expr.then) or self.is_pool(expr.otherwise)
            case syntax.Call(callee=syntax.Name(name="min" | "max")):
                return any(self.is_pool(argument.value) for argument in expr.arguments)
            case syntax.Name() if expr.name in self.variables:
                return self.variables[expr.name][1]
            case syntax.Name(name="previous"):
                return replace(self, written=self.written.previous).is_pool()
            case syntax.Name():
                return call.is_pool(expr.name) if call.has(expr.name) else book.gives_pool(expr.name)
            case syntax.Field(of=syntax.Name(name="previous")) if expr.field.name in call.steps:
                return call.place(self._old_step(expr.field.name)).is_pool()
            case syntax.Field():
                return book.is_pool_field(expr.field.name)
            case syntax.Call():
                return book.gives_pool(expr.callee.name)
            case syntax.Lookup():
                return book.gives_pool(expr.table.name)
        return False
