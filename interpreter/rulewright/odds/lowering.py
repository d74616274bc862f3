"""Turns the nodes of one rule into terms, working out what is constant and leaving out what nobody reads."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import count, pairwise
from typing import Protocol

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, Meter
from rulewright.odds.idioms import (
    added_to_either,
    as_one_throw,
    as_rows,
    as_sorted,
    from_one_end,
    without_list,
)
from rulewright.odds.patterns import seen_through
from rulewright.odds.terms import Bits, Term, applied, const, slot, surely_within
from rulewright.program import operations as ops
from rulewright.program.fields import Fields, field_read, fields_read
from rulewright.program.nodes import Apply, Call, Choose, Const, Each, If, Node, Ref, Switch, Throw, Var
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.values.types import INTEGER

_NAMES = ("const", "param", "slot")
_SHORT, _VERY_SHORT = 60, 8
_OF_ALL_ITEMS = (ops.sum_of, ops.all_of, ops.any_of)
_ORDERLESS = (ops.highest, ops.lowest, ops.rising, ops.largest_of, ops.smallest_of)
_FOLDING = Limits(digits=30, items=100, steps=1_000)


class Linker(Protocol):
    program: Program

    def call(self, node: Call, arguments: tuple[Term, ...], fields: Fields) -> Term: ...


@lru_cache(maxsize=64)
def _read_from_slots(rule: Rule, fields: Fields) -> dict[str | Call, Fields]:
    return fields_read(rule, [(root, fields if root is rule.result else None) for root in rule.roots()])


class Lowering:
    def __init__(
        self,
        linker: Linker,
        rule: Rule,
        given: Mapping[str, Term],
        fields: Fields,
        lasting: Collection[str] = (),
        *,
        bits: Bits | None = None,
        writes_out: bool = False,
    ) -> None:
        """`given` has the slots whose values are known, and `lasting` those that a loop may yet work out.

        If it `writes_out`, it does so with every short rule that is given two or more values that vary.
        """
        self._writes_out = writes_out
        self._linker = linker
        self._rule = rule
        self._slots = dict(given)
        self._lasting = lasting
        self._variables: dict[str, Term] = {}
        has_records = any(held.body and held.type.is_record for held in rule.slots.values())
        self._read = _read_from_slots(rule, fields) if has_records else {}
        self.bits = bits or count()

    def __call__(self, node: Node, fields: Fields = None) -> Term:
        is_whole = node.type == INTEGER
        if isinstance(node, Const):
            return Term("const", node.value, (), node.span, is_whole)
        if isinstance(node, Ref):
            return self.slot(node.slot)
        if isinstance(node, Apply):
            return self._apply(node, fields)
        if isinstance(node, If):
            if isinstance(node.otherwise, If) and (table := self._as_table(node, fields)):
                return table
            test = self(node.test)
            if test.kind == "const":
                return self(node.then if test.data else node.otherwise, fields)
            parts = test, self(node.then, fields), self(node.otherwise, fields)
            return (is_whole and test.chance and added_to_either(*parts, node.span)) or Term(
                "if", None, parts, node.span, is_whole
            )
        if isinstance(node, Call):
            return self._call(node, fields)
        if isinstance(node, Throw):
            return Term("throw", None, (self(node.pool),), node.span)
        if isinstance(node, Var):
            return self._variables[node.name]
        if isinstance(node, Each):
            return self._each(node)
        if isinstance(node, Choose):
            others = [self(part) for part in (node.options, node.chooser) if part]
            return last(others, self(node.default))
        assert isinstance(node, Switch)
        missing = const(None, node.span) if self._has_every_row(node) else self(node.missing)
        rows = self(node.key), *[self(row.value) for row in node.rows], missing
        return Term("switch", [row.keys for row in node.rows], rows, node.span, is_whole)

    def slot(self, key: str) -> Term:
        if key not in self._slots:
            node = self._rule.slots[key].body
            assert node
            body = self(node, self._read.get(key))
            if key in self._lasting:
                body = Term("lasting", 1 << next(self.bits), (body,), body.span, body.is_whole)
            elif body.kind not in _NAMES:
                body = slot(self.bits, body)
            self._slots[key] = body
        return self._slots[key]

    def checks(self, given: Collection[str]) -> list[Term]:
        inputs = self._rule.inputs
        return [self(check) for name in inputs if name in given and (check := inputs[name].check)]

    def _as_table(self, node: If, fields: Fields) -> Term | None:
        """Only where dice decide. Tests of a rule's inputs are better taken one by one."""
        found = as_rows(node)
        if not found or not (key := self(found[0])).chance or (key.varies and self._rule.repeat):
            return None
        rows = [self(row, fields) for _, row in found[1]]
        parts = key, *rows, const(None, node.span)
        return Term("switch", [keys for keys, _ in found[1]], parts, node.span, node.type == INTEGER)

    def _call(self, node: Call, fields: Fields) -> Term:
        """A helper that is given dice is written out, so that what it reads from them can be seen."""
        arguments = tuple([self(argument) for _, argument in node.arguments])
        call = self._linker.call(node, arguments, fields)
        if self._writes_out and sum([part.varies for part in arguments]) > 1:
            most = _SHORT
        elif any(part.chance for part in arguments):
            # One that throws dice of its own is solved once for each set of arguments, which is worth more if it is long.
            most = _SHORT if call.kind == "call" else _VERY_SHORT
        elif call.kind == "draw" and fields and len(fields) > 1 and call.data.safe and call.data.is_a_sum:
            # Its caller may add its fields up, and need far fewer outcomes than they have together.
            most = _SHORT
        else:
            return call
        rule = self._linker.program.rules[node.rule]
        # A slot is worked out once a call, so none can be made for each member of a list.
        if (
            not (rule.kind == "rule" and call.kind != "const" and call.data.safe and call.data.length <= most)
            or self._variables
        ):
            return call
        given = {
            rule.inputs[name].slot: part if part.kind in _NAMES else slot(self.bits, part)
            for (name, _), part in zip(node.arguments, arguments, strict=True)
        }
        inner = Lowering(self._linker, rule, given, fields, bits=self.bits, writes_out=self._writes_out)
        body, risky = inner(rule.result, fields), {part for part in given.values() if not part.safe}
        # An argument that can fail must do so whether or not the rule has a use for it.
        return body if not risky or risky.issubset(surely_within(body)) else call

    def _apply(self, node: Apply, fields: Fields) -> Term:
        operation = node.operation
        read = field_read(node) if operation is ops.field else None
        parts, are_constants = [], True
        for argument in node.arguments:
            parts.append(part := self(argument, read))
            are_constants = are_constants and part.kind == "const"
        if operation is ops.rising and seen_through(parts[0]).applies(ops.faces):
            return parts[0]
        if operation is ops.first_few and (few := from_one_end(parts[0], parts[1])):
            return few
        if operation in _OF_ALL_ITEMS and (plain := without_list(operation, parts[0], node.span)):
            return plain
        if operation in _ORDERLESS and parts[0].chance and parts[0].loops:
            parts[0] = self._in_any_order(node.arguments[0], parts[0])
        if operation is ops.last:
            return last(parts[:-1], parts[-1])
        if self._writes_out and not self._variables:
            # Each field of a record is read on its own, and shares with the others only what it must.
            if operation is ops.gather:
                parts = [slot(self.bits, part) if part.fresh else part for part in parts]
            elif (
                read
                and parts[0].safe
                and (record := seen_through(parts[0])).applies(ops.gather)
                and not record.fresh
            ):
                position: int = parts[1].data
                return record.parts[position]
        if operation is ops.gather and fields is not None:
            blank = const(None, node.span)
            parts = [part if at in fields else last([part], blank) for at, part in enumerate(parts)]
        if are_constants or (operation is ops.gather and all(part.kind == "const" for part in parts)):
            try:
                meter = [Meter(_FOLDING)] if operation in ops.METERED else []
                return const(operation(*meter, *[part.data for part in parts]), node.span)
            except Fault:
                pass  # It is an error only for a roll that gets here.
        return Term("apply", operation, tuple(parts), node.span, node.type == INTEGER)

    def _in_any_order(self, node: Node, items: Term) -> Term:
        """A step that has no other reader may as well be sorted."""
        if items.kind != "slot":
            return as_one_throw(items) or items
        if isinstance(node, Ref) and not self._variables and (faces := as_one_throw(items.parts[0])):
            held, nodes = self._rule.slots[node.slot], self._rule.reach(*self._rule.roots())
            if isinstance(held.body, Each) and held.role == "step":
                readers = [other for other in nodes if isinstance(other, Ref) and other.slot == node.slot]
                return faces if len(readers) == 1 else items
        return items

    def _each(self, node: Each) -> Term:
        source, outer, bit = self(node.source), self._variables, 1 << next(self.bits)
        variable = Term("var", bit, (), node.span, node.source.type.item == INTEGER)
        self._variables = {**outer, node.variable: variable}
        test, order = (self(part) if part else const(True, node.span) for part in (node.test, node.order))
        parts = source, test, order, self(node.item)
        self._variables = outer
        if node.test is None and parts[3] is variable and variable.is_whole:
            bits = None if outer else self.bits
            if in_order := as_sorted(source, variable, order, bits, node.span):
                return in_order
        return Term("each", (bit, node.order is not None), parts, node.span)

    def _has_every_row(self, node: Switch) -> bool:
        keys, type = [row.keys for row in node.rows], node.key.type
        if not keys or type.kind == "number":
            return False
        first, final = keys[0].low, keys[-1].high
        if type.kind == "ladder":
            ends = not first and final in (None, len(self._linker.program.ladders[type.name]) - 1)
        else:
            ends = first is None and final is None
        return ends and all(
            below.high is not None and below.high + 1 == above.low for below, above in pairwise(keys)
        )


def last(others: list[Term], value: Term) -> Term:
    """The value, after those of the others that could fail."""
    blank = const(None, value.span)
    risky = [
        applied(ops.last, other.span, other, blank) if other.chance else other
        for other in others
        if not other.safe
    ]
    if len(risky) == 1 and risky[0].chance and value.kind == "const":
        return applied(ops.last, value.span, risky[0].parts[0], value)
    return applied(ops.last, value.span, *risky, value, is_whole=value.is_whole) if risky else value
