"""Rewrites one formula for a book that lacks some of its names, and notes what that book must borrow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rulewright.base.errors import Fault
from rulewright.book.model import Path, text_of
from rulewright.formula import syntax
from rulewright.formula.parser import parse
from rulewright.formula.syntax import Expr
from rulewright.load.fitting.gaps import Gaps, Word, callee, maker
from rulewright.program.rules import Rule, rule_id
from rulewright.source.nodes import Node, Scalar, Sequence, stand_in
from rulewright.values.types import TEXT, Type, list_of

_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Local(NamedTuple):
    """A fighter, a variable, or an input, step or field, which has a path."""

    type: Type | None = None
    path: Path = ()


Names = Mapping[str, Local]


def members_of(gaps: Gaps, rule: Rule) -> dict[str, Local]:
    """What the formulas of one of the lender's rules, maneuvers or sheets see."""
    if rule.kind == "sheet":
        types = {name: field.type for name, field in gaps.lender.program.records[rule.result.type].items()}
    else:
        steps = gaps.lender.model[f"{rule.kind}s"][rule.name].entries("steps")
        types = {name: given.type for name, given in rule.inputs.items()}
        types |= {name: rule.slots[name].type for name in steps if name in rule.slots}
    return {name: Local(type, gaps.path_of(rule, name)) for name, type in types.items()}


def fitted_node(
    gaps: Gaps, node: Node, want: Type | None, names: Names, *, optional: bool = False
) -> Node | None:
    """The same node if it needs no change. None where it is `optional`, and the book can make nothing of it."""
    if want in (TEXT, list_of(TEXT)) and (want == TEXT or isinstance(node, Sequence)):
        return node
    if isinstance(node, Sequence) and not node.spelling:
        found = [_fitted_item(gaps, item, want and want.of, names) for item in node.items]
        items = tuple(filter(None, found))
        return node if items == node.items else replace(node, items=items)
    scalar = node.spelling if isinstance(node, Sequence) else node
    if not isinstance(scalar, Scalar) or not (tree := tree_in(gaps, scalar)):
        return node
    formula = Formula(gaps, scalar.text, names)
    if optional and formula.drops(tree, want):
        return None
    text = formula.fitted(tree, want)
    if text == formula.written(tree):
        return node
    new = stand_in(text, scalar.span)
    return replace(node, spelling=new) if isinstance(node, Sequence) else new


def _fitted_item(gaps: Gaps, node: Node, want: Type | None, names: Names) -> Node | None:
    tree = tree_in(gaps, node) if want != TEXT else None
    if tree and (word := Formula(gaps, text_of(node), names).word(tree, want)):
        gaps.leave_out("word", word.name)
        return None
    return fitted_node(gaps, node, want, names)


def tree_in(gaps: Gaps, node: Node) -> Expr | None:
    """None for a pool in a player's notation, and for a slip, which the checker will report."""
    try:
        return parse(node, gaps.lender.program.limits) if isinstance(node, Scalar) else None
    except Fault:
        return None


class Formula:
    def __init__(self, gaps: Gaps, text: str, names: Names) -> None:
        self._gaps, self._text, self._names = gaps, text, names
        self._lender = gaps.lender

    def written(self, expr: Expr) -> str:
        return self._text[expr.start : expr.end]

    def fitted(self, expr: Expr, want: Type | None = None) -> str:
        gaps = self._gaps
        if word := self.word(expr, want):
            return gaps.nearest(word)
        match expr:
            case syntax.Name(name=name):
                self._read(name, want)
                return self.written(expr)
            case syntax.Field(of=of, field=field):
                owner = self.fitted(of)
                self._read_field(self.type_of(of), field.name)
                return self._with(expr, {of: owner})
            case syntax.Call():
                return self._call(expr, want)
            case syntax.Items(items=items):
                words = {item: word for item in items if (word := self.word(item, want))}
                for word in words.values():
                    gaps.leave_out("word", word.name)
                kept = {item: self.fitted(item, want and want.of) for item in items if item not in words}
                return f"[{', '.join(kept.values())}]" if words else self._with(expr, kept)
            case syntax.Binary() if expr.operator in (*_MIRRORED, "in"):
                return self._comparison(expr)
            case syntax.Unary(operand=syntax.Binary(operator="in") as inner) if inner.start == expr.start:
                # This is `not in`, whose `not` stands within the text of its operand.
                return "true" if (text := self._comparison(inner)) == "false" else text
            case syntax.Each(variable=variable, source=source):
                item = Local(items_type.of if (items_type := self.type_of(source)) else None)
                within = Formula(gaps, self._text, {**self._names, variable.name: item})
                parts = {part: within.fitted(part) for part in syntax.children(expr) if part is not source}
                return self._with(expr, parts | {source: self.fitted(source)})
            case syntax.Lookup(table=table):
                gaps.need("tables", table.name)
                rule = self._lender.program.rules.get(rule_id("table", table.name))
                wants = {expr.key: rule.inputs["key"].type if rule else None}
                keys = (key for key in (expr.key, expr.column) if key)
                return self._with(expr, {key: self.fitted(key, wants.get(key)) for key in keys})
            case syntax.NamedDice(count=count, die=die):
                if found := self._lender.program.dice.get(die.name):
                    gaps.need("dice", found.name)
                return self._with(expr, {count: self.fitted(count)})
        return self._with(expr, {part: self.fitted(part, want) for part in syntax.children(expr)})

    def _with(self, expr: Expr, parts: Mapping[Expr, str]) -> str:
        pieces, at = [], expr.start
        # Some parts, such as the count of `d6`, have no text of their own.
        changed = [part for part, text in parts.items() if text != self.written(part)]
        for part in sorted(changed, key=lambda part: part.start):
            pieces += [self._text[at : part.start], parts[part]]
            at = part.end
        return "".join(pieces) + self._text[at : expr.end]

    # Names

    def _read(self, name: str, want: Type | None) -> None:
        if local := self._names.get(name):
            if local.path:
                self._gaps.need(*local.path)
        elif name in self._lender.model["constants"] or not self._is_wanted_word(name, want):
            for section in ("constants", "roster", "ladders"):
                self._gaps.need(section, name)

    def _read_field(self, owner: Type | None, name: str) -> None:
        """Of every sheet that has such a field, where it is not plain whose it is."""
        records = self._lender.program.records
        for type in [owner] if owner else [type for type in records if name in records[type]]:
            if type.kind in ("sheet", "result") and (rule := callee(self._lender, type.name)):
                self._gaps.need(*self._gaps.path_of(rule, name))

    def type_of(self, expr: Expr) -> Type | None:
        """By the lender, where that is plain to see."""
        program = self._lender.program
        match syntax.ungrouped(expr):
            case syntax.Name(name=name) if name in self._names:
                return self._names[name].type
            case syntax.Name(name=name) | syntax.Call(callee=syntax.Name(name=name)):
                kinds = ("constant", "roster", "rule", "sheet")
                rules = (program.rules.get(f"{kind}:{name}") for kind in kinds)
                return next((rule.result.type for rule in rules if rule), None)
            case syntax.Field(of=of, field=field) if owner := self.type_of(of):
                found = program.records.get(owner, {}).get(field.name)
                return found.type if found else None
        return None

    # Words

    def _is_wanted_word(self, name: str, want: Type | None) -> bool:
        is_ladder = want is not None and want.innermost.kind == "ladder"
        return bool(want and is_ladder and name in self._lender.program.ladders[want.innermost.name])

    def word(self, expr: Expr, want: Type | None) -> Word | None:
        """If it is a word that the book's ladder lacks."""
        model = self._lender.model
        match syntax.ungrouped(expr):
            case syntax.Name(name=name) if name not in self._names and name not in model["constants"]:
                if name not in model["roster"] or self._is_wanted_word(name, want):
                    return self._gaps.word(name, want)
            case syntax.Field(of=syntax.Name(name=ladder), field=field) if ladder not in self._names:
                if field.name in self._lender.program.ladders.get(ladder, ()):
                    return self._gaps.word(field.name, Type("ladder", ladder))
            case syntax.PlainDice() as die if self._is_wanted_word(self.written(die), want):
                return self._gaps.word(self.written(die), want)
        return None

    def drops(self, expr: Expr, want: Type | None) -> bool:
        """A word from the middle of a ladder has a rank, which its neighbour keeps. One from the end may have none."""
        word = self.word(expr, want)
        if not word or word.above:
            return False
        self._gaps.leave_out("word", word.name)
        return True

    def _comparison(self, expr: syntax.Binary) -> str:
        """Nothing in the book is ever a word that it lacks, so the answer needs no stand-in."""
        left, right = expr.left, expr.right
        wants = {left: self.type_of(right), right: self.type_of(left)}
        for side, other, operator in (
            (left, right, _MIRRORED.get(expr.operator, expr.operator)),
            (right, left, expr.operator),
        ):
            if word := self.word(side, wants[side]):
                self._gaps.leave_out("word", word.name)
                if operator[0] in "<>" and word.above:
                    return f"{self.fitted(other)} {'<' if operator[0] == '<' else '>='} {word.above}"
                return "true" if operator in ("!=", "<", "<=") else "false"
        return self._with(expr, {side: self.fitted(side, want) for side, want in wants.items()})

    # Calls

    def _call(self, expr: syntax.Call, want: Type | None) -> str:
        gaps, name = self._gaps, expr.callee.name
        for section in ("rules", "sheets", "roster", "conditions"):
            gaps.need(section, name)
        if not (rule := callee(self._lender, name)):
            return self._with(expr, {one.value: self.fitted(one.value, want) for one in expr.arguments})
        order = [given for given in rule.inputs if rule.kind != "maneuver" or given not in ("fight", "event")]
        own = maker(gaps.book, rule.name) if rule.kind == "sheet" else callee(gaps.book, name)
        kept: dict[Expr, str] = {}
        # Past an input that the book lacks, the places no longer agree.
        by_name = False
        for at, argument in enumerate(expr.arguments):
            given = argument.name.name if argument.name else order[at] if at < len(order) else ""
            wanted = rule.inputs.get(given)
            type = wanted.type if wanted else None
            if not gaps.takes(rule, given):
                gaps.leave_out_input(rule, given)
            elif not (wanted and not wanted.required and self.drops(argument.value, type)):
                by_name |= bool(own and wanted and given not in own.inputs)
                label = f"{given}=" if by_name and given and not argument.name else ""
                kept[argument] = label + self._with(
                    argument, {argument.value: self.fitted(argument.value, type)}
                )
                continue
            by_name = True
        is_whole = len(kept) == len(expr.arguments)
        return self._with(expr, kept) if is_whole else f"{name}({', '.join(kept.values())})"
