"""Look-ups whose dice can give a key that the table has no row for. The odds engine finds the proof."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.wording import listed
from rulewright.check import row_keys
from rulewright.lints.guards import Guard, guarded_calls
from rulewright.lints.reading import Reading, slots_in
from rulewright.lints.subject import Subject
from rulewright.lints.unreached_rows import table_of
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, If, Interval, Node, Switch, Var, walk
from rulewright.program.rules import Rule
from rulewright.values.types import BOOLEAN, INTEGER, list_of

_WORK_A_LOOK_UP = 20_000
_MOST_LOOK_UPS = 100
_MOST_KEYS_SHOWN = 6
_MOST_GUARDS = 20


def check(subject: Subject) -> None:
    doubtful = (
        (rule, call, guards)
        for rule in subject.program.rules.values()
        if rule.kind == "rule" and rule.chance and not rule.repeat
        for call, guards in guarded_calls(rule)
        if table_of(call) and len(guards) <= _MOST_GUARDS and _may_miss(subject, rule, call)
    )
    probes = (
        (probe, call) for rule, call, guards in doubtful if (probe := _probe(subject, rule, call, guards))
    )
    for probe, call in islice(probes, _MOST_LOOK_UPS):
        for inputs in _trials(probe):
            with suppress(Fault):  # Too costly, or failing for another reason.
                if _report(subject, call, _keys(subject, probe, inputs), inputs):
                    break


def _rows(subject: Subject, call: Call) -> list[Interval]:
    switch = subject.program.rules[call.rule].result
    return [row.keys for row in switch.rows] if isinstance(switch, Switch) else [row_keys.EVERYTHING]


def _may_miss(subject: Subject, rule: Rule, call: Call) -> bool:
    key = call.arguments[0][1]
    low, high = (None if isinstance(end, float) else end for end in subject.bounds_of(key, rule)[:2])
    rows = _rows(subject, call)
    return key.type.is_numeric and bool(row_keys.uncovered(Interval(low, high), rows, key.type == INTEGER))


def _probe(subject: Subject, rule: Rule, call: Call, guards: tuple[Guard, ...]) -> Rule | None:
    """A rule that gives `[key]`, or `[]` where the tests that bear on the key keep the table from being asked."""
    key, reading = call.arguments[0][1], subject.reading(subject.model["rules"][rule.name])
    bearing, slots = _bearing_on(key, guards, reading)
    if any(isinstance(node, Var) for root in (key, *(test for test, _ in bearing)) for node in walk(root)):
        return None
    type = list_of(key.type)
    result: Node = Apply(type, key.span, ops.gather, (key,))
    nothing = Const(type, key.span, ())
    for test, holds in reversed(bearing):
        result = If(type, key.span, test, *((result, nothing) if holds else (nothing, result)))
    inputs = {name: given for name, given in rule.inputs.items() if given.slot in slots}
    if any(given.required and None in _ends(given.check) for given in inputs.values()):
        return None
    return replace(rule, kind="query", name=f"{rule.name} at {call.span.start}", inputs=inputs, result=result)


def _bearing_on(key: Node, guards: tuple[Guard, ...], reading: Reading) -> tuple[list[Guard], set[str]]:
    slots = reading.behind(slots_in(key))
    behind = [reading.behind(slots_in(test)) for test, _ in guards]
    for _ in guards:
        slots = slots.union(*(more for more in behind if more & slots))
    return [guard for guard, more in zip(guards, behind, strict=True) if more & slots], slots


def _ends(check: Node | None) -> list[Any]:
    bounds = check.arguments[1:3] if isinstance(check, Apply) and check.type.is_numeric else (None, None)
    return [end.value if isinstance(end, Const) else None for end in bounds]


def _trials(probe: Rule) -> Iterator[dict[str, Any]]:
    """Inputs that a user may give: the defaults, the ends of their bounds, and each switch turned on."""
    inputs = probe.inputs
    ends = [{name: _ends(given.check)[side] for name, given in inputs.items()} for side in (0, 1)]
    lows, highs = ({name: value for name, value in side.items() if value is not None} for side in ends)
    usual = {name: lows[name] for name, given in inputs.items() if given.required}
    yield usual
    yield from (side for side in (lows, highs) if side and side != usual)
    yield from islice((usual | {name: True} for name, given in inputs.items() if given.type == BOOLEAN), 4)


def _keys(subject: Subject, probe: Rule, inputs: dict[str, Any]) -> dict[Any, int]:
    from rulewright.odds.answers import rule_spread
    from rulewright.odds.planner import Planner
    from rulewright.roll.compiler import Compiler

    limits = subject.program.limits
    work = min(_WORK_A_LOOK_UP, limits.odds_work)
    program = replace(subject.program, limits=replace(limits, odds_work=work, steps=work))
    unchecked = replace(
        probe, inputs={name: given._replace(check=None) for name, given in probe.inputs.items()}
    )
    spread = rule_spread(Planner(program, Compiler(program)), unchecked, inputs)
    return {found[0]: weight for found, weight in spread.weights.items() if found}


def _report(subject: Subject, call: Call, keys: dict[Any, int], inputs: dict[str, Any]) -> bool:
    rows = _rows(subject, call)
    missed = sorted(key for key in keys if not any(row.holds(key) for row in rows))
    if missed:
        chance = Fraction(sum(keys[key] for key in missed), sum(keys.values()))
        percent = f"{float(chance) * 100:.3g}%"
        often = f"{chance} ({percent})" if chance.denominator < 10**6 else f"about {percent}"
        shown = [str(key) for key in missed[:_MOST_KEYS_SHOWN]] + ["others"] * (
            len(missed) > _MOST_KEYS_SHOWN
        )
        given = " ".join(f"{name}={ops.notation(value)}" for name, value in inputs.items())
        message = (
            f"{f'with {given}, ' * bool(given)}the table '{table_of(call)}' has no row for {listed(shown, 'or')}, "
            f"so this look-up fails {often} of the time"
        )
        subject.findings.warning(call.span, "row-missed", message, "add or widen a row, or add an 'else' row")
    return bool(missed)
