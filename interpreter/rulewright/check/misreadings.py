"""Warns of dice that are read as documented, but seldom as they were meant."""

import re
from collections.abc import Iterator

from rulewright.base.diagnostics import Findings
from rulewright.base.positions import Span
from rulewright.book.model import Value
from rulewright.check.dice import doc_of, lettered_die
from rulewright.check.scope import Scope
from rulewright.check.slips import slips
from rulewright.check.state import Checker
from rulewright.formula import syntax
from rulewright.formula.offers import Doubt, Offer, in_place, offered
from rulewright.formula.syntax import Binary, Expr, NamedDice, PlainDice, ungrouped, whole_number
from rulewright.program.nodes import Node, Throw, walk
from rulewright.source.nodes import Respelt
from rulewright.values.dice import Die
from rulewright.values.types import POOL

MISREAD = "misread"
_SLASHED = re.compile(r"(?:[0-9]+-)?[0-9]+(?:/[0-9]+){2,}")
_COUNTING = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}"}


def warn_of_misreadings(scope: Scope, tree: Expr, node: Node) -> None:
    """`node` is the formula in its final type, which settles whether plain dice were thrown or picked up."""
    scalar, findings = scope.scalar, scope.checker.findings
    for start, end, reading, offers, aside in _Reader(scope, node).doubts(tree):
        hint = in_place(scalar.text, start, end, offers) + (aside and f". {aside}")
        findings.warning(scalar.span_of(start, end), MISREAD, f"'{scalar.text[start:end]}' {reading}", hint)
    was_shorthand = isinstance(scalar, Respelt) and scalar.span.source.typed and "sum(" not in scalar.written
    if node.type == POOL and was_shorthand and "sum(" in scalar.text:
        message = (
            f"'{scalar.prose}' is thrown first, so the pool holds its total as a plain number, and no dice"
        )
        hint = f"write '{scalar.text.strip()}' to say so; a rule that adds to or doubles the dice will not see these"
        findings.warning(scalar.span, MISREAD, message, hint)


def _terms(expr: Expr, sign: int = 1) -> Iterator[tuple[int, Expr]]:
    """What a sum adds and subtracts, through brackets and signs."""
    expr = ungrouped(expr)
    if isinstance(expr, syntax.Sum):
        for operator, term in zip(expr.operators, expr.terms, strict=True):
            yield from _terms(term, -sign if operator == "-" else sign)
    elif isinstance(expr, syntax.Unary) and expr.operator != "not":
        yield from _terms(expr.operand, -sign if expr.operator == "-" else sign)
    else:
        yield sign, expr


def _alternatives(expr: Expr) -> Iterator[Expr]:
    """The dice of a term such as `(if cursed then 1d4 else 0)` or `2 * 1d4`."""
    if isinstance(expr, syntax.Conditional):
        parts = [expr.then, expr.otherwise]
    elif isinstance(expr, Binary) and expr.operator == "*":
        parts = [expr.left, expr.right]
    else:
        yield expr
        return
    for part in parts:
        yield from (found for sign, term in _terms(part) if sign > 0 for found in _alternatives(term))


class _Reader:
    def __init__(self, scope: Scope, node: Node) -> None:
        self._scope = scope
        self._text = scope.scalar.text
        self._dice = scope.checker.program.dice
        self._typed = scope.scalar.span.source.typed
        self._thrown = {part.span for part in walk(node) if isinstance(part, Throw) and part.bare}

    def doubts(self, tree: Expr) -> Iterator[Doubt]:
        in_a_sum: set[Expr] = set()
        for expr in syntax.within(tree):
            yield from slips(expr, self._text, self._is_held)
            match expr:
                case syntax.Call(callee=syntax.Name(name="max" | "min" | "clamp")):
                    yield from self._bounded(expr)
                case syntax.Sum() | syntax.Unary() if expr not in in_a_sum:
                    terms = list(_terms(expr))
                    leaves = {term for _, term in terms}
                    in_a_sum.update(syntax.within(expr, until=leaves))
                    yield from self._subtracted(expr, terms)
                case Binary(operator="*"):
                    yield from self._multiplied(expr)
                case Binary(left=PlainDice(keep=None) as dice):
                    yield from self._compared(expr, dice)
                case PlainDice():
                    yield from self._sides(expr)
                case syntax.Items(items=(syntax.Items(items=(inner,)),)) if self._throws(inner):
                    plain = self._scope.written(inner)
                    plain = plain if expr is tree else f"({plain})"
                    offers = [
                        Offer(plain, "for an inline roll"),
                        Offer(f"[([{self._scope.written(inner)}])]", "for the list"),
                    ]
                    yield Doubt(expr.start, expr.end, "is read as a list inside a list", offers)

    def _is_held(self, expr: Expr) -> bool:
        return self._is_picked_up(expr) or bool(self._named(expr))

    def _throws(self, expr: Expr) -> bool:
        return any(isinstance(part, PlainDice | NamedDice) for part in syntax.within(expr))

    def _is_picked_up(self, expr: Expr) -> bool:
        return isinstance(expr, PlainDice) and self._scope.span(expr) not in self._thrown

    def _named(self, expr: Expr) -> Die | None:
        return self._dice.get(expr.die.name) if isinstance(expr, NamedDice) else None

    def _respelt(self, whole: Expr, changes: dict[Expr, str]) -> str:
        text = self._scope.written(whole)
        for part in sorted(changes, key=lambda part: -part.start):
            text = text[: part.start - whole.start] + changes[part] + text[part.end - whole.start :]
        return text

    def _subtracted(self, whole: Expr, terms: list[tuple[int, Expr]]) -> Iterator[Doubt]:
        taken = [dice for sign, term in terms if sign < 0 for dice in _alternatives(term)]
        # Whoever counts a kind of die, as in `p - (p.d6)d6`, knows that they handle a pool.
        plain = [dice for dice in taken if self._is_picked_up(dice) and ".d" not in self._scope.written(dice)]
        added = {die for sign, term in terms if sign > 0 and (die := self._named(term))}
        named = [dice for dice in taken if self._typed and added and self._named(dice) not in (None, *added)]
        if not (dice := plain or named):
            return
        written = [self._scope.written(one) for one in dice]
        is_symbols = any((die := self._named(one)) and die.symbols for one in dice)
        purpose = "to throw them with the rest" if is_symbols else "to throw them and subtract what they show"
        meant = self._added(whole, dict(zip(dice, written, strict=True)), "{}" if is_symbols else "minus({})")
        as_read = self._respelt(
            whole, {one: f"pool({text})" for one, text in zip(dice, written, strict=True)}
        )
        reading = f"takes {' and '.join(written)} out of the pool before the throw, and does nothing if the pool has none"
        yield Doubt(
            whole.start, whole.end, reading, [Offer(meant, purpose), Offer(as_read, "to take them out")]
        )

    def _added(self, whole: Expr, dice: dict[Expr, str], form: str) -> str:
        """The sum with those dice added in another form. Where it can, it turns their own signs."""
        text = self._scope.written(whole)
        for part in sorted(dice, key=lambda part: -part.start):
            before, after = text[: part.start - whole.start], text[part.end - whole.start :]
            stem, new = before.rstrip(), form.format(dice[part])
            is_direct = stem[-1:] in ("-", "−", "–", "—") and after.lstrip()[:1] not in ("*", "×")
            if is_direct and stem[:-1].strip():
                text = f"{stem[:-1].rstrip()} + {new}{after}"
            else:
                text = f"{new}{after}" if is_direct else f"{before}(-{new}){after}"
        return text

    def _multiplied(self, expr: Binary) -> Iterator[Doubt]:
        for dice, factor in ((expr.left, expr.right), (expr.right, expr.left)):
            terms, times = list(_terms(dice)), whole_number(factor)
            held = [term for _, term in terms if whole_number(term) is None]
            if times is None or times < 2 or not held:
                continue
            if all(
                self._is_picked_up(one) or ((die := self._named(one)) and not die.symbols) for one in held
            ):
                inner = self._scope.written(ungrouped(dice))
                offers = [
                    Offer(f"scaled({inner}, {times})", "to multiply what they show"),
                    Offer(f"{times} * pool({inner})", "for more dice"),
                ]
                yield Doubt(expr.start, expr.end, f"is read as {times} times as many dice", offers)

    def _bounded(self, call: syntax.Call) -> Iterator[Doubt]:
        dice = []
        for argument in call.arguments:
            held = [term for _, term in _terms(argument.value) if self._is_picked_up(term)]
            # Beside a pool that has a name, plain dice are meant as one too.
            if not held and whole_number(argument.value) is None:
                return
            dice += held
        if dice and call.callee.name not in self._scope.checker.model["rules"]:
            offers = [
                Offer(
                    self._respelt(call, {one: f"{form}({self._scope.written(one)})" for one in dice}), purpose
                )
                for form, purpose in (("roll", "to throw them first"), ("pool", "to compare pools"))
            ]
            reading = "compares how many dice of each kind there are, before any is thrown"
            yield Doubt(call.start, call.end, reading, offers)

    def _compared(self, expr: Binary, dice: PlainDice) -> Iterator[Doubt]:
        count, sides, number = whole_number(dice.count), whole_number(dice.sides), whole_number(expr.right)
        if count is None or sides is None or number is None or not 1 <= number <= sides or dice.exploding:
            return
        written, sign = self._scope.written(dice), expr.operator
        is_glued = self._text[dice.end : expr.right.start] == sign
        total = Offer(f"roll({written}) {sign} {number}", "to compare the total")
        if sign == "!=" and is_glued:
            exploding = f"{written}!" if number == sides else f"sum(roll(exploding({written}, [{number}])))"
            offers = [Offer(exploding, f"to explode on {number}"), total]
            yield Doubt(expr.start, expr.end, f"asks whether the total is other than {number}", offers)
        # A few dice against a low total is an ordinary test, if it is spaced as one.
        elif sign in _COUNTING and count > 1 and (is_glued or (count > 2 and sign[0] == ">")):
            faces = _COUNTING[sign].format(number)
            counted = f"count([f for f in faces({written}) if f {sign} {number}])"
            offers = [Offer(counted, f"to count the dice that show {faces}"), total]
            yield Doubt(expr.start, expr.end, f"asks whether the total is {faces}", offers)

    def _sides(self, dice: PlainDice) -> Iterator[Doubt]:
        if dice.sides is None or dice.keep or dice.exploding or (count := whole_number(dice.count)) is None:
            return
        sides = whole_number(ungrouped(dice.sides))
        digits, is_bracketed = str(sides), isinstance(dice.sides, syntax.Group)
        own = lettered_die(self._scope.checker)
        if own and sides in (1, 2, 3) and self._typed and self._scope.written(dice) == f"{count}D{sides}":
            offers = [
                Offer(f"{count}{own.name}+{sides}", "for this book's dice"),
                Offer(f"{count}d{sides}", "for such dice"),
            ]
            yield Doubt(dice.start, dice.end, f"is read as dice with {sides} sides", offers)
        elif sides and is_bracketed and own and not self._is_digits(digits):
            offers = [
                Offer(f"{count}{own.name}", "for this book's dice"),
                Offer(f"{count}d{sides}", "for such dice"),
            ]
            doc = doc_of(self._scope.checker, own)
            yield Doubt(dice.start, dice.end, f"is read as dice with {sides} sides", offers, doc)
        elif not is_bracketed and self._is_digits(digits):
            places = [f"d{digits[0]}" + f" * {10**at}" * (at > 0) for at in reversed(range(len(digits)))]
            one = " + ".join(places)
            meant = f"sum([{one} for n in range(1, {count})])" if count != 1 else one
            is_alone = self._text.strip() == self._scope.written(dice) or count != 1
            offers = [
                Offer(meant if is_alone else f"({meant})", f"for a d{digits[0]} for each digit"),
                Offer(f"{count}d({sides})", "for such a die"),
            ]
            yield Doubt(dice.start, dice.end, f"is read as a die with {sides} sides", offers)

    def _is_digits(self, sides: str) -> bool:
        """Whether it may stand for one die for each digit."""
        return len(sides) in (2, 3, 4) and len(set(sides)) == 1 and sides[0] in "345678"


def warn_of_thrown_size(field: str, span: Span, findings: Findings) -> None:
    """For the value of a field of type `integer`. Whoever means a throw writes its count."""
    if die := re.fullmatch(r"[dD]([0-9]+)", span.source.text[span.start : span.end].strip("'\" ")):
        message = f"'{field}' is a whole number, so this {die[0]} is thrown, and the field gets what it shows"
        offers = [Offer(die[1], "for the die's size"), Offer(f"1{die[0]}", "to throw it")]
        findings.warning(
            span,
            MISREAD,
            message,
            f"{offered(offers)}; a field of type pool, or of a ladder of dice, holds the die itself",
        )


def warn_of_printed_numbers(field: str, span: Span, findings: Findings) -> None:
    """For the value of a field that holds one number. Nobody means `10/20/30` as a division."""
    if _SLASHED.fullmatch(text := span.source.text[span.start : span.end]):
        message = f"'{text}' is read as arithmetic, since '{field}' holds one number"
        hint = "give each number a field of its own, or put spaces around each '/' to divide"
        findings.warning(span, MISREAD, message, hint)


def warn_of_no_dice(checker: Checker, value: Value) -> None:
    """For what a caller gives to a pool that has no default, and so is no mere bonus."""
    die, number = lettered_die(checker), value.text.strip()
    if die and number.isdigit() and re.fullmatch("[1-9][0-9]?", number):
        offers = [Offer(f"{number}{die.name}", "for dice"), Offer(f"pool({number})", "for the number")]
        message = f"'{value.key.text}={number}' is read as a plain number, with no dice"
        checker.findings.warning(value.span, MISREAD, message, offered(offers))
