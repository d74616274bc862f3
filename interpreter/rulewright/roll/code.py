"""Short ways to build Python's syntax tree. No text from a book is ever part of one."""

import ast
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

_Tree = TypeVar("_Tree", bound=ast.mod)
_LOAD = ast.Load()
_KINDS = {
    kind for kind in vars(ast).values() if getattr(kind, "_fields", ()) or getattr(kind, "_attributes", ())
}
"""All but operators and contexts, which have neither parts nor a line."""


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier, _LOAD)


def attribute(owner: ast.expr, identifier: str) -> ast.expr:
    return ast.Attribute(owner, identifier, _LOAD)


def call(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.Call(function, list(arguments), [])


def of_run(identifier: str) -> ast.expr:
    return attribute(name("run"), identifier)


def on_run(method: str, *arguments: ast.expr) -> ast.expr:
    return call(of_run(method), *arguments)


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [operator], [right])


def item(owner: ast.expr, index: ast.expr | int) -> ast.expr:
    return ast.Subscript(owner, ast.Constant(index) if isinstance(index, int) else index, _LOAD)


def group(items: Iterable[ast.expr]) -> ast.expr:
    return ast.Tuple(list(items), _LOAD)


def last_of(*items: ast.expr) -> ast.expr:
    return item(group(items), -1) if len(items) > 1 else items[0]


def keep(identifier: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(ast.Name(identifier, ast.Store()), value)


def assign(identifiers: str | Sequence[str], value: ast.expr) -> ast.stmt:
    targets = [identifiers] if isinstance(identifiers, str) else identifiers
    return ast.Assign([ast.Name(target, ast.Store()) for target in targets], value)


def when(test: ast.expr, *body: ast.stmt, otherwise: Sequence[ast.stmt] = ()) -> ast.stmt:
    return ast.If(test, list(body) or [ast.Pass()], list(otherwise))


def spend(counter: str, amount: ast.expr, if_used_up: ast.expr) -> list[ast.stmt]:
    """Counts down one of the run's allowances."""
    return [
        ast.AugAssign(ast.Attribute(name("run"), counter, ast.Store()), ast.Sub(), amount),
        when(compare(of_run(counter), ast.Lt(), ast.Constant(0)), ast.Expr(if_used_up)),
    ]


def is_unset(identifier: str) -> ast.expr:
    return compare(name(identifier), ast.Is(), name("UNSET"))


def define(
    identifier: str, parameters: Sequence[str], body: Sequence[ast.stmt], optional: int = 0
) -> ast.stmt:
    """The last `optional` parameters default to `UNSET`."""
    function = ast.parse("def f(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name, function.body = identifier, list(body) or [ast.Pass()]
    function.args.args = [ast.arg(parameter) for parameter in parameters]
    function.args.defaults = [name("UNSET") for _ in range(optional)]
    return function


def at_line(code: ast.expr, line: int) -> ast.expr:
    code.lineno = code.end_lineno = line
    code.col_offset = code.end_col_offset = 0
    return code


def located(tree: _Tree) -> _Tree:
    """Gives each node without a line its parent's. It is a quicker `ast.fix_missing_locations`."""
    waiting: list[tuple[Iterable[Any], int]] = [([tree], 1)]
    for parts, line in waiting:
        for part in parts:
            if (kind := type(part)) is list:
                waiting.append((part, line))
            elif kind in _KINDS:
                fields = part.__dict__
                own = fields.setdefault("lineno", line)
                fields["col_offset"] = 0
                if kind is not ast.Name and kind is not ast.Constant:
                    waiting.append((fields.values(), own))
    return tree
