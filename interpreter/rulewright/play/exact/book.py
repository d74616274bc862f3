"""Compiles a book for a `LegRunner`, which is told of each mark, and asked for each rule that throws dice."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from rulewright.check.chance import paid_from
from rulewright.odds.planner import Planner
from rulewright.play.exact.conditions import inert_conditions
from rulewright.play.exact.stages import Stages, roots_by_stage
from rulewright.play.moves import Move
from rulewright.play.quick.expressions import QuickExpressions
from rulewright.play.quick.runner import QuickBook
from rulewright.play.quick.survey import Survey
from rulewright.play.resuming import ResumablePerformance
from rulewright.program.fields import Fields, fields_read
from rulewright.program.maneuvers import Formula, Place
from rulewright.program.nodes import Call, Choose, Node, Throw, walk
from rulewright.program.rules import Rule, Slot, reach_through_calls
from rulewright.program.whole import Program
from rulewright.roll import code
from rulewright.roll.compiler import Function
from rulewright.roll.functions import build, rule_body


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A call of a rule that throws dice."""

    program: Program
    rule: Rule
    names: tuple[str, ...]
    fields: Fields
    """What is read from its result."""
    step: tuple[Rule, str] | None = None
    """The rule and the slot, if the call is all of one."""


class _Expressions(QuickExpressions):
    def __init__(
        self,
        survey: Survey,
        rule: Rule,
        program: Program,
        link: Callable[[Rule], Any],
        read: dict[Any, Fields],
    ) -> None:
        super().__init__(survey, rule, program, link, False)
        self._draws_bits, self._read = False, read

    def recorded(self, what: object, expression: ast.expr) -> ast.expr:
        expression = super().recorded(what, expression)
        if isinstance(what, Slot) and what.body:
            return self.shown((self.rule.name, what), what.body, expression)
        return expression

    def shown(self, what: object, root: Node, expression: ast.expr) -> ast.expr:
        if (self.rule.choice and self.rule.kind != "maneuver") or any(
            isinstance(node, Throw) or (isinstance(node, Call) and self.rules[node.rule].chance)
            for node in walk(root)
        ):
            return code.on_run("showing", code.of_run("unshown"), self.constant(what), expression)
        return expression

    def call(self, node: Call) -> ast.expr:
        callee = self.rules[node.rule]
        if not callee.chance:
            return super().call(node)
        step = next(((self.rule, key) for key, slot in self.rule.slots.items() if slot.body is node), None)
        site = Site(self._program, callee, tuple(dict(node.arguments)), self._read.get(node), step)
        return self.placed(code.on_run("called", self.constant(site), *map(self, node.parts())), node.span)


class _Performance(ResumablePerformance):
    _emit: _Expressions

    def _formula(self, formula: Formula) -> ast.expr:
        return self._emit.shown(formula.node, formula.node, super()._formula(formula))

    def _mark(self) -> ast.expr:
        return code.on_run("mark", self._emit.constant(object()))


class ExactBook(QuickBook):
    def __init__(self, planner: Planner) -> None:
        # What a quick runner remembers would hide what is read.
        super().__init__(planner.program, remembers=False)
        self.planner, self.suspends = planner, True
        self._stages: dict[str, Stages] = {}
        self._branching: dict[Rule, Function] = {}
        self._purses: dict[Rule, set[Place]] = {}

    def compile(self, move: Move, *, resumable: bool) -> Function:
        rule = move.maneuver.rule
        roots = [root for stage in roots_by_stage(self, move.maneuver) for root in stage]
        return _Performance(self, move, self._emit(move.program, rule, roots)).compiled()

    def _emit(self, program: Program, rule: Rule, roots: list[Any]) -> _Expressions:
        read = fields_read(rule, [*roots, *((root, None) for root in rule.roots())])
        return _Expressions(self.survey, rule, program, partial(self.link, program), read)

    def link(self, program: Program, rule: Rule) -> Any:
        return self.branching(program, rule) if rule.chance or rule.choice else super().link(program, rule)

    def on_change(self, place: Place, thing: ast.expr) -> list[ast.stmt]:
        return []

    def branching(self, program: Program, rule: Rule) -> Function:
        """The rule as it is rolled, but with a fork for each throw, and for each rule that it calls."""
        if rule in self._branching:
            return self._branching[rule]
        emit = self._emit(program, rule, [])
        function: Function = build(emit, partial(rule_body, emit))
        if self.program.rules.get(rule.id) is rule:
            self._branching[rule] = function
        return function

    def purses(self, site: Site) -> set[Place]:
        """The fields from which the rule's modifiers may be paid."""
        if (rule := site.rule) not in self._purses:
            nodes = reach_through_calls(site.program.rules, rule, *rule.roots()) if rule.choice else ()
            self._purses[rule] = set(filter(None, map(paid_from, nodes)))
        return self._purses[rule]

    def stages(self, maneuver: str) -> Stages:
        """By its rule's id."""
        return self._stages.get(maneuver) or self._stages.setdefault(
            maneuver, Stages(self, self.by_id[maneuver])
        )

    @cached_property
    def inert(self) -> set[str]:
        return inert_conditions(self.program)

    @cached_property
    def _bodies(self) -> list[tuple[str, Any]]:
        rules = [*self.program.rules.values(), *(move.maneuver.rule for move in self.by_id.values())]
        return [(slot.label, slot.body) for rule in rules for slot in rule.slots.values() if slot.body]

    @cached_property
    def varying(self) -> dict[str, set[int]]:
        """Like `changing`, with what modifiers are paid from."""
        found = {sheet: set(self.changing.get(sheet, ())) for sheet in self.fields}
        for _, body in self._bodies:
            for place in filter(None, map(paid_from, walk(body))):
                found[place.sheet].add(place.position)
        return found

    @cached_property
    def subjects(self) -> dict[object, str]:
        """The step that each `choose` is part of."""
        return {
            node: label for label, body in self._bodies for node in walk(body) if isinstance(node, Choose)
        }
