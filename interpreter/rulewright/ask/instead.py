"""Finds what can be asked in place of odds that read too many faces. Nothing is offered until it has been answered."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rulewright.ask.engine import Engine
from rulewright.ask.typed import Inputs
from rulewright.base.advice import to_be_estimated
from rulewright.base.errors import Fault, RulewrightError
from rulewright.check.queries import Query
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call
from rulewright.program.rules import Rule, reach_through_calls
from rulewright.values.types import INTEGER, ROLL, Type, list_of

_WORK_A_TRY = 1_000_000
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

    def is_answered(what: str, inputs: Inputs | None, of: str | None) -> bool:
        try:
            return len(trying.odds(trying.query(what, inputs, of, given))) > 1
        except RulewrightError:
            return False

    narrower = islice(_narrower(query, of or "result"), _MOST_TRIES)
    example = next((one for one in narrower if is_answered(what, inputs, one)), "")
    smaller = "make it smaller"
    for shorter, fewer in _smaller(what, inputs or {}):
        if is_answered(shorter, {**(inputs or {}), **fewer}, of):
            smaller += ", as in " + (" ".join(f"{name}={value}" for name, value in fewer.items()) or shorter)
            break
    to_be_estimated(fault, example=example, otherwise=smaller)


def _narrower(query: Query, name: str) -> Iterator[str]:
    """Formulas for `of`: a part of the answer, else the last steps that lead to it, else a count of their faces."""
    if query.type.is_record:
        fields = query.program.records[query.type]
        prefix = "" if name == "result" else f"{name}."
        yield from islice((_read(prefix + one, field.type) for one, field in fields.items()), _MOST_TRIES - 1)
    elif query.type in (list_of(INTEGER), ROLL):
        yield _read(name, query.type)
    if isinstance(call := query.rule.result, Call):
        yield from _steps(query.program.rules[call.rule], name)


def _steps(rule: Rule, asked: str) -> Iterator[str]:
    steps = [held for key, held in rule.slots.items() if held.role == "step" and key == held.label != asked]
    yield from [held.label for held in steps[::-1] if held.type.kind in ("integer", "boolean", "ladder")][:2]
    for held in steps[::-1]:
        if held.type == list_of(INTEGER):
            yield f"count([face for face in {held.label} if face == max({held.label})])"


def _read(name: str, type: Type) -> str:
    return f"sum({name})" if type in (list_of(INTEGER), ROLL) else name


def _smaller(what: str, inputs: Inputs) -> Iterator[tuple[str, dict[str, str]]]:
    """The same question with a half, a quarter and an eighth of its dice, and the inputs that differ."""
    texts = {name: str(value) for name, value in inputs.items() if not isinstance(value, bool)}
    pattern = _DICE if any(map(_DICE.search, [what, *texts.values()])) else _COUNT
    tried = [(what, dict[str, str]())]
    for share in (2, 4, 8):
        fewer = {name: new for name, text in texts.items() if (new := _divided(pattern, text, share)) != text}
        if (smaller := (what if fewer else _divided(pattern, what, share), fewer)) not in tried:
            tried.append(smaller)
            yield smaller


def _divided(pattern: re.Pattern[str], text: str, share: int) -> str:
    return pattern.sub(lambda count: str(max(int(count[0]) // share, min(int(count[0]), 2))), text)
