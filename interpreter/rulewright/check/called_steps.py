"""Lets a caller read the steps of a rule that its `result` does not list.

The caller calls a copy of the rule, whose result also holds those steps. Reading one must not throw dice that the
rule would not have thrown, so each comes as a list: empty if it rests on a throw that this call had no need of.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from rulewright.base.errors import Fault, Poisoned
from rulewright.book.model import Entry
from rulewright.check import operators
from rulewright.check.chance import find_chance, is_uncertain, note_chance
from rulewright.check.conversions import apply, balanced, fixed
from rulewright.check.records import fields_of
from rulewright.check.scope import Names
from rulewright.check.state import Checker, Use
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, If, Node, Ref, Var, walk
from rulewright.program.rules import Rule, Slot
from rulewright.program.whole import RecordField
from rulewright.values.types import BOOLEAN, POOL, ROLL, UNKNOWN, Type, list_of

_FROM_EVENT = re.compile(r"\bevent\s*\.\s*(\w+)\s*\.\s*(\w+)")

_Way = tuple[tuple[Node, bool], ...]
"""The tests that lead to a part of a formula, and how each must come out."""


def has_step(checker: Checker, call: Node | None, name: str) -> bool:
    """Whether this is a call of a rule with such a step or input. A part of its result by that name comes first."""
    if not (isinstance(call, Call) and call.rule.startswith("rule:")):
        return False
    entry = checker.model["rules"][_callee(call)]
    if name not in entry.entries("steps") and name not in entry.entries("inputs"):
        return False
    result, dice = checker.rule("rule", entry.name, Use(call.span)).result.type, checker.program.dice
    if result.is_record:
        return not checker.noted(_has_field, result, name, use=Use(call.span))
    counted = {"flat", *dice} if result == POOL else {one for die in dice.values() for one in die.symbols}
    return not (result in (POOL, ROLL) and name in counted)


def _has_field(checker: Checker, record: Type, name: str, use: Use) -> bool:
    return name in fields_of(checker, record, use)


def _callee(call: Call) -> str:
    return call.rule.removeprefix("rule:").partition("@")[0]


def step_alone(checker: Checker, call: Call, name: str) -> Node:
    """`rule(...).step`, which works out only what that step needs."""
    rule = checker.noted(_giving, _callee(call), name)
    return Apply(rule.result.type, call.span, ops.last, (replace(call, type=rule.result.type, rule=rule.id),))


def _giving(checker: Checker, callee: str, name: str) -> Rule:
    rule = _with_steps(checker, callee, name)
    return _added(
        checker, replace(rule, result=Ref(rule.slots[name].type, rule.origin.span, name), shows=("", name))
    )


def _with_steps(checker: Checker, callee: str, *names: str) -> Rule:
    """A step that has a fault has no slot, or one of no type."""
    rule = checker.program.rules[f"rule:{callee}"]
    if any(name not in rule.slots or rule.slots[name].type == UNKNOWN for name in names):
        raise Poisoned
    return rule


def _added(checker: Checker, rule: Rule) -> Rule:
    note_chance(rule, checker.program.rules)
    return checker.program.rules.setdefault(rule.id, rule)


# A step that holds a call


def _home(frame: Names, step: str) -> str | None:
    """The slot of a step's own formula: before any modifier, and behind a bare `previous`."""
    key = step
    while slot := frame.slots.get(key):
        if slot.adjustments and slot.base:
            key = slot.base
        elif isinstance(slot.body, Ref) and slot.role != "input":
            key = slot.body.slot
        else:
            return key if slot.role != "input" else None
    return None


def _call_in(frame: Names, key: str) -> Node | None:
    slot = frame.slots[key]
    return frame.slots[slot.base].body if slot.base else slot.body


def can_read(frame: Names, step: str, name: str) -> bool:
    """Whether `step` holds a call of a rule that has the step `name`. It has been lowered already."""
    key = _home(frame, step)
    return key is not None and has_step(frame.checker, _call_in(frame, key), name)


def read_step(frame: Names, step: str, name: str, use: Use) -> Node:
    """Only if it `can_read` that."""
    key = _home(frame, step)
    assert key
    if f"{key}.{name}" not in frame.slots:
        _open(frame, key, name)
    return Ref(frame.slots[f"{key}.{name}"].type, use.span, f"{key}.{name}")


def _open(frame: Names, key: str, name: str) -> None:
    """Splits the slot into the call, its result, and a slot for each step that is read."""
    slots, whole, call = frame.slots, f"{key} call", _call_in(frame, key)
    assert isinstance(call, Call)
    names = tuple(sorted({name, *call.rule.split("@")[1:]}))
    rule, slot, span = frame.checker.noted(_showing, _callee(call), names), slots[key], call.span
    record = Ref(rule.result.type, span, whole)

    def part(at: int, type: Type) -> Node:
        return apply(type, span, ops.field, record, fixed(span, at))

    made = replace(call, type=record.type, rule=rule.id)
    split = {
        whole: replace(slots.get(whole, slot), type=record.type, role="part", body=made),
        key: replace(slot, body=part(0, slot.type), text="", base=whole),
    }
    for at, shown in enumerate(names, 1):
        type = rule.slots[shown].type
        held = apply(
            type, span, ops.step_of_call, part(at, list_of(type)), fixed(span, rule.name), fixed(span, shown)
        )
        body = apply(type, span, ops.last, Ref(slot.type, span, key), held)
        split[f"{key}.{shown}"] = Slot(type, "part", f"{slot.label}.{shown}", body, slot.origin)
    # A slot is stored only after those that it needs.
    old = dict(slots)
    slots.clear()
    for other, kept in old.items():
        slots |= split if other in split else {other: kept}


def _showing(checker: Checker, callee: str, names: tuple[str, ...]) -> Rule:
    rule = _with_steps(checker, callee, *names)
    span, slots = rule.origin.span, dict(rule.slots)
    at_hand = _at_hand(checker, rule, slots)
    fields = {"result": rule.result}
    for name in names:
        step = Ref(slots[name].type, span, name)
        if not (rule.chance or rule.choice) and find_chance(checker, slots, step):
            hint = f"add 'result: [previous, {name}]' to '{callee}' under 'change:'"
            raise Fault("chance", f"'{name}' throws dice, but nothing else in '{callee}' does", hint)
        held = list_of(step.type)
        fields[name] = If(
            held, span, at_hand[name], apply(held, span, ops.gather, step), Const(held, span, ())
        )
    type = Type("result", "@".join([callee, *names]))
    checker.program.records[type] = {
        name: RecordField(node.type, at) for at, (name, node) in enumerate(fields.items())
    }
    result = Apply(type, span, ops.gather, tuple(fields.values()))
    return _added(checker, replace(rule, slots=slots, result=result, shows=names))


def _at_hand(checker: Checker, rule: Rule, slots: dict[str, Slot]) -> dict[str, Node]:
    """For each slot, a test of whether it can be had without a new throw. The tests are kept in `slots`."""
    span = rule.origin.span
    always = Const(BOOLEAN, span, True)

    def kept(key: str, tests: list[Node], *, needs_all: bool) -> Node:
        if needs_all:
            tests = [test for test in tests if test is not always]
        if not tests or always in tests:
            return always
        body = balanced(tests, operators.both if needs_all else operators.either)
        slots[key] = Slot(BOOLEAN, "part", key, body, rule.origin)
        return Ref(BOOLEAN, span, key)

    def reached(outer: Node, way: _Way) -> Node:
        tests = [test if holds else Apply(BOOLEAN, span, ops.invert, (test,)) for test, holds in way]
        return reduce(operators.both, tests if tests and outer is always else [outer, *tests])

    uses: dict[str, list[Node]] = {}

    def note(root: Node, outer: Node) -> None:
        for key, way in _uses(checker, root, ()):
            uses.setdefault(key, []).append(reached(outer, way))

    for root in (*([rule.repeat.test] if rule.repeat else []), rule.result):
        note(root, always)
    needed: dict[str, Node] = {}
    for key, slot in reversed(rule.slots.items()):
        if key in uses:
            needed[key] = kept(f"{key} is needed", uses[key], needs_all=False)
            if slot.body:
                note(slot.body, needed[key])
    found: dict[str, Node] = {}
    for key, slot in rule.slots.items():
        nodes = list(walk(slot.body)) if slot.body and slot.role != "input" else []
        rests_on = [found[node.slot] for node in nodes if isinstance(node, Ref)]
        ways = [needed[key]] if key in needed else []
        # What the result never needs is there for callers alone, so its dice are thrown for them.
        if not ways or not any(is_uncertain(checker, node) for node in nodes):
            ways.append(kept(f"{key} can be worked out", rests_on, needs_all=True))
        found[key] = kept(f"{key} is at hand", ways, needs_all=False)
    return found


def _uses(checker: Checker, node: Node, way: _Way) -> Iterator[tuple[str, _Way]]:
    """A test that throws dice cannot be made again, and is taken to lead both ways."""
    if isinstance(node, Ref):
        yield node.slot, way
    elif isinstance(node, If) and not any(
        is_uncertain(checker, one) or isinstance(one, Var) for one in walk(node.test)
    ):
        yield from _uses(checker, node.test, way)
        yield from _uses(checker, node.then, (*way, (node.test, True)))
        yield from _uses(checker, node.otherwise, (*way, (node.test, False)))
    else:
        for part in node.parts():
            yield from _uses(checker, part, way)


# Steps that triggers read


def open_for_triggers(frame: Names, maneuver: Entry) -> None:
    """A maneuver may be lowered before its triggers, or taken from an earlier check, so it looks ahead for them."""
    for step in maneuver.entries("steps"):
        for name in frame.checker.noted(_read_by_triggers, step):
            if can_read(frame, step, name):
                read_step(frame, step, name, Use(maneuver.span))


def _read_by_triggers(checker: Checker, step: str) -> list[str]:
    def index() -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for section in ("maneuvers", "conditions", "modifiers"):
            for entry in checker.model[section].values():
                if section != "maneuvers" or entry.get("after"):
                    for outer, inner in _FROM_EVENT.findall(" ".join(entry.formulas())):
                        found.setdefault(outer, set()).add(inner)
        return found

    return sorted(checker.index("read by triggers", index).get(step, ()))
