"""Compiles formulas for play: small rules are written out where they are called, and costly ones remembered."""

import ast
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from random import Random
from typing import Any

from rulewright.base.limits import Limits
from rulewright.check.records import FIGHTER
from rulewright.play.quick import short_cuts
from rulewright.play.quick.short_cuts import Memo
from rulewright.play.quick.survey import Survey
from rulewright.play.requirements import bare
from rulewright.play.things import Thing
from rulewright.program import operations as ops
from rulewright.program.maneuvers import ACTOR
from rulewright.program.nodes import Apply, Call, Const, Node, Ref
from rulewright.program.rules import Input, Rule, Slot, rule_id
from rulewright.program.whole import Program
from rulewright.roll import code
from rulewright.roll.compiler import Compiler
from rulewright.roll.expressions import Expressions
from rulewright.roll.functions import is_small
from rulewright.roll.runs import Run
from rulewright.values.types import INTEGER

_KEYED_BY_VALUE = ("integer", "boolean", "text", "ladder")
_SIZED: dict[Any, type[ast.operator]] = {ops.multiply: ast.Mult, ops.add_numbers: ast.Add}


def _counted_against_zero(node: Apply) -> Node | None:
    """The list, where this compares its count with 0, as `has` does."""
    count, other = map(bare, node.arguments)
    is_count = isinstance(count, Apply) and count.operation is ops.length
    return count.parts()[0] if is_count and isinstance(other, Const) and other.value == 0 else None


class QuickRun(Run):
    __slots__ = ("memos",)

    def __init__(self, limits: Limits, rng: Random, memos: int) -> None:
        super().__init__(limits, rng)
        self.memos: list[Memo] = [{} for _ in range(memos)]


class QuickCompiler(Compiler):
    """Its code needs a run with `memos`, and whoever changes a field must clear those of its `survey.readers`."""

    def __init__(self, program: Program, *, remembers: bool = True) -> None:
        super().__init__(program)
        self.survey = Survey(program, remembers=remembers)
        self.expressions = partial(QuickExpressions, self.survey)

    @cached_property
    def out(self) -> Rule:
        """Gives `fighter.out` as a formula would read it, so that an offer can write it out."""
        field = self.program.records[FIGHTER]["out"]
        origin = self.program.rules[rule_id("sheet", FIGHTER.name)].origin
        span, fighter = origin.span, Ref(FIGHTER, origin.span, "fighter")
        if derived := self.survey.out:
            read: Node = Call(field.type, span, derived.id, ((next(iter(derived.inputs)), fighter),))
        else:
            read = Apply(field.type, span, ops.field, (fighter, Const(INTEGER, span, field.position)))
        inputs = {"fighter": Input("fighter", FIGHTER, True)}
        slots = {"fighter": Slot(FIGHTER, "input", "fighter", None, origin)}
        return Rule("query", "out", origin, inputs, slots, read, depth=derived.depth + 1 if derived else 1)

    def quiet_run(self) -> Run:
        return QuickRun(self.program.limits, super().quiet_run().rng, len(self.survey.memos))


class QuickExpressions(Expressions):
    def __init__(
        self, survey: Survey, rule: Rule, program: Program, link: Callable[[Rule], Any], traced: bool
    ) -> None:
        super().__init__(rule, program, link, traced)
        self._survey = survey
        self._program = program
        self._within: tuple[Rule, Mapping[str, ast.expr]] | None = None
        """The rule that is being written out, and its arguments by slot."""

    def cost(self, nodes: Iterable[Node]) -> int:
        return sum(1 + (self._inlined_size(node) or 0 if isinstance(node, Call) else 0) for node in nodes)

    def _inlined_size(self, node: Call) -> int | None:
        given = [name for name, _ in node.arguments]
        return self._survey.inlined_size(self._program, self.rules[node.rule], given)

    def _compile(self, node: Node) -> ast.expr:
        rule = self._within[0] if self._within else self.rule
        if node not in self._survey.memos or rule in self._survey.performed:
            return super()._compile(node)
        actor = rule.inputs[ACTOR].slot
        with self.maybe():
            worked = super()._compile(node)
        return self._recalled(node, self.slot(actor), [worked])

    def _recalled(self, what: Rule | Node, key: ast.expr, kept: list[ast.expr]) -> ast.expr:
        """The first of `kept`, which is worked out only if nothing is remembered under the key."""
        memo = code.item(code.of_run("memos"), self._survey.memos[what])
        first_key, later_key = self.held(key)
        first, found = self.held(code.call(code.attribute(memo, "get"), first_key))
        remember = code.call(self.constant(short_cuts.remember), memo, later_key, code.group(kept))
        return ast.IfExp(first, code.item(found, 0), remember)

    # Calls

    def call(self, node: Call) -> ast.expr:
        callee = self.rules[node.rule]
        target = self._link(callee)
        if isinstance(target, Const):
            return self.constant(target.value)
        if callee is self._survey.out:
            return self._is_out(node, target)
        if self._inlined_size(node) is not None:
            return self.written_out(callee, {name: self(argument) for name, argument in node.arguments})
        if callee in self._survey.memos:
            return self._once(node, partial(self._remembered, node, callee, target))
        return super().call(node)

    def _is_out(self, node: Call, function: Any) -> ast.expr:
        first, fighter = self.held(self(node.arguments[0][1]))
        read, known = self.held(code.attribute(fighter, "out"))
        tests = [self.is_a(Thing, first), code.compare(read, ast.IsNot(), ast.Constant(None))]
        return ast.IfExp(ast.BoolOp(ast.And(), tests), known, self._metered(node, function, fighter))

    def _once(self, node: Call, write: Callable[[], ast.expr]) -> ast.expr:
        """Nothing changes while a rule is worked out, so a call that it has surely made need not be made again."""
        slots = [(name, argument.slot) for name, argument in node.arguments if isinstance(argument, Ref)]
        is_one_pass = self.rule.kind in ("rule", "derived") and not (self.rule.repeat or self.rule.choice)
        if self._within or not is_one_pass or len(slots) < len(node.arguments):
            return write()
        call = repr((node.rule, slots))
        if call in self.known:
            return code.name(self.local(call))
        made = code.keep(self.local(call), write())
        self.known.add(call)
        return made

    def written_out(self, callee: Rule, arguments: Mapping[str, ast.expr]) -> ast.expr:
        held = {name: self.held(value) for name, value in arguments.items()}
        outer = self._within
        self._within = callee, {callee.inputs[name].slot: later for name, (_, later) in held.items()}
        body = self(callee.result)
        self._within = outer
        # No value is UNSET, so these tests only serve to work the arguments out first.
        firsts = [
            code.compare(first, ast.Is(), code.name("UNSET"))
            for first, later in held.values()
            if first is not later
        ]
        return ast.BoolOp(ast.Or(), [*firsts, body]) if firsts else body

    def slot(self, key: str) -> ast.expr:
        if self._within is None:
            return super().slot(key)
        callee, arguments = self._within
        if key in arguments:
            return arguments[key]
        body = callee.slots[key].body
        assert body
        return self(body)

    def _remembered(self, node: Call, callee: Rule, function: Any) -> ast.expr:
        held = {name: self.held(self(argument)) for name, argument in node.arguments}

        def keyed(name: str) -> ast.expr:
            is_plain = callee.inputs[name].type.kind in _KEYED_BY_VALUE
            return held[name][0] if is_plain else code.call(self.constant(id), held[name][0])

        key = [keyed(name) for name in held]
        if list(held) != list(callee.inputs):
            key.append(self.constant(" ".join(held)))
        arguments = {name: later for name, (_, later) in held.items()}
        kept = [self.invoke(node, function, arguments), *arguments.values()]
        return self._recalled(callee, key[0] if len(key) == 1 else code.group(key), kept)

    # Operations

    def _apply(self, node: Apply) -> ast.expr:
        operation, arguments = node.operation, node.arguments
        if operation in _SIZED:
            return self._sized(node)
        if operation in short_cuts.IN_PLACE_OF:
            return self._metered(node, short_cuts.IN_PLACE_OF[operation], *map(self, arguments))
        if operation is ops.weighed and (quick := self._weighed(node)):
            return quick
        if operation is ops.without and (quick := self._all_but(node)):
            return quick
        if operation is ops.bounded and (quick := self._bounded(node)):
            return quick
        if operation in (ops.more, ops.equal) and (items := _counted_against_zero(node)):
            is_empty = ast.UnaryOp(ast.Not(), self(items))
            return is_empty if operation is ops.equal else ast.UnaryOp(ast.Not(), is_empty)
        return super()._apply(node)

    def _metered(self, node: Node, function: Any, *arguments: ast.expr) -> ast.expr:
        return self.placed(code.call(self.constant(function), code.name("run"), *arguments), node.span)

    def _sized(self, node: Apply) -> ast.expr:
        left, right = map(self, node.arguments)
        first, result = self.held(ast.BinOp(left, _SIZED[node.operation](), right))
        is_plain = ast.BoolOp(ast.And(), [self.is_a(int, first), is_small(result)])
        return ast.IfExp(is_plain, result, self._metered(node, ops.sized, result))

    def _weighed(self, node: Apply) -> ast.expr | None:
        (value,) = node.arguments
        if value.type.kind == "sheet":
            first, record = self.held(self(value))
            return ast.IfExp(self.is_a(Thing, first), record, self._metered(node, ops.weighed, record))
        if value.type.kind == "list" and value.type.item.kind == "sheet":
            return self._metered(node, short_cuts.weighed_things, self(value))
        return None

    def _all_but(self, node: Apply) -> ast.expr | None:
        items, unwanted = map(bare, node.arguments)
        is_listed = isinstance(unwanted, Apply) and unwanted.operation is ops.gather
        if not (is_listed and len(unwanted.parts()) == 1 and node.type.item.kind == "sheet"):
            return None
        return self._metered(node, short_cuts.all_but, self(items), self(unwanted.parts()[0]))

    def _bounded(self, node: Apply) -> ast.expr | None:
        value, *rest = node.arguments
        bounds = [part.value for part in rest if isinstance(part, Const)]
        if value.type.kind == "pool" or len(bounds) < len(rest) or bounds[0] is bounds[1] is None:
            return None
        first, number = self.held(self(value))
        low, high = ([] if bound is None else [self.constant(bound)] for bound in bounds[:2])
        chain = [*low, first, *high]
        failure = code.call(self.constant(ops.bounded), number, *map(self, rest))
        within = ast.Compare(chain[0], [ast.LtE() for _ in chain[1:]], chain[1:])
        return ast.IfExp(within, number, self.placed(failure, node.span))
