"""Parses a formula, within the limits."""

import re

from rulewright.base.limits import Limits, over_limit
from rulewright.formula import syntax
from rulewright.formula.short_cuts import simple_tree
from rulewright.formula.syntax import Expr
from rulewright.source.nodes import Scalar

_QUOTED_OR_DIGITS = re.compile(r"""'[^'\n]*'|"[^"\n]*"|([0-9]+)""")


def parse(scalar: Scalar, limits: Limits) -> Expr:
    """Raises a `Fault` that points into the scalar."""
    text = scalar.text
    if len(text) > limits.digits:
        _check_digits(scalar, limits)
    if simple := simple_tree(text):
        return simple
    # Lark is slow to import, and a roll from a cached book seldom needs it.
    from rulewright.formula.builder import build_tree

    tree = build_tree(scalar)
    if len(text) > limits.depth:
        _check_depth(scalar, tree, limits)
    return tree


def _check_digits(scalar: Scalar, limits: Limits) -> None:
    for found in _QUOTED_OR_DIGITS.finditer(scalar.text):
        if len(found[1] or "") > limits.digits:
            raise over_limit(limits, "digits", "this number is too long").at(scalar.span_of(*found.span()))


def _check_depth(scalar: Scalar, tree: Expr, limits: Limits) -> None:
    waiting = [(tree, 0)]
    while waiting:
        expr, depth = waiting.pop()
        if depth > limits.depth:
            fault = over_limit(limits, "depth", "this formula is nested too deeply")
            fault.hint = "give its parts steps of their own"
            raise fault.at(scalar.span_of(expr.start, expr.end))
        waiting += [(child, depth + 1) for child in syntax.children(expr)]
