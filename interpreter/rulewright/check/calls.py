"""Calls of rules, sheets, roster entries and built-ins, and look-ups in tables."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from rulewright.base.diagnostics import Remedy
from rulewright.base.errors import Fault
from rulewright.base.positions import Span
from rulewright.base.wording import counted, listed, suggest
from rulewright.book.later_names import later_names
from rulewright.book.model import SECTIONS
from rulewright.check.builtins import BUILTINS, COUNTING, TAKING_POOLS, Site
from rulewright.check.conversions import apply, bare_roll, convert, known, poison, repeated
from rulewright.check.declarations import Candidate, first_meaning
from rulewright.check.dice import as_die
from rulewright.check.misreadings import warn_of_printed_numbers, warn_of_thrown_size
from rulewright.check.records import FIGHTER, fields_of
from rulewright.check.scope import Scope
from rulewright.check.state import Checker, Use
from rulewright.formula import syntax
from rulewright.program import operations as ops
from rulewright.program import totals
from rulewright.program.nodes import Apply, Call, Choose, Const, Mark, Node, Ref, Throw
from rulewright.program.rules import Rule, rule_id
from rulewright.source.quoting import written
from rulewright.values.types import BOOLEAN, INTEGER, NOTHING, TEXT, UNKNOWN, Type

Arguments = tuple[tuple[str, Node], ...]
_CALLED = ("rules", "sheets", "roster", "conditions")


class Given(NamedTuple):
    """An argument that has not been matched to an input yet."""

    name: str | None
    span: Span
    lower: Callable[[Type], Node]
    age: int = 0
    """How many `previous(...)` it stands beneath. A younger argument for the same input takes its place."""


class Called(NamedTuple):
    """What a call names, the formula that names it, and all that is given to it."""

    callee: syntax.Name
    scope: Scope
    given: list[Given]


def called(scope: Scope, expr: syntax.Call) -> Called:
    """`previous(name=value)` is the call that the replaced formula makes, with those inputs given anew."""
    given = given_in(scope, expr)
    age = 0
    while expr.callee.name == "previous":
        use = scope.use(expr.callee)
        if unnamed := next((argument for argument in given if argument.name is None), None):
            raise Fault("arguments", "'previous' takes inputs by name", "write name=value", unnamed.span)
        scope = scope.frame.written_out(scope, use)
        while scope.value.text.strip() == "previous":
            scope = scope.frame.written_out(scope, use)
        old = syntax.ungrouped(scope.tree())
        if not isinstance(old, syntax.Call) or _is_builtin(scope.checker, old.callee.name):
            message = (
                "'previous' takes inputs only where the formula that it replaces is a call that names them"
            )
            raise Fault("arguments", message, f"that formula is at {scope.value.span.place}", use.span)
        expr, age = old, age + 1
        given = [argument._replace(age=age) for argument in given_in(scope, expr)] + given
    return Called(expr.callee, scope, given)


def _is_builtin(checker: Checker, name: str) -> bool:
    return name in BUILTINS and not any(name in checker.model[section] for section in (*_CALLED, "maneuvers"))


def call(scope: Scope, expr: syntax.Call, want: Type | None) -> Node:
    target = called(scope, expr)
    checker, name, home = scope.checker, target.callee.name, target.scope
    candidates = [
        Candidate(
            SECTIONS[section], entry.key, entry.layer, partial(_call_entry, scope, expr, target, section)
        )
        for section in _CALLED
        if (entry := checker.model[section].get(name))
    ]
    if name in BUILTINS:
        candidates.append(
            Candidate("built-in function", None, None, lambda: _call_builtin(scope, expr, want))
        )
    if not candidates:
        for argument in expr.arguments:
            scope.lower(argument.value)
        message = f"there is no rule or function called '{name}'"
        raise Fault("unknown-name", message, _hint(checker, name), home.span(target.callee))
    return first_meaning(checker, candidates, scope.frame.author(home.value), scope.span(expr)).meaning()


def _hint(checker: Checker, name: str) -> str:
    model = checker.model
    if name in model["tables"]:
        return f"a table takes square brackets: {name}[...]"
    if name in model["maneuvers"]:
        return "a formula cannot perform a maneuver; an effect does, with 'do:'"
    others = {"len": "count", "int": "floor", "ceiling": "ceil", "total": "sum", "str": "text"}
    if name in others:
        return f"write {others[name]}(...)"
    callable_ = [*BUILTINS, *model["rules"], *model["sheets"], *model["roster"]]
    return suggest(name, callable_, f"the built-in functions are {', '.join(BUILTINS)}")


def _call_builtin(scope: Scope, expr: syntax.Call, want: Type | None) -> Node:
    name = expr.callee.name
    builtin = BUILTINS[name]
    values = [argument.value for argument in expr.arguments]
    alike = 0 if name == "text" else 1 if name in COUNTING else len(values)
    arguments = [*scope.together(values[:alike], want), *map(scope.lower, values[alike:])]
    if named := next((argument.name for argument in expr.arguments if argument.name), None):
        message = f"{name} takes its values in order, without names"
        raise Fault("arguments", message, f"write {builtin.usage}", scope.span(named))
    least, most = builtin.takes
    if not least <= len(arguments) <= (most or len(arguments)):
        raise Fault(
            "arguments", f"{name} cannot take {counted(len(arguments), 'value')}", f"write {builtin.usage}"
        )
    known(*arguments)
    if name in TAKING_POOLS:
        arguments[0] = as_die(scope.checker, arguments[0])
    node = builtin.lower(Site(scope.checker.program, scope.span(expr)), *arguments)
    if isinstance(node, Throw | Choose) and node.mark is None:
        node.mark = scope.mark("throw" if isinstance(node, Throw) else "choice", expr)
    elif name == "drawn":
        node.mark = scope.mark("list", expr)
    return node


def given_in(scope: Scope, expr: syntax.Call) -> list[Given]:
    def given(argument: syntax.Argument) -> Given:
        name = argument.name.name if argument.name else None
        return Given(name, scope.span(argument.name or argument), partial(scope.lower, argument.value))

    return [given(argument) for argument in expr.arguments]


def _call_entry(scope: Scope, expr: syntax.Call, target: Called, section: str) -> Node:
    checker, span = scope.checker, scope.span(expr)
    name, use, given = target.callee.name, target.scope.use(target.callee), target.given
    if section == "roster":
        if unnamed := next((argument for argument in given if argument.name is None), None):
            message = "a copy of a roster entry takes its changes by name"
            raise Fault("arguments", message, "write field=value", unnamed.span)
        entry = checker.rule("roster", name, use)
        original = Call(entry.result.type, span, entry.id, ())
        copy = copy_with(checker, original, given, use)
        return replace(copy, span=span, mark=scope.mark("name", expr, entry.origin))
    rule = checker.rule("rule" if section == "rules" else "sheet", name, use)
    return call_of(checker, rule, given, span, scope.mark("call" if section == "rules" else "name", expr))


def call_of(
    checker: Checker, rule: Rule, given: Sequence[Given], span: Span, mark: Mark | None = None
) -> Call:
    if rule.kind == "sheet":
        given = _as_printed(checker, rule, given)
        rule = _taking_totals(checker, rule, [argument.name for argument in given], Use(span))
    return Call(rule.result.type, span, rule.id, match_arguments(checker, rule, given, span), mark=mark)


def _as_printed(checker: Checker, maker: Rule, given: Sequence[Given]) -> Sequence[Given]:
    """A field whose own word was taken, such as `hide_skill`, can be given by that word if it is an alias."""
    others = {one.name for one in given if one.name and one.name not in maker.slots}
    sheet = checker.model["sheets"].get(maker.name) if others else None
    meant = {
        word: name
        for name, field in (sheet.entries() if sheet else {}).items()
        for alias in field.words("aliases")
        if (word := alias.text.lower()) in others and name.startswith(f"{word}_")
    }
    return [one._replace(name=meant.get(one.name or "", one.name)) for one in given]


def _taking_totals(checker: Checker, maker: Rule, names: Sequence[str | None], use: Use) -> Rule:
    """The sheet's rule that takes the derived fields among `names`."""
    if others := [name for name in names if name and name not in maker.inputs]:
        known_totals = checker.noted(_totals, maker.name, use=use)
        if given := sorted({name for name in others if name in known_totals or name == totals.KEPT}):
            return checker.rule("sheet", "@".join([maker.name, *given]), use)
    return maker


def _totals(checker: Checker, sheet: str, use: Use) -> dict[str, frozenset[str]]:
    """The derived fields that can be given, each with the fields that it rests on."""
    maker = checker.rule("sheet", sheet, use)
    return {
        name: frozenset(node.slot for node in maker.reach(Ref(type, use.span, name)) if isinstance(node, Ref))
        for name, type in (totals.totals_of(maker) if sheet in checker.model["sheets"] else {}).items()
    }


def match_arguments(
    checker: Checker, rule: Rule, given: Sequence[Given], span: Span, filled: Sequence[str] = ()
) -> Arguments:
    """Gives each argument to its input, converted. The inputs in `filled` need none."""
    noun = "field" if rule.kind == "sheet" else "input"
    order = _in_order(checker, rule) if given and given[0].name is None else list(rule.inputs)
    matched: dict[str, Node] = {}
    for position, argument in enumerate(given):
        if argument.name is None and any(earlier.name for earlier in given[:position]):
            message = "a value without a name cannot follow one with a name"
            raise Fault("arguments", message, "write name=value", argument.span)
        if argument.name is None and position >= len(order):
            hint = f"its {noun}s are {listed(order)}" if order else f"write {rule.name}()"
            raise Fault(
                "arguments", f"'{rule.name}' takes only {counted(len(order), noun)}", hint, argument.span
            )
        name = argument.name or order[position]
        if any(later.name == name and later.age < argument.age for later in given[position:]):
            continue
        if name not in rule.inputs and _is_later_argument(checker, rule, name, argument.span):
            continue
        if name in matched:
            raise Fault("arguments", f"'{name}' is given twice", "remove one", argument.span)
        node = checker.attempt(argument.span, _argument, checker, rule, name, argument)
        matched[name] = node or poison(argument.span)
    misnamed = any(name not in rule.inputs for name in matched)
    missing = [
        name for name in order if rule.inputs[name].required and name not in matched and name not in filled
    ]
    if missing and not misnamed:
        wanted = listed(f"{name} ({rule.inputs[name].type})" for name in missing)
        hint = "add " + " ".join(f"{name}=..." for name in missing)
        if order[0] == "actor" and given and not given[0].name and matched["actor"].type == UNKNOWN:
            hint = f"whoever makes it comes first, as in {rule.name}(actor, ...)"
        if rule.kind == "sheet":
            hint = f"give {listed(missing)} a value here, or a default in the sheet"
        raise Fault(
            "missing-input", f"'{rule.name}' needs the {noun}{'s' * (len(missing) > 1)} {wanted}", hint, span
        )
    known(*matched.values())
    return tuple(matched.items())


def _is_later_argument(checker: Checker, rule: Rule, name: str, span: Span) -> bool:
    """A house rule that replaces a rule could not have known of the inputs that the game has come to pass."""
    later = checker.index("later names", later_names)
    return any(
        layer.found.bundled
        and span.source in layer.sources
        and f"{rule.name}.{name}" in later.get(layer.id, ())
        for layer in checker.model.layers
    )


def _in_order(checker: Checker, rule: Rule) -> list[str]:
    """An input that a released book has gained goes after a house rule's own, which keep their places."""
    is_entry = rule.kind in ("rule", "maneuver", "sheet") and _has_later(checker, rule)
    entry = checker.model[f"{rule.kind}s"].get(rule.name) if is_entry else None
    parts = {} if not entry else entry.entries() if rule.kind == "sheet" else entry.entries("inputs")

    def is_later(name: str) -> bool:
        book = parts[name].layer.id if name in parts else ""
        word = name.removesuffix(f"_{book}".replace("-", "_"))
        return not {word, f"{rule.name}.{word}"}.isdisjoint(
            checker.index("later names", later_names).get(book, ())
        )

    is_released = entry and rule.name not in checker.index("later names", later_names).get(entry.layer.id, ())
    return sorted(rule.inputs, key=is_later) if is_released else list(rule.inputs)


def _has_later(checker: Checker, rule: Rule) -> bool:
    def index() -> tuple[str, ...]:
        return tuple(chain.from_iterable(later_names().values()))

    if not any(layer.found.bundled for layer in checker.model.layers):
        return False
    later = checker.index("all later names", index)
    return any(name.startswith(later) or f"{rule.name}.{name}".startswith(later) for name in rule.inputs)


def _argument(checker: Checker, rule: Rule, name: str, argument: Given) -> Node:
    if name not in rule.inputs:
        raise _no_such_input(checker, rule, name)
    type = rule.inputs[name].type
    node = argument.lower(type)
    if rule.kind == "sheet" and type == INTEGER and bare_roll(node):
        warn_of_thrown_size(name, node.span, checker.findings)
    if rule.kind == "sheet" and type.is_numeric:
        warn_of_printed_numbers(name, node.span, checker.findings)
    is_of_conditions = type.item.name in checker.model["conditions"] and type.item.kind == "sheet"
    if is_of_conditions and isinstance(node, Const) and node.type == BOOLEAN:
        node = Const(INTEGER, node.span, int(node.value))
    if is_of_conditions and node.type == INTEGER:
        return _conditions(checker, type.item, node)
    try:
        return convert(node, type)
    except Fault as fault:
        purpose = f"to look up '{rule.name}'" if rule.kind == "table" else f"for '{name}'"
        fault.message = fault.message.replace(" here,", f" {purpose},", 1)
        if type.kind == "ladder":
            fault.hint = f"use {listed(checker.program.ladders[type.name], 'or')}"
        if type == TEXT:
            fault.hint = "put text in 'quotes'"
        if type == INTEGER and re.fullmatch(r"\d+ */ *\d+", written(node.span)):
            fault.hint = (
                f"for so many out of so many, give each number in its own field; to divide, {fault.hint}"
            )
        if is_of_conditions and type.of:
            fault.hint = f"write how many, as in 1, or each with its fields, as in [{type.item.name}(...)]"
        raise


def _no_such_input(checker: Checker, rule: Rule, name: str) -> Fault:
    noun = "field" if rule.kind == "sheet" else "input"
    rule = checker.program.rules.get(rule_id(rule.kind, rule.name), rule) if rule.shows else rule
    everything = f"its {noun}s are {listed(rule.inputs)}" if rule.inputs else "it takes none"
    can_take = [*rule.inputs, *(totals.totals_of(rule) if rule.name in checker.model["sheets"] else ())]
    hint, remedy = suggest(name, can_take if rule.kind == "sheet" else rule.inputs, everything), Remedy()
    if name in rule.slots:
        hint = f"'{name}' is worked out, and cannot be given; {everything}"
    elif name in checker.model["constants"]:
        hint = f"'{name}' is a constant: use --set {name}=..., or change it in a house rule"
        remedy = Remedy(hint=f"'{name}' is a constant: set it under Rulings, or change it in a house rule")
    return Fault("unknown-input", f"'{rule.name}' has no {noun} called '{name}'", hint).mended_by(remedy)


def _conditions(checker: Checker, condition: Type, count: Node) -> Node:
    """A number, where a list of conditions belongs, is that many fresh ones."""
    span = count.span
    maker = checker.rule("sheet", condition.name, Use(span))
    one = Call(condition, span, maker.id, match_arguments(checker, maker, [], span))
    return repeated(one, count)


def copy_with(checker: Checker, record: Node, changes: Sequence[Given], use: Use) -> Call:
    """A sheet's record with some fields changed. One made from a roster entry works its defaults out anew."""
    known(record)
    if record.type.kind != "sheet":
        message = f"this is {record.type.described}, which has no fields to change"
        raise Fault("type", message, "give it a whole value", use.span)
    maker = checker.rule("sheet", record.type.name, use)
    changes = _as_printed(checker, maker, changes)
    kept = written_fields(checker, record)
    if kept is None:
        fields = fields_of(checker, record.type, use)
        position = {name: Const(INTEGER, use.span, fields[name].position) for name in maker.inputs}
        kept = {
            name: apply(fields[name].type, use.span, ops.field, record, at) for name, at in position.items()
        }
        has_moved = bool(checker.noted(_totals, maker.name, use=use))
    elif has_moved := any(name not in maker.inputs for name in kept):
        # A total that was given to the original moves with the fields that it rests on.
        names, rests_on = {change.name for change in changes}, checker.noted(_totals, maker.name, use=use)
        moved = [name for name in kept if name not in names and names & rests_on.get(name, frozenset())]
        kept, has_moved = {name: node for name, node in kept.items() if name not in moved}, bool(moved)
    if has_moved:
        kept[totals.KEPT] = Apply(NOTHING, use.span, totals.offsets_of, (record,))
    maker = _taking_totals(checker, maker, [*kept, *(change.name for change in changes)], use)
    changed = dict(match_arguments(checker, maker, changes, use.span, filled=list(kept)))
    return Call(record.type, use.span, maker.id, tuple({**kept, **changed}.items()), _gear_entry(record))


def _gear_entry(record: Node) -> str:
    if not isinstance(record, Call) or record.type == FIGHTER:
        return ""
    kind, _, name = record.rule.partition(":")
    return name if kind == "roster" else record.copy_of


def written_fields(checker: Checker, record: Node) -> dict[str, Node] | None:
    """The fields that were given to a record's sheet, if it was made in plain sight."""
    while isinstance(record, Call) and record.rule.startswith("roster:"):
        record = checker.program.rules[record.rule].result
    return dict(record.arguments) if isinstance(record, Call) and record.rule.startswith("sheet:") else None
