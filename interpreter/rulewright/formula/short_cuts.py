"""Reads the commonest formulas without the grammar: a number, a word, plain dice, and a call of numbers and words."""

import re

from rulewright.formula import syntax
from rulewright.formula.syntax import Expr

DICE = re.compile(r"([0-9]*)[dD]([0-9]+|%|F)?(!?)(?:([kd][hl])([0-9]+))?")


def simple_tree(text: str) -> Expr | None:
    """Just what the grammar would give; None if it must be asked."""
    if atom := _atom(text, 0):
        return atom
    if text[-1:] == ")":
        return _call(text)
    dice = DICE.fullmatch(text)
    return plain_dice(dice, 0, len(text)) if dice and dice[2] else None


def plain_dice(
    dice: re.Match[str], start: int, end: int, count: Expr | None = None, sides: Expr | None = None
) -> Expr:
    """`count` and `sides` are for those that stand in brackets."""
    digits, faces, explodes, keep, kept = dice.groups()
    if faces and faces != "F":
        sides = syntax.Literal(start, end, 100 if faces == "%" else int(faces))
    count = count or syntax.Literal(start, end, int(digits or 1))
    return syntax.PlainDice(start, end, count, sides, bool(explodes), (keep, int(kept)) if keep else None)


def _atom(text: str, start: int) -> Expr | None:
    if text.isascii() and text.isdigit():
        return syntax.Literal(start, start + len(text), int(text))
    if text in ("true", "false"):
        return syntax.Literal(start, start + len(text), text == "true")
    return _name(text, start)


def _name(text: str, start: int) -> syntax.Name | None:
    if not text.isidentifier() or text in syntax.KEYWORDS:
        return None
    if text[0] in "dD" and not (text.isascii() and text[1:2].islower()):
        return None
    return syntax.Name(start, start + len(text), text)


def _call(text: str) -> Expr | None:
    word, bracket, inside = text[:-1].partition("(")
    if not (bracket and text.isascii() and (callee := _name(word, 0))):
        return None
    arguments, at = [], len(word) + 1
    for part in inside.split(",") if inside else ():
        start = at + len(part) - len(part.lstrip(" "))
        label, equals, written = part.strip(" ").rpartition("=")
        name, value = _name(label, start) if equals else None, _atom(written, start + len(label + equals))
        if value is None or (equals and name is None):
            return None
        arguments.append(syntax.Argument(start, value.end, name, value))
        at += len(part) + 1
    return syntax.Call(0, len(text), callee, tuple(arguments))
