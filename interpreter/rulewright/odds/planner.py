"""Plans each rule for the way it is called, and keeps the plans."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from rulewright.base.errors import Fault
from rulewright.check.queries import Query
from rulewright.odds.columns import Column, Rows, down
from rulewright.odds.costs import heft
from rulewright.odds.formulas import Function
from rulewright.odds.linear import linear
from rulewright.odds.loops import Repeating
from rulewright.odds.lowering import Lowering, last
from rulewright.odds.problems import apart
from rulewright.odds.steps import drawn
from rulewright.odds.terms import Term, applied, const, within
from rulewright.odds.work import Memory, Spread, Work
from rulewright.program import operations as ops
from rulewright.program.fields import Fields
from rulewright.program.nodes import Call, Const
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.roll.compiler import Compiler, placing_faults
from rulewright.roll.trace import UNSET
from rulewright.values.types import INTEGER

_MOST_VIEWS = 32
_MOST_LOOKED_UP = 1_000


class Straight:
    """A rule without a loop. Its arguments are the inputs that are given."""

    def __init__(self, planner: "Planner", rule: Rule, given: Sequence[str], fields: Fields) -> None:
        inputs = [rule.inputs[name] for name in given]
        span = rule.origin.span
        known = {one.slot: Term("param", at, (), span, one.type == INTEGER) for at, one in enumerate(inputs)}
        lowering = Lowering(planner, rule, known, fields)
        self.root = last(lowering.checks(given), lowering(rule.result, fields))
        self._bits = lowering.bits
        self._arguments = len(given)
        self._looked_up: dict[int, Any] = {}
        self.safe, self.chance = self.root.safe, self.root.chance

    @cached_property
    def length(self) -> int:
        return len(within(self.root))

    @cached_property
    def is_a_sum(self) -> bool:
        return linear(self.root) is not None

    @cached_property
    def _function(self) -> Function:
        return Function(self.root, self._arguments)

    def value(self, work: Work, arguments: Sequence[Any]) -> Any:
        """For a rule without chance. One that only looks up a number, as a table does, remembers."""
        if len(arguments) != 1 or type(key := arguments[0]) is not int:
            return self._function(work, arguments)
        found = self._looked_up.get(key)
        if found is None:
            found = self._function(work, arguments)
            if len(self._looked_up) < _MOST_LOOKED_UP and not heft(found):
                self._looked_up[key] = found
        return found

    def values(self, work: Work, arguments: Sequence[Any], size: int) -> Any:
        """Likewise, where some arguments are columns."""
        return Rows(work, arguments, {}, size).value(self.root)

    def without_unread(self, arguments: tuple[Term, ...]) -> tuple[Term, ...]:
        """So that its caller's odds do not seem to depend on them."""
        if not any(one.varies and one.safe and not one.is_whole for one in arguments):
            return arguments
        unread = [one.safe and not self.root.params >> at & 1 for at, one in enumerate(arguments)]
        return tuple(
            [const(None, one.span) if idle else one for one, idle in zip(arguments, unread, strict=True)]
        )

    @cached_property
    def _draw(self) -> tuple[Term, Function | None]:
        """With what works out its arguments, unless they are only handed on."""
        draw = apart(self.root, self._bits)
        if all(part.kind in ("const", "param") for part in draw.parts):
            return draw, None
        return draw, Function(applied(ops.gather, draw.span, *draw.parts), self._arguments)

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        draw, needed = self._draw
        if needed:
            return drawn(work, draw.data, needed(work, arguments), draw.span)
        given = [arguments[part.data] if part.kind == "param" else part.data for part in draw.parts]
        return drawn(work, draw.data, tuple(given), draw.span)


class Compiled:
    """A loop without chance, which the roller runs far faster than a chain could be followed."""

    safe = False

    def __init__(self, planner: "Planner", rule: Rule, given: Sequence[str]) -> None:
        self._planner, self._rule, self._given = planner, rule, given
        self.written = planner, rule, given, None

    def value(self, work: Work, arguments: Sequence[Any]) -> Any:
        compiler, values = self._planner.compiler, dict(zip(self._given, arguments, strict=True))
        function, run = compiler.function(self._rule, self._planner.program), compiler.quiet_run()
        try:
            with placing_faults(work.limits):
                return function(run, *[values.get(name, UNSET) for name in self._rule.inputs])
        finally:
            work.spend(10 + (work.limits.steps - run.work) // 8)

    def values(self, work: Work, arguments: Sequence[Any], size: int) -> Any:
        return Column([self.value(work, row) for row in zip(*map(down, arguments))])  # noqa: B905

    def spread(self, work: Work, arguments: tuple[Any, ...]) -> Spread:
        return Spread({self.value(work, arguments): 1}, 1)


Plan = Straight | Compiled | Repeating


class Planner:
    """`base` plans a program that this one adds to or alters; what is untouched by that is planned just once."""

    def __init__(self, program: Program, compiler: Compiler, base: "Planner | None" = None) -> None:
        self.program = program
        self.compiler = compiler
        self.memory: Memory = base.memory if base else Memory()
        self._base = base
        self._plans: dict[tuple[Rule, tuple[str, ...], Fields], Plan] = {}
        self._constants: dict[Rule, Term] = {}
        self._inherited: dict[Rule, bool] = {}
        self._views: dict[Rule, Planner] = {}

    def for_query(self, query: Query) -> "Planner":
        """Questions that look into a rule in the same way share its plan, whatever their inputs."""
        base = self
        if query.view:
            if len(self._views) >= _MOST_VIEWS:
                self._views.clear()
            base = self._views.setdefault(query.view, Planner(query.program, self.compiler, self))
        return Planner(query.program, self.compiler, base)

    def _is_inherited(self, rule: Rule) -> bool:
        if self._base is None or self._base.program.rules.get(rule.id) is not rule:
            return False
        if self.compiler is self._base.compiler:
            return True
        if rule not in self._inherited:
            called = {node.rule for node in rule.reach(*rule.roots()) if isinstance(node, Call)}
            self._inherited[rule] = all(self._is_inherited(self.program.rules[other]) for other in called)
        return self._inherited[rule]

    def plan(self, rule: Rule, given: tuple[str, ...], fields: Fields = None) -> Plan:
        if self._base and self._is_inherited(rule):
            return self._base.plan(rule, given, fields)
        key = rule, given, fields if rule.chance else None
        if key not in self._plans:
            plan: Plan
            if not rule.repeat:
                plan = Straight(self, *key)
            elif rule.chance:
                plan = Repeating(self, *key)
            else:
                plan = Compiled(self, rule, given)
            self._plans.setdefault(key, plan)
        return self._plans[key]

    def call(self, node: Call, arguments: tuple[Term, ...], fields: Fields) -> Term:
        rule = self.program.rules[node.rule]
        if rule in self._constants:
            return self._constants[rule]
        if rule.kind == "constant" and isinstance(rule.result, Const):
            return const(rule.result.value, node.span)
        plan = self.plan(rule, tuple([name for name, _ in node.arguments]), fields)
        if isinstance(plan, Straight) and plan.chance:
            arguments = plan.without_unread(arguments)
        if isinstance(plan, Repeating) or (isinstance(plan, Straight) and plan.chance):
            return Term("draw", plan, arguments, node.span, node.type == INTEGER)
        if rule.kind in ("constant", "roster"):
            try:
                value = plan.value(Work(self.program.limits, self.memory), ())
                return self._constants.setdefault(rule, const(value, node.span))
            except Fault:
                pass  # It fails again, in its place, for a roll that needs it.
        return Term("call", plan, arguments, node.span, node.type == INTEGER)
