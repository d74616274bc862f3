"""Finds arithmetic beside dice that people say in one way, and the language reads in another."""

from collections.abc import Callable, Iterator

from rulewright.formula import syntax
from rulewright.formula.offers import Doubt, Offer
from rulewright.formula.syntax import Binary, Expr, Literal, NamedDice, PlainDice, Sum, whole_number


def slips(expr: Expr, text: str, is_held: Callable[[Expr], bool]) -> Iterator[Doubt]:
    """`is_held` says whether dice are picked up into a pool, and not thrown."""

    def written(part: Expr) -> str:
        return text[part.start : part.end]

    match expr:
        case Binary(operator="mod", right=syntax.Unary(operator="+" | "-") as signed) if _is_dice(expr.left):
            dice, number = written(expr.left), written(signed.operand)
            divisor = number if signed.operator == "+" else f"(-{number})"
            offers = [
                Offer(f"{dice} {signed.operator} {number}", "for a modifier"),
                Offer(f"{dice} mod {divisor}", "for the remainder"),
            ]
            yield Doubt(expr.start, expr.end, "is read as the remainder of a division", offers)
        case Binary(operator="/", left=Literal(value=1), right=PlainDice() as throw):
            parts = whole_number(throw.count) or 0
            if parts > 1 and throw.start == expr.left.end + 1:
                die = written(throw).lstrip("0123456789")
                offers = [
                    Offer(f"ceil(1{die} / {parts})", "for a part of one die, rounded up"),
                    Offer(f"1 / {written(throw)}", "to divide by the throw"),
                ]
                yield Doubt(expr.start, expr.end, f"is read as 1 divided by {written(throw)}", offers)
        case Sum(terms=(*first, last)) if any(map(_is_dice, first)):
            sign, before = expr.operators[-1], text[expr.start : first[-1].end]
            if isinstance(last, Literal) and written(last).endswith("%"):
                offers = [
                    Offer(f"{before} {sign} {written(last)[:-1]}", "for that many points"),
                    Offer(f"({before}) * (1 {sign} {written(last)})", "for that share of the throw"),
                    Offer(f"{before} {sign} ({written(last)})", "for the fraction"),
                ]
                yield Doubt(
                    expr.start, expr.end, f"takes {written(last)} for the number {last.value}", offers
                )
            elif isinstance(last, Binary) and last.operator == "*" and last.start == first[-1].end + 1:
                plus, times = whole_number(last.left), whole_number(last.right)
                if plus is not None and times is not None:
                    whole = f"{before}{sign}{plus}"
                    meant = (
                        f"scaled({whole}, {times})" if any(map(is_held, first)) else f"({whole}) * {times}"
                    )
                    offers = [
                        Offer(meant, "to multiply the whole"),
                        Offer(f"{before}{sign}{plus * times}", "for what was read"),
                    ]
                    yield Doubt(expr.start, expr.end, f"multiplies only the {plus}", offers)


def _is_dice(expr: Expr) -> bool:
    return isinstance(expr, PlainDice | NamedDice)
