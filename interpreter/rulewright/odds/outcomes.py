"""Turns the raw values of an answer into those that a caller sees, in their natural order."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from itertools import repeat
from typing import Any, NamedTuple

from rulewright.base.collector import collector_paused
from rulewright.odds.answers import Distribution
from rulewright.program.export import ALREADY_PLAIN, Exporter, Record
from rulewright.program.whole import Program
from rulewright.values.dice import Pool, Roll
from rulewright.values.types import Type

_FINE = 2**64


class Outcomes(NamedTuple):
    values: list[Any]
    weights: list[int]
    total: int
    type: Type
    words: tuple[str, ...]
    """All the words of a ladder."""
    has_mean: bool


def _order(value: Any) -> Any:
    if isinstance(value, Roll):
        return sum(value.faces) + value.flat, value.symbols
    if isinstance(value, Pool):
        return sum([count for _, count in value.dice]), [(die.order, n) for die, n in value.dice], value.flat
    if isinstance(value, tuple):
        return [(item is not None, _order(item)) for item in value]
    if isinstance(value, int | Fraction):
        # Comparing fractions is slow, so it is left for those that are very close.
        return value.numerator * _FINE // value.denominator, value
    return value


def _quick_export(program: Program, type: Type) -> Callable[[list[Any]], Iterable[Any]] | None:
    """For the common types whose raw values sort as they are, and never merge."""
    if type.kind in ALREADY_PLAIN or (type.kind == "list" and type.item.kind in ALREADY_PLAIN):
        return iter
    if type.kind == "ladder":
        return partial(map, program.ladders[type.name].__getitem__)
    fields = program.records[type] if type.kind == "result" else None
    if fields is not None and all(field.type.kind in ALREADY_PLAIN for field in fields.values()):
        return partial(_records, tuple(fields))
    return None


def _records(names: tuple[str, ...], raw: list[Any]) -> list[Record]:
    """Copying a blank one and filling it in is quicker than making each from pairs."""
    with collector_paused():
        records = list(map(Record, repeat(dict.fromkeys(names), len(raw))))
    for at, name in enumerate(names):
        for record, values in zip(records, raw, strict=True):
            record[name] = values[at]
    return records


def exported(answer: Distribution, type: Type, program: Program, export: Exporter) -> Outcomes:
    if quick := _quick_export(program, type):
        raw = sorted(answer.weights)
        is_in_order = raw == list(answer.weights)
        values = list(quick(raw))
        weights = list(answer.weights.values() if is_in_order else map(answer.weights.__getitem__, raw))
    else:
        merged: dict[Any, int] = {}
        for one in sorted(answer.weights, key=_order):
            value = export(one, type)
            merged[value] = merged.get(value, 0) + answer.weights[one]
        values, weights = list(merged), list(merged.values())
    are_numbers = type.is_numeric and (
        quick is not None or not any(isinstance(one, Record) for one in values)
    )
    words = program.ladders[type.name] if type.kind == "ladder" else ()
    return Outcomes(values, weights, answer.total, type, words, are_numbers and answer.has_mean)
