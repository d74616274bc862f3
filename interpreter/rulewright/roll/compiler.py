"""Compiles a program's rules as they are asked for, and places the faults that arise in them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from threading import RLock
from traceback import walk_tb
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import Span
from rulewright.program.export import Exporter
from rulewright.program.nodes import Call, Const
from rulewright.program.rules import Rule
from rulewright.program.whole import Program
from rulewright.roll.expressions import Expressions, Part
from rulewright.roll.functions import build, rule_body
from rulewright.roll.runs import Run
from rulewright.roll.sources import ListedDice
from rulewright.roll.trace import Tracer

Function = Callable[..., Any]

_PLACED_AT_THE_CALLER = ("no-row", "out-of-bounds")


class Compiler:
    def __init__(self, program: Program, *, traced: bool = False, reached: set[Part] | None = None) -> None:
        """The code notes in `reached` which parts of the book it works out."""
        self.program = program
        self.traced = traced
        self.expressions: Callable[..., Expressions] = partial(Expressions, reached=reached)
        self._is_watched = reached is not None
        self._functions: dict[Rule, Function] = {}
        self._settled: dict[Rule, Const] = {}
        self._work_to_settle = program.limits.steps
        """For all the constants together, since their values are kept."""
        self._lock = RLock()

    def function(self, rule: Rule, program: Program | None = None) -> Function:
        """`program` is this one with a query's rules added, which are compiled but not kept."""
        if rule in self._functions:
            return self._functions[rule]
        program = program or self.program
        passing: dict[Rule, Function] = {}

        def link(callee: Rule) -> Any:
            return self._settled.get(callee) or self._functions.get(callee) or passing[callee]

        with self._lock:
            # A rule is deeper than all that it calls, so those come first, and no recursion is needed.
            for needed in sorted(self._uncompiled(rule, program), key=lambda needed: needed.depth):
                emit = self.expressions(needed, program, link, self.traced)
                function = build(emit, partial(rule_body, emit))
                if self.program.rules.get(needed.id) is needed:
                    self._settle(needed, function)
                    self._functions[needed] = function
                else:
                    passing[needed] = function
        return self._functions.get(rule) or passing[rule]

    def link(self, rule: Rule) -> Any:
        """What compiled code should use for a call of this rule: its function, or its settled value."""
        function = self.function(rule)
        return self._settled.get(rule, function)

    def _uncompiled(self, rule: Rule, program: Program) -> list[Rule]:
        found = {} if rule in self._functions else {rule: None}
        waiting = list(found)
        while waiting:
            caller = waiting.pop()
            for node in caller.reach(*caller.roots()):
                callee = program.rules[node.rule] if isinstance(node, Call) else None
                if callee and callee not in found and callee not in self._functions:
                    found[callee] = None
                    waiting.append(callee)
        return list(found)

    def _settle(self, rule: Rule, function: Function) -> None:
        # A watched constant counts as reached only when something asks for it.
        if rule.kind in ("constant", "roster") and not (rule.chance or rule.choice or self._is_watched):
            run = self.quiet_run()
            run.work = self._work_to_settle
            # One that fails is worked out again, in its place, by a roll that needs it.
            with suppress(Fault, RecursionError):
                self._settled[rule] = Const(rule.result.type, rule.origin.span, function(run))
            self._work_to_settle = run.work

    def quiet_run(self) -> Run:
        """For working out what throws no dice."""
        limits = self.program.limits
        return Tracer(limits, ListedDice(())) if self.traced else Run(limits, _NO_DICE)

    def exporter(self, lists: type = list) -> Exporter:
        def derive(rule: str, record: Any) -> Any:
            return self.function(self.program.rules[rule])(self.quiet_run(), record)

        return Exporter(self.program, derive, lists=lists)


_NO_DICE = Random(0)


class placing_faults:
    """Around compiled code: whatever goes wrong leaves as a `Fault` that knows its place in the book."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and isinstance(error, Fault | RecursionError):
            raise placed(error, self._limits) from None


def placed(error: Fault | RecursionError, limits: Limits) -> Fault:
    fault = (
        error
        if isinstance(error, Fault)
        else over_limit(limits, "chain", "too many steps and rules wait on one another")
    )
    places: list[tuple[Span, Rule]] = [
        (frame.f_globals["SPANS"][line - 1], frame.f_globals["RULE"])
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_code.co_filename == "<rulebook>"
    ]
    # A step is worked out by whatever first needs it, which may be a trigger that its book knows nothing of.
    readers = [at for at, _ in places[:-1] if at.source.text.startswith("event.", at.start)]
    if readers and fault.code != "limit":
        read = readers[-1].source.text[readers[-1].start : readers[-1].end]
        blame = f"; {readers[-1].place} asked for {read}, and should first test that it applies"
        fault.hint += "" if blame in fault.hint else blame
    if fault.span or not places:
        return fault
    callers = [place for place in places if place[1] is not places[-1][1]]
    span, rule = callers[-1] if callers and fault.code in _PLACED_AT_THE_CALLER else places[-1]
    if rule.kind in ("rule", "maneuver"):
        fault.message = f"in {rule.kind} '{rule.name}', {fault.message}"
    return fault.at(span)
