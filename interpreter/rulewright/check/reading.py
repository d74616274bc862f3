"""Parses a formula. Only one that cannot be ours is tried as the notation of other dice tools."""

import re
from collections.abc import Container

from rulewright.base.errors import Fault
from rulewright.check.state import Checker
from rulewright.formula import syntax
from rulewright.formula.syntax import Expr
from rulewright.source.nodes import Scalar
from rulewright.values.typed_pools import die_spelt

_MAY_BE_FOREIGN = re.compile(r"[0-9][^\W\d]|![<>]|\)\s*[^\W\d]|[dD]f")
_STARTS_LIKE_DICE = re.compile(r"[dD]([0-9]|f$)")


def read_formula(
    checker: Checker, scalar: Scalar, *local: Container[str], is_pool: bool = False
) -> tuple[Scalar, Expr]:
    """The text that the tree points into, and the tree. `local` are names beside the book's own."""
    model, dice = checker.model, checker.program.dice

    def is_die(name: str) -> bool:
        return name in dice or name in model["dice"]

    def has(name: str) -> bool:
        sections = (model["constants"], model["roster"], *checker.program.ladders.values())
        return is_die(name) or any(name in names for names in (*local, *sections))

    try:
        tree = checker.parse(scalar)
    except Fault:
        pass
    else:
        is_plain = isinstance(tree, syntax.PlainDice) and "(" not in scalar.text
        if is_plain or not _MAY_BE_FOREIGN.search(scalar.text):
            return scalar, tree
        parts = list(syntax.within(tree))
        local += ({part.variable.name for part in parts if isinstance(part, syntax.Each)},)
        counted = [part.die.name for part in parts if isinstance(part, syntax.NamedDice)]
        names = [part.name for part in parts if isinstance(part, syntax.Name)]
        bare = _bare(parts, [name for name in names if _STARTS_LIKE_DICE.match(name)])
        if all(map(has, bare)) and all(map(is_die, counted)) and not _compares_explosion(scalar):
            return scalar, tree
    from rulewright.formula.tool_notation import Words, in_our_words

    def die_name(word: str) -> str | None:
        die = die_spelt(word, dice)
        return word if is_die(word) else die.name if die else None

    scalar = in_our_words(scalar, Words(has, die_name, is_pool))
    return scalar, checker.parse(scalar)


def _bare(parts: list[Expr], names: list[str]) -> list[str]:
    """Without those that name a rule, a table, a field or an input."""
    for part in parts if names else ():
        match part:
            case (
                syntax.Call(callee=syntax.Name(name=name))
                | syntax.Lookup(table=syntax.Name(name=name))
                | syntax.Field(field=syntax.Name(name=name))
                | syntax.Field(of=syntax.Name(name=name))
                | syntax.Argument(name=syntax.Name(name=name))
            ) if name in names:
                names.remove(name)
    return names


def _compares_explosion(scalar: Scalar) -> bool:
    return bool(re.search(r"![<>]=?[0-9]", syntax.without_text(scalar.text)))
