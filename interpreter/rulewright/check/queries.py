"""Checks what a caller asks of a book that has been checked: a rule with inputs, or any formula."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from rulewright.base.diagnostics import Findings, Remedy
from rulewright.base.errors import Fault, InputError
from rulewright.base.positions import Span
from rulewright.book.model import Entry, Model, Value
from rulewright.check.builders import BUILDERS
from rulewright.check.calls import Given, call_of, copy_with, match_arguments, written_fields
from rulewright.check.conversions import apply, known
from rulewright.check.frames import Frame
from rulewright.check.misreadings import MISREAD, warn_of_no_dice
from rulewright.check.records import field_named, read_field
from rulewright.check.scope import Variables
from rulewright.check.sheets import fields_given
from rulewright.check.state import Checker, Use
from rulewright.program import operations as ops
from rulewright.program.nodes import Call, Const, If, Node, Origin, Ref, walk
from rulewright.program.rules import Rule, Slot, reach
from rulewright.program.unread import blank_die, blanks_thrown, plain_part, warn_of_unread
from rulewright.program.whole import Program
from rulewright.source.nodes import Scalar
from rulewright.values.types import BOOLEAN, POOL, Type, list_of

_Result = TypeVar("_Result")


class Checked(NamedTuple):
    """A book without errors."""

    model: Model
    program: Program

    def top(self, key: Literal["id", "title", "doc"]) -> str:
        """Of the top book; empty where there are only plain dice."""
        if not self.model.layers:
            return ""
        top = self.model.layers[-1]
        return self.model.doc_of(top) if key == "doc" else getattr(top, key)

    def constants_set(self) -> list[tuple[str, str]]:
        """The name and formula of each value that a caller has given a constant, oldest first."""
        return [
            (name, value.text)
            for name, constant in self.model["constants"].items()
            for value in reversed(constant["value"].history())
            if value.span.source.typed
        ]


class Query(NamedTuple):
    program: Program
    """The book's, with whatever more rules the query needs."""
    rule: Rule
    """Takes no inputs. With `given`, its result is a list of the answer, which is empty where that test fails."""
    type: Type
    """Of the answer."""
    given: Span | None = None
    view: Rule | None = None
    """The rule that `of` and `given` were added to, if they look into one."""
    notes: tuple[str, ...] = ()


Views = dict[tuple[Rule, str | None, str | None], tuple[Rule, Type]]
"""What `of` and `given` have made of a rule before, so that asking with other inputs shares its work."""

_MOST_VIEWS = 32


def ask(
    book: Checked, span: Span, work: Callable[[Checker], _Result], findings: Findings | None = None
) -> _Result:
    """Runs `work` on a checker that leaves the book as it is. Raises `InputError` with all that it found."""
    findings = findings or Findings()
    program = replace(book.program, rules=dict(book.program.rules), records=dict(book.program.records))
    checker = Checker(book.model, program, findings, BUILDERS)
    result = checker.attempt(span, work, checker)
    if (findings.reports and findings.errors) or result is None:
        raise InputError("", findings.errors)
    return result


def notes_of(findings: Findings) -> tuple[str, ...]:
    """The warnings about what a caller typed. Those about a book are for `lint` to tell."""
    typed = [found for found in findings.all if found.file.startswith("<")]
    return tuple(dict.fromkeys(f"{found.message}; {found.hint}" for found in typed))


def check_unread(query: Query, model: Model, findings: Findings) -> None:
    rules, own = query.program.rules, list(query.rule.reach(*query.rule.roots()))
    has_plain = query.rule.counts_symbols and any(map(plain_part, own))
    has_blank = any(blank_die(rules, node) for node in own)
    if not (has_plain or has_blank):
        return
    nodes, called, waiting = [], {query.rule.id}, [query.rule]
    while waiting:
        rule = waiting.pop()
        for node in rule.reach(*rule.roots()):
            nodes.append((rule, node))
            if isinstance(node, Call) and node.rule not in called:
                called.add(node.rule)
                waiting.append(rules[node.rule])
    if has_plain:
        warn_of_unread(rules, nodes, findings)
    for node, die in blanks_thrown(rules, nodes) if has_blank else ():
        doc = " ".join(model["dice"][die.name].text("doc").split()) if die.name in model["dice"] else ""
        hint = f"write the dice that it stands for in its place. {doc}".strip()
        findings.warning(node.span, MISREAD, f"'{die.name}' counts as 0 here", hint)


def query_frame(checker: Checker, what: Value) -> Frame:
    return Frame(checker, "query", what.text, Origin(what.span, what.layer.id, False), "the formula")


def lower_query(
    checker: Checker,
    what: Value,
    inputs: Mapping[str, Value],
    of: Value | None = None,
    given: Value | None = None,
    views: Views | None = None,
) -> Query:
    """`of` and `given` see the inputs, steps and `result` of the rule that `what` names or calls."""
    frame = query_frame(checker, what)
    name = what.text.strip()
    if name in checker.model["rules"] and what.span.source.typed:
        rule = checker.rule("rule", name, Use(what.span))
        arguments = typed_arguments(frame, rule, inputs, what.span)
        result: Node = Call(rule.result.type, what.span, rule.id, arguments)
    else:
        result = _formula(frame, what, inputs)
    known(result)
    type, view = result.type, None
    if (of or given) and isinstance(result, Call) and result.rule.startswith("rule:"):
        view, type = _view_of(checker, checker.program.rules[result.rule], of, given, views)
        result = replace(result, type=view.result.type, rule=view.id)
    elif of or given:
        frame.slots["result"] = Slot(type, "step", "result", result, frame.origin, what.text)
        result, type = _looking_at(frame, Ref(type, what.span, "result"), of, given)
    return Query(checker.program, frame.finish(result), type, given.span if given else None, view)


def _formula(frame: Frame, what: Value, inputs: Mapping[str, Value]) -> Node:
    for value in inputs.values():
        frame.declare_step(Entry(value.key, value.layer), value, "input")
    result = frame.lower(what)
    known(result)
    used = {node.slot for node in reach(frame.slots, result) if isinstance(node, Ref)}
    for name, value in inputs.items():
        if name not in used:
            hint = "inputs go with a rule's bare name, or inside its brackets"
            fault = Fault("unknown-input", f"the formula does not use '{name}'", hint)
            if name in frame.checker.model["constants"]:
                fault.hint = f"to give a constant another value, use --set {name}=..."
                fault.remedy = Remedy(hint="to give a constant another value, set it under Rulings")
            frame.checker.report(fault, value.key.span)
    return result


def _view_of(
    checker: Checker, rule: Rule, of: Value | None, given: Value | None, views: Views | None
) -> tuple[Rule, Type]:
    key = rule, of.text if of else None, given.text if given else None
    found = (views or {}).get(key) or _looking_into(checker, rule, of, given)
    checker.program.rules[found[0].id] = found[0]
    if views is not None and not checker.findings.reports:
        if len(views) >= _MOST_VIEWS:
            views.clear()
        views[key] = found
    return found


def _looking_into(checker: Checker, rule: Rule, of: Value | None, given: Value | None) -> tuple[Rule, Type]:
    frame = Frame(checker, "query", f"{rule.name} within", rule.origin, f"rule '{rule.name}'")
    frame.inputs, frame.slots = rule.inputs, dict(rule.slots)
    entry = checker.model["rules"][rule.name]
    for name in [*rule.inputs, *entry.entries("steps")]:
        frame.declare("step", replace(entry.key, text=name), None, partial(slot_of, rule, name))
    result, type = _looking_at(frame, rule.result, of, given)
    return frame.finish(result, rule.repeat), type


def slot_of(rule: Rule, name: str, use: Use) -> Node:
    return Ref(rule.slots[name].type, use.span, name)


def _looking_at(frame: Frame, result: Node, of: Value | None, given: Value | None) -> tuple[Node, Type]:
    variables: dict[str, Callable[[Use], Node]] = {"result": lambda use: result}
    if result.type.is_record:
        fields = [name for name in frame.checker.program.records[result.type] if name not in frame.members]
        variables |= {name: partial(read_field, frame.checker, result, name) for name in fields}
    answer = frame.lower(of, None, variables) if of else result
    return answer_to(frame, answer, given, variables), answer.type


def answer_to(frame: Frame, answer: Node, given: Value | None, variables: Variables) -> Node:
    """The result of a `Query`."""
    if given is None:
        known(answer)
        return answer
    test = frame.lower(given, BOOLEAN, variables)
    kept = apply(list_of(answer.type), answer.span, ops.gather, answer)
    known(test)
    return If(kept.type, answer.span, test, kept, Const(kept.type, answer.span, ()))


def typed_arguments(
    frame: Frame, rule: Rule, inputs: Mapping[str, Value], span: Span
) -> tuple[tuple[str, Node], ...]:
    """A caller's `name=value` and `name.field=value`, as slots of the frame, so that their dice are explained."""
    arguments = []
    inputs = {name: _as_named(frame.checker, rule, name, value) for name, value in inputs.items()}
    for name, node in match_arguments(frame.checker, rule, nested_fields(frame, rule, inputs, {}), span):
        value = inputs.get(name)
        if value and node.type == POOL and rule.kind == "rule" and rule.inputs[name].required:
            warn_of_no_dice(frame.checker, value)
        if not isinstance(node, Const):
            frame.slots[name] = Slot(node.type, "step", name, node, frame.origin, value.text if value else "")
            node = Ref(node.type, node.span, name)
        arguments.append((name, node))
    return tuple(arguments)


def _as_named(checker: Checker, rule: Rule, input: str, value: Value) -> Value:
    """`Very high`, as people write it, for the book's `very_high`."""
    node, text = value.node, value.text.strip()
    name = text.lower().replace(" ", "_")
    if name == text or not isinstance(node, Scalar) or input not in rule.inputs:
        return value
    type, model, ladders = rule.inputs[input].type, checker.model, checker.program.ladders
    known = {*model["constants"], *model["roster"], *(word for words in ladders.values() for word in words)}
    if type.kind in ("text", "pool") or text in known or name not in known or len(name) != len(text):
        return value
    return replace(value, node=replace(node, text=node.text.replace(text, name)))


def nested_fields(
    frame: Frame, rule: Rule, values: Mapping[str, Value], held: Mapping[str, Node]
) -> list[Given]:
    """The arguments for `rule`. Dotted names change a record: the one given, else held, else the default."""
    checker = frame.checker
    grouped: dict[str, dict[str, Value]] = {}
    for path, value in values.items():
        name, _, rest = path.partition(".")
        grouped.setdefault(name, {})[rest] = value

    def changed(name: str, changes: dict[str, Value], type: Type) -> Node:
        whole = changes.get("")
        changes = {path: value for path, value in changes.items() if path}
        use = Use(next(iter(changes.values())).key.span)
        if type.kind != "sheet":
            message = f"'{name}' is {type.described}, which has no fields to change"
            raise Fault("type", message, f"write {name}=...", use.span)
        maker = checker.rule("sheet", type.name, use)
        default = rule.slots[rule.inputs[name].slot].body
        record = frame.lower(whole, type) if whole else held.get(name, default)
        if record is None:
            return call_of(checker, maker, nested_fields(frame, maker, changes, {}), use.span)
        if record is default and any(isinstance(node, Ref) for node in walk(record)):
            message = f"the default of '{name}' depends on other inputs"
            raise Fault("missing-input", message, f"give {name}=... too", use.span)
        known(record)
        inner = written_fields(checker, record)
        if inner is None:
            names = {path.partition(".")[0] for path in changes}
            inner = {
                field: read_field(checker, record, field, use)
                for field in names
                if field_named(checker, type, field, use)
            }
        return copy_with(checker, record, nested_fields(frame, maker, changes, inner), use)

    return [
        fields_given(frame, {name: changes[""]})[0]
        if list(changes) == [""]
        else Given(name, next(iter(changes.values())).key.span, partial(changed, name, changes))
        for name, changes in grouped.items()
    ]
