"""Gives a checked book's constants other values, as `--set` and an example's `set` do."""

from collections.abc import Mapping
from dataclasses import replace

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import listed, suggest
from rulewright.book.model import Entry, Value
from rulewright.check.book import check_book
from rulewright.check.conversions import convert
from rulewright.check.queries import Checked, ask, query_frame
from rulewright.check.state import Checker, origin_of
from rulewright.program.nodes import Const
from rulewright.program.rules import Rule, rule_id
from rulewright.values.types import INTEGER, NUMBER, POOL


def with_constants(book: Checked, settings: Mapping[str, Value], noted: Findings | None = None) -> Checked:
    """Raises `InputError`. Warnings about the settings go to `noted`."""
    if not settings:
        return book
    constants = dict(book.model["constants"])
    model = replace(book.model, sections={**book.model.sections, "constants": constants})

    def plain_rules(checker: Checker) -> list[Rule]:
        found = [
            checker.attempt(value.key.span, _set, checker, constants, name, value)
            for name, value in settings.items()
        ]
        return list(filter(None, found))

    plain = ask(book, next(iter(settings.values())).span, plain_rules, noted)
    if len(plain) == len(settings):
        return Checked(
            model, replace(book.program, rules=book.program.rules | {rule.id: rule for rule in plain})
        )
    findings = Findings()
    program, _ = check_book(model, findings, book.program.limits, {}, plain)
    if findings.errors:
        raise InputError(f"the book does not work with that value for {listed(settings)}:", findings.errors)
    return Checked(model, program)


def _set(checker: Checker, constants: dict[str, Entry], name: str, value: Value) -> Rule | None:
    """The constant's new rule, if it is a plain value of the old type, which leaves the rest as it was checked."""
    if name not in constants:
        hint = suggest(
            name, constants, f"its constants are {listed(constants)}" if constants else "it has none"
        )
        raise Fault("unknown-name", f"this book has no constant called '{name}'", hint)
    old = checker.program.rules[rule_id("constant", name)]
    type = old.result.type
    value = replace(value, changed=True, previous=constants[name]["value"])
    constants[name] = replace(constants[name], children={**constants[name].children, "value": value})
    frame = query_frame(checker, value)
    if type == INTEGER:
        # A whole number may be standing in for a fraction or a pool.
        node = frame.scope(value).loosely(type)
        node = node if node.type in (NUMBER, POOL) else convert(node, type)
    else:
        node = frame.lower(
            value, type, declared=value.span.source.typed and not value.text.startswith(("'", '"'))
        )
    frame.forbid_chance(node, "a constant")
    is_plain = isinstance(node, Const) and node.type == type
    return replace(old, origin=origin_of(value), slots={}, result=node) if is_plain else None
