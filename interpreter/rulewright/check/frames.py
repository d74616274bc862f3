"""The names that the formulas of one rule share, and the slots that they become."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.limits import over_limit
from rulewright.base.wording import suggest, with_article
from rulewright.book.model import Entry, Layer, Value
from rulewright.check import called_steps
from rulewright.check.blanks import NOBODY, is_unmakeable
from rulewright.check.chance import depth_of, find_chance, is_bought, note_chance
from rulewright.check.conversions import apply, fixed, known, ordered, poison, present
from rulewright.check.declarations import check_name
from rulewright.check.formulas import FormulaScope
from rulewright.check.modifiers import Modifier, adjust
from rulewright.check.records import type_of
from rulewright.check.scope import Member, Names, Scope, Variables
from rulewright.check.state import Checker, Use, origin_of
from rulewright.formula.syntax import Expr, Name
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Const, Node, Origin, Ref
from rulewright.program.rules import Input, Repeat, Rule, RuleKind, Slot
from rulewright.source.nodes import Scalar
from rulewright.values.types import BOOLEAN, POOL, Type

_MOST_WRITTEN_OUT = 2000


def _origin(value: Value, body: Node | None) -> Origin:
    """A new step or input with a fixed value is only a handle, so explanations cite what uses it instead."""
    origin = origin_of(value)
    return origin._replace(overrides=False) if isinstance(body, Const) and not value.previous else origin


class Frame(Names):
    def __init__(self, checker: Checker, kind: RuleKind, name: str, origin: Origin, title: str) -> None:
        super().__init__(checker, kind, name, origin, title)
        self.keeps_previous = True
        """False where a formula is worked out afresh each time, so that `previous` is written out in place."""
        self.modifiers: dict[str, list[Modifier]] = {}
        self._written_out = 0
        self._steps: dict[str, Value] = {}
        self._step_types: dict[str, Type | None] = {}
        self._bounded: dict[str, Entry] = {}
        self._unmodified: dict[str, Callable[[Use], Node]] = {}

    # Declaring

    def declare(self, noun: str, key: Scalar, layer: Layer | None, read: Callable[[Use], Node]) -> None:
        if other := self.members.get(key.text):
            later_first = other.layer and layer and other.layer.index > layer.index
            hint = "choose another name"
            if {noun, other.noun} == {"step", "input"}:
                hint = f"to adjust the input, use a modifier with 'to: {self.name}.{key.text}'; or choose another name"
            message = (
                f"'{key.text}' is both {with_article(other.noun)} and {with_article(noun)} of {self.title}"
            )
            self.checker.findings.error((other.key if later_first else key).span, "name-taken", message, hint)
        else:
            self.members[key.text] = Member(noun, key, layer, read)

    def declare_input(self, entry: Entry, noun: str = "input") -> None:
        check_name(self.checker, entry.key, noun)
        name, type, default = entry.name, type_of(self.checker, entry), entry.get("default")
        slot = self._base_key(name)

        def build() -> Slot:
            is_blank = default and default.layer.found.bundled and default.text == f"{type.name}()"
            if default and is_blank and self.checker.noted(is_unmakeable, type.name, self.name):
                body: Node | None = Apply(type, default.span, ops.last, (Const(type, default.span, NOBODY),))
            else:
                body = self.lower(default, type) if default else None
            origin = _origin(default, body) if default else Origin(entry.span, entry.layer.id, False)
            return Slot(type, "input", name, body, origin, default.text if default else "", lasting=True)

        self.inputs[name] = Input(slot, type, required=default is None)
        if entry.get("min") or entry.get("max"):
            self._bounded[name] = entry
        self._declare_adjustable(noun, entry, lambda use: self.slot(slot, name, use, build))

    def declare_given(
        self, noun: str, key: Scalar, layer: Layer | None, type: Type, default: Node | None
    ) -> None:
        """An input that no entry declares, such as the switch of an optional modifier."""
        name = key.text
        origin = Origin(key.span, layer.id if layer else "", False)
        if name not in self.members:
            self.slots[name] = Slot(type, "input", name, default, origin, lasting=True)
            self.inputs[name] = Input(name, type, required=default is None)

        def read(use: Use) -> Node:
            given = Ref(type, use.span, name)
            may_be_absent = isinstance(default, Const) and default.value is None
            return present(given, name) if may_be_absent else given

        self.declare(noun, key, layer, read)

    def declare_step(self, entry: Entry, value: Value, noun: str = "step", type: Type | None = None) -> None:
        check_name(self.checker, entry.key, noun)
        self._step_types[entry.name] = type
        self._steps.setdefault(entry.name, value)
        self._declare_adjustable(noun, entry, lambda use: self.version(entry.name, value, use))

    def declare_result(self, value: Value) -> None:
        self._steps["result"] = value

    def declare_switches(self) -> None:
        """Gives the rule an input for each optional modifier."""
        optional = {modifier for found in self.modifiers.values() for modifier in found if modifier.optional}
        for entry, _, _ in sorted(optional, key=lambda modifier: modifier.order):
            off = Const(BOOLEAN, entry.span, False)
            self.declare_given("optional modifier", entry.key, entry.layer, BOOLEAN, off)

    def _declare_adjustable(self, noun: str, entry: Entry, unmodified: Callable[[Use], Node]) -> None:
        self._unmodified.setdefault(entry.name, unmodified)
        self.declare(noun, entry.key, entry.layer, lambda use: self.adjusted(entry.name, unmodified, use))

    # Reading

    def stored(self, name: str, use: Use) -> Node:
        """An input as it is, even where it may be absent."""
        given = self.inputs[name]
        return Ref(given.type, use.span, name) if given.slot in self.slots else self.read(name, use)

    def lower(
        self, value: Value, want: Type | None = None, variables: Variables | None = None, **how: Any
    ) -> Node:
        return self.scope(value, variables).formula(want, **how)

    def scope(self, value: Value, variables: Variables | None = None, circle_hint: str = "") -> Scope:
        return FormulaScope(self, value, variables, circle_hint)

    def _base_key(self, name: str) -> str:
        return f"{name} unmodified" if name in self.modifiers else name

    def adjusted(self, name: str, unmodified: Callable[[Use], Node], use: Use) -> Node:
        if name not in self.modifiers:
            return unmodified(use)
        return self.slot(
            name, name, use, lambda: adjust(self, name, unmodified(Use(use.span)), self.modifiers[name])
        )

    def version(self, name: str, value: Value, use: Use) -> Ref:
        """One of the formulas that a step has had, before modifiers."""
        current = value is self._steps[name]
        key = self._base_key(name) if current else f"{name} as {len(value.history())}"
        label = name if current else f"previous.{name}"
        in_circle = "" if name == "result" else label
        hint = "for the formula that this replaces, write 'previous'" if value.previous else ""

        def build() -> Slot:
            body = self.scope(value, circle_hint=hint).formula(self._step_types.get(name), declared=False)
            origin = _origin(value, body)
            return Slot(body.type, "step" if current else "previous", label, body, origin, value.text)

        return self.slot(key, in_circle, use, build)

    def _replaced(self, scope: Scope, use: Use) -> Scope:
        value, old = scope.value, scope.value.previous
        if old is None:
            hint = "it is known only under 'change:'"
            if value.changed:
                hint = "this is new, so there is nothing that it replaces"
            raise Fault("no-previous", "there is no 'previous' here", hint, use.span)
        variables = {
            name: read
            for name, read in scope.variables.items()
            if name in ("value", "key") or not self.keeps_previous
        }
        return self.scope(old, variables, scope.circle_hint)

    def written_out(self, scope: Scope, use: Use) -> Scope:
        replaced = self._replaced(scope, use)
        self._written_out += 1
        if self._written_out > _MOST_WRITTEN_OUT:
            hint = "use it once in each book, as in 2 * previous"
            raise Fault("limit", "'previous' is repeated too often here and underneath", hint, use.span)
        return replaced

    def previous(self, scope: Scope, use: Use) -> Node:
        replaced = self._replaced(scope, use)
        old = replaced.value
        for name, step in self._steps.items():
            if scope.value in step.history():
                return self.version(name, old, use)
        if not self.keeps_previous:
            return self.written_out(scope, use).formula(scope.want, declared=scope.declared)

        def build() -> Slot:
            body = replaced.formula(scope.want, declared=scope.declared)
            return Slot(body.type, "previous", "previous", body, origin_of(old), old.text)

        key = f"previous {old.span.place}:{old.span.start}{scope.circle_hint}"
        return self.slot(key, "previous", use, build)

    def qualified(self, scope: Scope, owner: str, name: str, use: Use) -> Node | None:
        """`previous.NAME` is a step's formula before the book that asks."""
        if owner != "previous" or not scope.value.changed or not self._steps:
            return None
        layer = scope.value.layer
        earlier = {
            step: [old for old in value.history() if old.layer.index < layer.index]
            for step, value in self._steps.items()
        }
        if earlier.get(name):
            return self.version(name, earlier[name][0], use)
        if scope.value.previous is None:
            steps = [step for step, versions in earlier.items() if versions]
            message = f"{self.title} had no step '{name}' before this book"
            raise Fault("no-previous", message, suggest(name, steps), use.span)
        return None

    def step_of_call(self, scope: Scope, owner: Expr, name: str, use: Use) -> Node | None:
        if isinstance(owner, Name) and owner.name in self.members and owner.name not in scope.variables:
            is_there = called_steps.can_read(self, owner.name, name)
            return called_steps.read_step(self, owner.name, name, use) if is_there else None
        return None

    # Finishing

    def check_members(self) -> None:
        for name, member in self.members.items():
            self.checker.attempt(member.key.span, self.read, name, Use(member.key.span))
        for name, entry in self._bounded.items():
            check = self.checker.attempt(entry.span, self._bounds, entry)
            self.inputs[name] = self.inputs[name]._replace(check=check)

    def _bounds(self, entry: Entry) -> Node:
        given = self.inputs[entry.name]
        # Bounds judge what was given, so they see the other inputs before modifiers too.
        variables = {name: self._unmodified[name] for name in self.inputs if name in self._unmodified}
        default, least, most = map(entry.get, ("default", "min", "max"))
        low, high = (self.lower(value, given.type, variables) if value else None for value in (least, most))
        value = Ref(given.type, entry.span, given.slot)
        known(value, *filter(None, [low, high]))
        if given.type != POOL:
            ordered(value)
        for bound in filter(None, [low, high]):
            self.forbid_chance(bound, "a bound")
        words = self.checker.program.ladders[given.type.name] if given.type.kind == "ladder" else None
        absent = fixed(entry.span, None)
        rest = [low or absent, high or absent, fixed(entry.span, entry.name), fixed(entry.span, words)]
        pairs = ((least, low), (most, high))
        texts = (
            " ".join(one.text.split()) if one and not isinstance(node, Const) else "" for one, node in pairs
        )
        rest.append(fixed(entry.span, tuple(texts)))
        body = self.slots[given.slot].body
        known(*filter(None, [body]))
        if default and isinstance(body, Const) and all(isinstance(part, Const) for part in rest):
            try:
                ops.bounded(body.value, *(part.value for part in rest if isinstance(part, Const)))
            except Fault as fault:
                written = [value for value in (default, least, most) if value]
                fault.message = f"the default of {fault.message}"
                raise fault.at(max(written, key=lambda value: value.layer.index).span) from None
        return apply(given.type, entry.span, ops.bounded, value, *rest)

    def forbid_chance(self, node: Node, what: str) -> None:
        if culprit := find_chance(self.checker, self.slots, node):
            hint = "to hold dice that are thrown later, write pool(...); to throw them, use a rule or a step"
            if is_bought(self.checker, culprit):
                hint = "a modifier with 'costs' or 'policy' is a choice: move it to a tag of the rule that throws the dice"
            is_within = culprit.span.source is node.span.source and culprit.span.start >= node.span.start
            span = culprit.span if is_within else node.span
            raise Fault("chance", f"{what} cannot depend on a throw or a choice", hint, span)

    def finish(self, result: Node, repeat: Repeat | None = None) -> Rule:
        rule = Rule(self.kind, self.name, self.origin, self.inputs, self.slots, result, repeat)
        rules = self.checker.program.rules
        note_chance(rule, rules)
        rule.depth = depth_of(rule, rules)
        if rule.depth > self.checker.limits.chain:
            fault = over_limit(
                self.checker.limits, "chain", "too many steps and rules wait on one another here"
            )
            self.checker.report(fault, self.origin.span)
            return replace(rule, result=poison(result.span), depth=0)
        return rule
