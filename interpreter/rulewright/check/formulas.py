"""Checks one formula and lowers it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.base.errors import Fault, Poisoned
from rulewright.base.positions import Span
from rulewright.check import calls, dice, fields, lookups, names, operators
from rulewright.check.conversions import (
    alike,
    apply,
    balanced,
    convert,
    known,
    mismatch,
    number,
    ordered,
    poison,
    weighed,
)
from rulewright.check.misreadings import warn_of_misreadings
from rulewright.check.scope import Scope
from rulewright.formula import syntax
from rulewright.formula.syntax import Expr
from rulewright.program import operations as ops
from rulewright.program.nodes import Const, Each, If, Node, walk
from rulewright.source.nodes import Node as Written
from rulewright.source.nodes import Scalar
from rulewright.source.nodes import Sequence as ListNode
from rulewright.source.quoting import check_prose
from rulewright.values.types import BOOLEAN, INTEGER, NOTHING, NUMBER, POOL, TEXT, UNKNOWN, Type, list_of


class FormulaScope(Scope):
    _has_dice = False
    _with_dice: tuple[tuple[Scalar, Expr], ...] = ()

    def formula(self, want: Type | None = None, *, declared: bool = True) -> Node:
        self.want, self.declared = want, declared
        try:
            node = self._written(self.value.node, want, declared)
            return self._doubted(convert(node, want) if want else node)
        except (Fault, Poisoned) as fault:
            self.checker.report(fault, self.value.span)
            return poison(self.value.span)

    def loosely(self, want: Type | None) -> Node:
        node = self.checker.attempt(self.value.span, self._written, self.value.node, want, False)
        # Whoever wants a pool will pick the dice up.
        if node and want == POOL and node.type == INTEGER and self._with_dice:
            with suppress(Fault):
                self._doubted(convert(node, POOL))
        return self._doubted(node) if node else poison(self.value.span)

    def _doubted(self, node: Node) -> Node:
        trees, self._with_dice = self._with_dice, ()
        # After a fault, the node no longer shows which dice are thrown.
        if trees and not any(part.type == UNKNOWN for part in walk(node)):
            for self.scalar, tree in trees:
                warn_of_misreadings(self, tree, node)
        return node

    def _written(self, written: Written, want: Type | None, declared: bool) -> Node:
        prose = declared and want in (TEXT, list_of(TEXT))
        if isinstance(written, ListNode):
            if written.spelling is None or (prose and want != TEXT):
                items = [self._written(item, want and want.of, declared) for item in written.items]
                spliced = [isinstance(item, Scalar) and item.text == "previous" for item in written.items]
                return self._list(written.span, items, spliced)
            written = written.spelling
        if not isinstance(written, Scalar):
            message = "YAML reads this as a mapping, not a formula"
            raise Fault("needs-quotes", message, "put it in quotes", written.span)
        if declared and want == TEXT and not (written.text == "previous" and self.value.previous):
            check_prose(written, self.checker.findings)
            return Const(TEXT, written.span, written.prose)
        self.scalar = written
        is_counted = want is None and written.text.lstrip()[:1].isdigit()
        if (
            written.span.source.typed
            and (want == POOL or is_counted)
            and (pool := dice.typed_pool(self, written.text))
        ):
            return Const(POOL, written.span, pool)
        self._has_dice = False
        try:
            tree = self.parsed(written)
        except Fault as fault:
            if written.span.source.typed and want == POOL:
                raise dice.explain_unread_pool(self, written.text, fault) from None
            raise
        node = self.lower(tree, want)
        if self._has_dice:
            self._with_dice += ((self.scalar, tree),)
        return node

    def lower(self, expr: Expr, want: Type | None = None) -> Node:
        self.checker.nesting += 1
        try:
            node = self._lower(expr, want)
            if want == POOL:
                node = dice.as_die(self.checker, node)
        except (Fault, Poisoned) as fault:
            self.checker.report(fault, self.span(expr))
            node = poison(self.span(expr))
        self.checker.nesting -= 1
        return node

    def together(self, exprs: Sequence[Expr], want: Type | None = None) -> list[Node]:
        nodes: dict[int, Node] = {}
        for index in sorted(range(len(exprs)), key=lambda index: names.is_ambiguous(self, exprs[index])):
            node = nodes[index] = self.lower(exprs[index], want)
            if "ladder" in (node.type.kind, node.type.item.kind):
                want = node.type
        return [nodes[index] for index in range(len(exprs))]

    def _lower(self, expr: Expr, want: Type | None) -> Node:
        span = self.span(expr)
        match expr:
            case syntax.Literal(value=value):
                type = {bool: BOOLEAN, int: INTEGER, str: TEXT}.get(value.__class__, NUMBER)
                return Const(type, span, value)
            case syntax.Group():
                return self.lower(expr.inner, want)
            case syntax.Name():
                return names.bare_name(self, expr, want)
            case syntax.Field():
                return fields.field(self, expr)
            case syntax.Has():
                return fields.has(self, expr)
            case syntax.Call():
                return calls.call(self, expr, want)
            case syntax.Lookup():
                return lookups.lookup(self, expr, None, expr)
            case syntax.PlainDice():
                if size := dice.die_size(self, expr, want):
                    return size
                self._has_dice = True
                return dice.plain_dice(self, expr)
            case syntax.NamedDice():
                self._has_dice = True
                return dice.named_dice(self, expr)
            case syntax.Unary():
                if expr.operator != "not":
                    return self._signed(expr.operator, self.lower(expr.operand), span)
                opposite = apply(BOOLEAN, span, ops.invert, convert(self._test(expr.operand), BOOLEAN))
                return self._marked(opposite, "logic", expr, "not")
            case syntax.Binary():
                node = operators.binary(expr.operator, *self.together([expr.left, expr.right]))
                return self._marked(node, "test", expr, (expr.operator, expr.left.end, expr.right.start))
            case syntax.Sum():
                return self._sum(expr.operators, self.together(expr.terms, want))
            case syntax.Logic():
                operands = [self._test(operand) for operand in expr.operands]
                combine = operators.both if expr.operator == "and" else operators.either
                node = balanced([convert(operand, BOOLEAN) for operand in operands], combine)
                return self._marked(node, "logic", expr, expr.operator)
            case syntax.Conditional():
                return self._conditional(expr, want)
            case syntax.Items():
                at_top = expr.start == 0 and expr.end == len(self.scalar.text.rstrip())
                words = [item.name if isinstance(item, syntax.Name) else "" for item in expr.items]
                spliced = [at_top and word == "previous" for word in words]
                return self._list(span, self.together(expr.items, want), spliced)
        assert isinstance(expr, syntax.Each)
        return self._each(expr, want)

    def _test(self, expr: Expr) -> Node:
        return self._marked(self.lower(expr), "test", syntax.ungrouped(expr))

    def _marked(self, node: Node, kind: str, expr: Expr, detail: Any = None) -> Node:
        """So that an explanation can say which tests held."""
        is_open = node.type == BOOLEAN and node.mark is None and not isinstance(node, Const)
        return replace(node, mark=self.mark(kind, expr, detail)) if is_open else node

    def _signed(self, operator: str, operand: Node, span: Span) -> Node:
        if operator == "-":
            return operators.negated(operand, span)
        return operand if operand.type == POOL else number(operand)

    def _sum(self, signs: Sequence[str], terms: list[Node]) -> Node:
        terms = [dice.as_die(self.checker, term) for term in terms]
        if len(terms) > 24 and not (terms[0].type.kind == "list" and "-" in signs):
            signed = [
                term if sign == "+" else operators.negated(term, term.span)
                for sign, term in zip(signs, terms, strict=True)
            ]
            return balanced(signed, operators.plus)
        total = terms[0]
        for sign, term in zip(signs[1:], terms[1:], strict=True):
            total = operators.plus(total, term, sign)
        return total

    def _conditional(self, expr: syntax.Conditional, want: Type | None) -> Node:
        test = self._test(expr.test)
        branches = self.together([expr.then, expr.otherwise], want)
        test = self.checker.attempt(test.span, convert, test, BOOLEAN) or poison(test.span)
        then, otherwise = alike(branches, "the two branches of an 'if'")
        known(test)
        stretches = tuple((part.start, part.end) for part in (expr.test, expr.then, expr.otherwise))
        mark = self.mark("branch", expr, stretches)
        return If(then.type, self.span(expr), test, then, otherwise, mark=mark)

    def _list(self, span: Span, items: list[Node], spliced: list[bool]) -> Node:
        known(*items)
        spliced = [flag and item.type.kind == "list" for flag, item in zip(spliced, items, strict=True)]
        if any(spliced):
            pieces = [
                item if flag else self._list(item.span, [item], [False])
                for flag, item in zip(spliced, items, strict=True)
            ]
            return balanced(pieces, operators.plus)
        items = alike(items, "the items of a list")
        return apply(list_of(items[0].type if items else NOTHING), span, ops.gather, *items)

    def _each(self, expr: syntax.Each, want: Type | None) -> Node:
        source = self.lower(expr.source)
        if source.type.kind != "list" and source.type != UNKNOWN:
            raise mismatch(
                source, "a list", "range(1, n) counts from 1 to n, and faces(...) lists the dice of a throw"
            )
        outer = self.variables
        variable = self.bind(expr.variable, source.type.item)
        test, order, item = (
            self.lower(part, want) if part else None for part in (expr.test, expr.order, expr.item)
        )
        self.variables = outer
        assert item
        known(source, item)
        test, order = convert(test, BOOLEAN) if test else None, weighed(ordered(order)) if order else None
        mark = self.mark("list", expr)
        return Each(list_of(item.type), self.span(expr), variable, source, test, order, item, mark=mark)
