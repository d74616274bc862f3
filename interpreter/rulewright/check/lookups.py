"""Look-ups in tables: a whole row, a named column of it, or the cell that a second key picks."""

import re
from functools import partial
from itertools import pairwise

from rulewright.base.errors import Fault
from rulewright.base.limits import Meter
from rulewright.base.wording import listed, suggest
from rulewright.check import names, row_keys
from rulewright.check.calls import Given, match_arguments
from rulewright.check.conversions import apply, fixed, known, mismatch, number
from rulewright.check.declarations import check_name
from rulewright.check.records import field_named
from rulewright.check.scope import Scope
from rulewright.check.state import Checker, sound
from rulewright.formula import syntax
from rulewright.program import operations as ops
from rulewright.program.nodes import Call, Const, Interval, Node
from rulewright.source.nodes import Scalar
from rulewright.values.types import INTEGER, TEXT, Type

ANY_COLUMN = "*"
"""Names the rule of a table that takes a column's position too."""


def lookup(scope: Scope, expr: syntax.Lookup, column: syntax.Name | None, whole: syntax.Expr) -> Node:
    checker, name, use = scope.checker, expr.table.name, scope.use(expr.table)
    tables = checker.model["tables"]
    if name not in tables:
        scope.lower(expr.key)
        hint = suggest(name, tables, "for an item of a list, write item(list, position)")
        if name in checker.model["rules"]:
            hint = f"a rule takes round brackets: {name}(...)"
        raise Fault("unknown-name", f"there is no table called '{name}'", hint, use.span)
    columns = sound(tables[name]).entries("columns")
    given = [Given("key", scope.span(expr.key), partial(scope.lower, expr.key))]
    part = column.name if column else ""
    if column:
        field_named(checker, Type("row", name), column.name, scope.use(column))
    elif isinstance(expr.column, syntax.Name) and _names_a_column(scope, name, expr.column.name):
        part = expr.column.name
    elif expr.column:
        span = scope.span(expr.column)
        if not columns:
            hint = f"give it 'columns', or write {name}[{scope.written(expr.key)}]"
            raise Fault("arguments", f"the table '{name}' has no columns, so it takes one key", hint, span)
        position = _position(scope, name, scope.lower(expr.column))
        part = ANY_COLUMN
        given.append(Given("column", span, lambda type: position))
    table = checker.rule("table", f"{name}.{part}" if part else name, use)
    keys = match_arguments(checker, table, given, use.span)
    return Call(table.result.type, scope.span(whole), table.id, keys, mark=scope.mark("row", whole))


def _names_a_column(scope: Scope, table: str, word: str) -> bool:
    return word in scope.checker.model["tables"][table].entries("columns") and not names.has_meaning(
        scope, word
    )


def _position(scope: Scope, table: str, key: Node) -> Node:
    """Of the column that a key picks, from 0."""
    known(key)
    headings = [entry.key for entry in scope.checker.model["tables"][table].entries("columns").values()]
    words = tuple(heading.text for heading in headings)
    picks: tuple[str | Interval, ...] = words
    if key.type.kind == "ladder":
        key = apply(
            TEXT, key.span, ops.field, fixed(key.span, scope.checker.program.ladders[key.type.name]), key
        )
    elif key.type.is_numeric:
        key = number(key)
        numbered = [keys_of_heading(heading) for heading in headings]
        if any(numbered):
            picks = tuple(keys or word for keys, word in zip(numbered, words, strict=True))
        elif _hold_other_numbers(words):
            message = f"a number may be a position, or the one in a column's name: {listed(words)}"
            hint = f"head each column of '{table}' with its number alone, or pick one by its name"
            raise Fault("type", message, hint, key.span)
        else:
            picks = tuple(Interval(place, place) for place in range(1, len(words) + 1))
            words = tuple(f"{place} ({word})" for place, word in enumerate(words, 1))
    elif key.type != TEXT:
        raise mismatch(key, "a number or a word", f"the columns of '{table}' are {listed(words)}")
    arguments = (picks, table, listed(words))
    if isinstance(key, Const):
        try:
            return Const(
                INTEGER, key.span, ops.column_for(Meter(scope.checker.limits), key.value, *arguments)
            )
        except Fault as fault:
            raise fault.at(key.span) from None
    return apply(INTEGER, key.span, ops.column_for, key, *(fixed(key.span, part) for part in arguments))


def _hold_other_numbers(words: tuple[str, ...]) -> bool:
    """As `level_2, level_3` do, where counting from 1 would pick the wrong one."""
    numbers = [(place, re.findall("[0-9]+", word)) for place, word in enumerate(words, 1)]
    return sum(bool(found) for _, found in numbers) > 1 and any(
        found not in ([], [str(place)]) for place, found in numbers
    )


def keys_of_heading(heading: Scalar) -> Interval | None:
    """The numbers that a column is for, where it is headed as a row would be: `3`, `1-3` or `16+`."""
    if not any(map(str.isdigit, heading.text)) or syntax.NAME.fullmatch(heading.text):
        return None
    try:
        return row_keys.read_key(heading, None, whole=False)
    except Fault:
        return None


def check_headings(checker: Checker, headings: list[Scalar]) -> None:
    numbered = [(keys, heading) for heading in headings if (keys := keys_of_heading(heading))]
    for heading in set(headings).difference(heading for _, heading in numbered):
        check_name(checker, heading, "column", after_dot=True)
    numbered.sort(key=lambda pair: row_keys.start(pair[0]))
    for (keys, first), (more, second) in pairwise(numbered):
        if row_keys.overlap(keys, more, whole=False):
            message = f"the columns '{first.text}' and '{second.text}' overlap"
            checker.findings.error(second.span, "row-overlap", message, "narrow one of them")
