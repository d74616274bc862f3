"""Dice in formulas: plain ones are thrown where they stand, and named ones are picked up."""

import re
from collections.abc import Collection

from rulewright.base.errors import Fault, Poisoned
from rulewright.base.wording import listed, nearest, suggest
from rulewright.check.conversions import apply, convert, fixed
from rulewright.check.declarations import d6_of
from rulewright.check.scope import Scope
from rulewright.check.state import Checker
from rulewright.formula import syntax
from rulewright.formula.offers import Offer, in_place
from rulewright.program import operations as ops
from rulewright.program.nodes import Const, Node, Throw
from rulewright.values.dice import FUDGE, Die, Pool
from rulewright.values.typed_pools import die_spelt, players_pool
from rulewright.values.types import INTEGER, NOTHING, POOL, ROLL, Type

_BRACKETED = re.compile(
    r"[0-9]+ ?[dD](?P<between>(?: ?[-+x×*] ?[0-9]+){0,2} ?)(?P<number>\([0-9.]{1,9}\))(?P<label> [^\W\d]+[-+]*)?"
)


def plain_dice(scope: Scope, expr: syntax.PlainDice) -> Node:
    span = scope.span(expr)
    count = scope.lower(expr.count)
    die: Node = fixed(span, FUDGE)
    if expr.sides:
        sides = convert(scope.lower(expr.sides), INTEGER)
        d6 = d6_of(scope.checker)
        if isinstance(expr.sides, syntax.Literal) and isinstance(sides, Const):
            die = fixed(span, ops.die_with(sides.value, expr.exploding, d6))
        else:
            die = apply(NOTHING, span, ops.die_with, sides, fixed(span, expr.exploding), fixed(span, d6))
    elif expr.exploding:
        raise Fault("bad-die", "Fudge dice do not explode", "name a die with those faces and 'explode'")
    pool = apply(POOL, span, ops.dice_pool, convert(count, INTEGER), die)
    roll: Node = Throw(ROLL, span, pool, bare=True, mark=scope.mark("throw", expr, expr.keep))
    if expr.keep:
        roll = apply(ROLL, span, ops.keep, roll, *(fixed(span, part) for part in expr.keep))
    return apply(INTEGER, span, ops.total, roll)


def _sizes(checker: Checker, type: Type | None) -> tuple[str, ...]:
    """The words of a ladder of dice; none for any other type."""
    words = checker.program.ladders[type.name] if type and type.kind == "ladder" else ()
    return words if all(map(syntax.DIE_SIZE.fullmatch, words)) else ()


def die_size(scope: Scope, expr: syntax.PlainDice, want: Type | None) -> Node | None:
    """`d8`, where a word of a ladder of dice is wanted."""
    ladder, word = want and want.innermost, scope.written(expr).lower().removeprefix("1")
    sizes = _sizes(scope.checker, ladder)
    if ladder and sizes and word not in sizes and scope.written(expr) == scope.scalar.text.strip():
        raise Fault(
            "unknown-name", f"the ladder '{ladder.name}' has no '{word}'", f"use {listed(sizes, 'or')}"
        )
    return Const(ladder, scope.span(expr), sizes.index(word)) if ladder and word in sizes else None


def as_die(checker: Checker, node: Node) -> Node:
    """A word of a ladder of dice as a pool; anything else as it is."""
    if not (sizes := _sizes(checker, node.type)):
        return node
    pools = tuple(ops.dice_pool(1, ops.die_with(int(size[1:]), False, d6_of(checker))) for size in sizes)
    return apply(POOL, node.span, ops.field, fixed(node.span, pools), node)


def named_dice(scope: Scope, expr: syntax.NamedDice) -> Node:
    span, name = scope.span(expr), expr.die.name
    count = scope.lower(expr.count)
    dice = scope.checker.program.dice
    if name not in dice:
        if span.source.typed and (pool := typed_pool(scope, scope.scalar.text[expr.start : expr.end])):
            return Const(POOL, span, pool)
        if any(die not in dice for die in scope.checker.model["dice"]):
            raise Poisoned
        raise _no_such_die(scope, expr)
    return apply(POOL, span, ops.dice_pool, convert(count, INTEGER), fixed(span, dice[name]))


def _no_such_die(scope: Scope, expr: syntax.NamedDice) -> Fault:
    name, dice = expr.die.name, scope.checker.program.dice
    written, whole = scope.scalar.text[expr.start : expr.end], scope.span(expr)
    if name[0] in "eE_" and name[1:].isdigit():
        return Fault("syntax", f"'{written}' is not a number", "write it out in full, in digits alone", whole)
    if name[0] == "x" and name[1:].isdigit():
        return Fault("syntax", f"'{written}' is not a number", "write '*' to multiply", whole)
    hint = suggest(name, dice, "write an operator between a number and a name; plain dice are written 3d6")
    if name.lower() == "d" and not nearest(name, dice):
        hint = "give the sides, as in 3d6, or use a book that names this die"
    elif (kept := re.fullmatch(r"(.+)([kd][hl])([0-9]*)", name)) and kept[1] in dice:
        count, number = scope.written(expr.count), kept[3] or "1"
        pick = "highest" if kept[2] in ("kh", "dl") else "lowest"
        size = number if kept[2][0] == "k" else f"{count} - {number}"
        offer = Offer(f"sum({pick}(faces(roll({count}{kept[1]})), {size}))", "for these")
        hint = f"only plain dice keep and drop: {in_place(scope.scalar.text, expr.start, expr.end, [offer])}"
    elif suffix := re.fullmatch(r"[dD][0-9]+([^\W\d]\w*)", name):
        hint = f"'{suffix[1]}' is not read after dice; the cookbook's dice recipes show how to write it out"
    elif len(name) > 1 and all(letter in dice for letter in name):
        count = scope.written(expr.count)
        each = " + ".join(f"{count}{letter}" for letter in name)
        first = " + ".join([f"{count}{name[0]}", *(f"1{letter}" for letter in name[1:])])
        offers = [Offer(f"({first})", "for the first alone"), Offer(f"({each})", "for each")][count == "1" :]
        hint = f"give each kind of die its own count: {in_place(scope.scalar.text, expr.start, expr.end, offers)}"
    elif strays := _stray_letters(name, dice):
        letters = listed((alias for alias in dice if len(alias) == 1), "or")
        hint = f"no die has the letter {listed(strays, 'or')}; use {letters}"
    return Fault("unknown-name", f"there is no die called '{name}'", hint, scope.span(expr.die))


def _stray_letters(name: str, dice: Collection[str]) -> list[str]:
    """For a pool in its players' shorthand, such as `2y1z`."""
    is_shorthand = re.fullmatch(r"[^\W\d]([0-9]+[^\W\d])+", name) and name[0] in dice
    return [letter for letter in name if is_shorthand and letter.isalpha() and letter not in dice]


def typed_pool(scope: Scope, text: str) -> Pool | None:
    """A pool as its players write it, unless the text is a name in the book."""
    taken = (scope.checker.model["constants"], scope.frame.members, scope.variables)
    if any(name in names for name in syntax.NAME.findall(text) for names in taken):
        return None
    own, found = lettered_die(scope.checker), _BRACKETED.fullmatch(text.strip())
    # `3d(2)` alone is dice with two sides, and gets a note.
    if own and found and (found["between"] or found["label"] or "." in found["number"]):
        start = text.index(found["number"])
        message = f"a pool cannot hold the {found['number']} after its dice"
        hint = f"leave it out. {doc_of(scope.checker, own)}".strip()
        raise Fault("dice-notation", message, hint, scope.scalar.span_of(start, start + len(found["number"])))
    return players_pool(text, scope.checker.program.dice)


def lettered_die(checker: Checker) -> Die | None:
    """The named die that is written as plain dice are, without their sides."""
    return checker.program.dice.get("d") or checker.program.dice.get("D")


def doc_of(checker: Checker, die: Die) -> str:
    return " ".join(checker.model["dice"][die.name].text("doc").split())


def explain_unread_pool(scope: Scope, text: str, fault: Fault) -> Fault:
    """What is typed for a pool is seldom meant as a formula, so a formula's `fault` would not help."""
    dice = scope.checker.program.dice
    if fault.code != "syntax":
        return fault
    counted = list(re.finditer(r"[0-9] ?([^\W\d]+)(?=\s*(?:[-+,;]|$)| [0-9])", text[:2000]))
    strays = [found for found in counted if not die_spelt(found[1], dice)]
    if strays and len(strays) < len(counted):
        name, span = strays[0][1], scope.scalar.span_of(*strays[0].span(1))
        hint = suggest(name, dice)
        if not nearest(name, dice):
            hint = f"a pool holds only dice and a number; leave the word out, or {hint}"
        return Fault("unknown-name", f"there is no die called '{name}'", hint, span)
    return fault


def die_called(checker: Checker, name: str) -> Die | None:
    """The die that `pool.NAME` counts."""
    if name in checker.program.dice:
        return checker.program.dice[name]
    if name in checker.model["dice"]:
        raise Poisoned
    if name[0] in "dD" and name[1:].isdecimal():
        return ops.die_with(int(name[1:19]), False, d6_of(checker))
    return FUDGE if name in ("dF", "DF") else None
