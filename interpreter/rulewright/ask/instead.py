"""Finds what can be asked in place of odds that read too many faces. Nothing is offered until it has been answered."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import isqrt

from rulewright.ask.engine import Engine
from rulewright.ask.typed import Inputs
from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault, RulewrightError
from rulewright.check.queries import Query
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call
from rulewright.program.rules import reach_through_calls
from rulewright.values.types import INTEGER, ROLL, Type, list_of

_WORK_A_TRY = 2_000_000
_MOST_TRIES = 4
_COUNT = re.compile(r"(?<![\w.])(?<!\)d\()\d{1,9}(?![\d.])")
"""A number that is not a die's sides."""
_DICE = re.compile(r"(?<![\w.])\d{1,9}(?=[dD])")
_LISTING = (ops.faces, ops.rising, ops.highest, ops.lowest)


def advise(
    engine: Engine,
    what: str,
    inputs: Inputs | None,
    of: str | None,
    given: str | None,
    query: Query,
    fault: Fault,
) -> None:
    nodes = reach_through_calls(query.program.rules, query.rule, query.rule.result)
    if not any(isinstance(node, Apply) and node.operation in _LISTING for node in nodes):
        return
    limits = replace(engine.limits, odds_work=min(engine.limits.odds_work, _WORK_A_TRY))
    trying = Engine(engine.book._replace(program=replace(engine.book.program, limits=limits)))

    def outcomes(what: str, inputs: Inputs | None, of: str | None) -> int:
        """0 if it is refused."""
        try:
            return len(trying.odds(trying.query(what, inputs, of, given)))
        except RulewrightError:
            return 0

    narrower = islice(_narrower(query, of), _MOST_TRIES)
    example = next((one for one in narrower if outcomes(what, inputs, one) > 1), "")
    smaller = _largest(what, inputs or {}, lambda what, inputs: outcomes(what, inputs, of))
    to_be_estimated(
        fault, example=example, otherwise="make it smaller" + f", as in {smaller}" * bool(smaller)
    )


def _narrower(query: Query, of: str | None) -> Iterator[str]:
    """Formulas for `of`: a part of the answer, or else, if nothing in particular was asked, the last steps to it."""
    if query.type.is_record:
        fields, prefix = query.program.records[query.type], f"{of}." if of and of != "result" else ""
        yield from islice((_read(prefix + one, field.type) for one, field in fields.items()), _MOST_TRIES - 1)
    elif query.type in (list_of(INTEGER), ROLL):
        yield _read(of or "result", query.type)
    if of is None and isinstance(call := query.rule.result, Call):
        slots = query.program.rules[call.rule].slots.items()
        steps = [held for key, held in slots if held.role == "step" and key == held.label != "result"]
        yield from [one.label for one in steps[::-1] if one.type.kind in ("integer", "boolean", "ladder")][:2]


def _read(name: str, type: Type) -> str:
    return f"sum({name})" if type in (list_of(INTEGER), ROLL) else name


def _largest(what: str, inputs: Inputs, outcomes: Callable[[str, Inputs], int]) -> str:
    """The same question with as many of its dice as a few halvings find room for: the inputs that differ, or itself."""
    texts = {name: str(value) for name, value in inputs.items() if not isinstance(value, bool)}
    pattern = _DICE if any(map(_DICE.search, [what, *texts.values()])) else _COUNT
    in_inputs = [count for text in texts.values() for count in pattern.findall(text)]
    most = max(map(int, in_inputs or pattern.findall(what)), default=0)
    low, high, refusals, found = 1, most, 0, ""
    while high - low > 1 + low // 8 and refusals < _MOST_TRIES:
        size = isqrt(low * high) if high > 4 * low else (low + high) // 2
        shrink = partial(_shrunk, pattern, Fraction(size, most))
        fewer = {name: new for name, text in texts.items() if (new := shrink(text)) != text}
        shorter = what if in_inputs else shrink(what)
        count = outcomes(shorter, {**inputs, **fewer})
        low, high, refusals = (size, high, refusals) if count else (low, size, refusals + 1)
        if count > 1:
            found = " ".join(map("=".join, fewer.items())) or shorter
    return found


def _shrunk(pattern: re.Pattern[str], share: Fraction, text: str) -> str:
    return pattern.sub(lambda count: str(max(int(int(count[0]) * share), min(int(count[0]), 2))), text)
