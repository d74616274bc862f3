"""Runs the Lark grammar, building the syntax tree as it goes."""

from fractions import Fraction
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rulewright.base import keeping
from rulewright.base.errors import Fault
from rulewright.formula import syntax
from rulewright.formula.mistakes import explain_syntax_error, refuse_typeset_numbers
from rulewright.formula.short_cuts import DICE, plain_dice
from rulewright.formula.syntax import Expr
from rulewright.source.nodes import Scalar

_TYPOGRAPHIC = {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≠": "!=", "≤": "<=", "≥": ">="}
_LONGEST_KEPT = 500


def build_tree(scalar: Scalar) -> Expr:
    refuse_typeset_numbers(scalar)
    try:
        return (_kept_tree if len(scalar.text) <= _LONGEST_KEPT else _tree)(scalar.text)
    except UnexpectedInput as error:
        raise explain_syntax_error(scalar, error) from None
    except _CountedTwice as error:
        span = scalar.span_of(*error.args)
        raise Fault("syntax", "these dice have two counts", "write (n)d6 or 3d6, not both", span) from None


def _tree(text: str) -> Expr:
    tree: Any = _grammar().parse(text)
    assert isinstance(tree, Expr)
    return tree


# A tree knows no file and is never changed, so one serves each book that has the same formula.
_kept_tree = lru_cache(maxsize=4096)(_tree)


@cache
def _grammar() -> Lark:
    def pickled() -> bytes:
        _new_grammar().save(stream := BytesIO())
        return stream.getvalue()

    kept = keeping.kept_tables(pickled)
    return Lark.load(BytesIO(kept)) if kept else _new_grammar()


def _new_grammar() -> Lark:
    # The basic lexer never splits a name to fit, as the contextual one does with `a order`.
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", lexer="basic", transformer=_Builder())


class _CountedTwice(Exception):
    pass


def _start(token: Token) -> int:
    return token.start_pos or 0


def _end(token: Token) -> int:
    return _start(token) + len(token)


def _name(token: Token) -> syntax.Name:
    return syntax.Name(_start(token), _end(token), str(token))


def _operator(token: Token) -> str:
    return _TYPOGRAPHIC.get(token, str(token))


def _dice(group: Expr | None, token: Token, sides: Expr | None, suffix: Token | None) -> Expr:
    match = DICE.fullmatch(token + (suffix or ""))
    assert match
    start = group.start if group else _start(token)
    end = _end(suffix) if suffix else sides.end if sides else _end(token)
    if group and match[1]:
        raise _CountedTwice(start, end)
    return plain_dice(match, start, end, group, sides)


@v_args(inline=True)
class _Builder(Transformer[Token, Expr]):
    def conditional(self, word: Token, test: Expr, then: Expr, otherwise: Expr) -> Expr:
        return syntax.Conditional(_start(word), otherwise.end, test, then, otherwise)

    def disjunction(self, *operands: Expr) -> Expr:
        return syntax.Logic(operands[0].start, operands[-1].end, "or", operands)

    def conjunction(self, *operands: Expr) -> Expr:
        return syntax.Logic(operands[0].start, operands[-1].end, "and", operands)

    def unary(self, operator: Token, operand: Expr) -> Expr:
        return syntax.Unary(_start(operator), operand.end, _operator(operator), operand)

    def binary(self, left: Expr, operator: Token, right: Expr) -> Expr:
        return syntax.Binary(left.start, right.end, _operator(operator), left, right)

    def not_in(self, left: Expr, _not: Token, word: Token, right: Expr) -> Expr:
        return syntax.Unary(left.start, right.end, "not", self.binary(left, word, right))

    def has(self, holder: Expr, word: Token, name: Token) -> Expr:
        held = syntax.Field(holder.start, _end(name), holder, _name(name))
        return syntax.Has(held.start, held.end, held, word != "has")

    def sum(self, *parts: Any) -> Expr:
        return syntax.Sum(parts[0].start, parts[-1].end, ("+", *map(_operator, parts[1::2])), parts[::2])

    def number(self, token: Token) -> Expr:
        if token.isdigit():
            return syntax.Literal(_start(token), _end(token), int(token))
        value = Fraction(token.rstrip("%")) / (100 if token.endswith("%") else 1)
        return syntax.Literal(_start(token), _end(token), int(value) if value.denominator == 1 else value)

    def text(self, token: Token) -> Expr:
        return syntax.Literal(_start(token), _end(token), token[1:-1])

    def truth(self, token: Token) -> Expr:
        return syntax.Literal(_start(token), _end(token), token == "true")

    def name(self, token: Token) -> Expr:
        return _name(token)

    def group(self, opening: Token, inner: Expr, closing: Token) -> Expr:
        return syntax.Group(_start(opening), _end(closing), inner)

    def argument(self, name: Token | None, value: Expr) -> Expr:
        label = _name(name) if name else None
        return syntax.Argument((label or value).start, value.end, label, value)

    def call(self, callee: Token, _opening: Token, *rest: Any) -> Expr:
        return syntax.Call(_start(callee), _end(rest[-1]), _name(callee), tuple(filter(None, rest[:-1])))

    def lookup(self, table: Token, _opening: Token, key: Expr, column: Expr | None, closing: Token) -> Expr:
        return syntax.Lookup(_start(table), _end(closing), _name(table), key, column)

    def field(self, of: Expr, name: Token) -> Expr:
        return syntax.Field(of.start, _end(name), of, _name(name))

    def items(self, opening: Token, *rest: Any) -> Expr:
        return syntax.Items(_start(opening), _end(rest[-1]), tuple(filter(None, rest[:-1])))

    def each(self, opening: Token, item: Expr, variable: Token, _in: Token, *rest: Any) -> Expr:
        source, _if, test, order, closing = rest
        return syntax.Each(_start(opening), _end(closing), item, _name(variable), source, test, order)

    def plain_dice(self, count: Expr | None, token: Token) -> Expr:
        return _dice(count, token, None, None)

    def computed_dice(self, count: Expr | None, token: Token, sides: Expr, suffix: Token | None) -> Expr:
        return _dice(count, token, sides, suffix)

    def named_dice(self, token: Token) -> Expr:
        die = token.lstrip("0123456789")
        start, split, end = _start(token), _end(token) - len(die), _end(token)
        count = syntax.Literal(start, split, int(token[: split - start]))
        return syntax.NamedDice(start, end, count, syntax.Name(split, end, die))

    def counted_dice(self, count: Expr, die: Token) -> Expr:
        return syntax.NamedDice(count.start, _end(die), count, _name(die))
