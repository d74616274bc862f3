"""Turns running values, which carry no type, into what a caller sees."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rulewright.base.limits import Meter, over_limit
from rulewright.program import operations
from rulewright.program.whole import Program
from rulewright.values.dice import Pool, Roll
from rulewright.values.types import Type

Derive = Callable[[str, Any], Any]
"""Works out the derived field with this rule id, for a record."""

ALREADY_PLAIN = ("integer", "boolean", "text")
"""The kinds of type whose raw values are those that a caller sees."""


class Record(dict[str, Any]):
    """A record's fields by name. It can be a key, as the outcomes of odds are."""

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return hash(frozenset(self.items()))
        except TypeError:
            return hash(frozenset([(name, _hashable(value)) for name, value in self.items()]))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


class Exporter:
    """Words and pools become strings, records `Record`s, and a roll its total or its symbols' counts."""

    def __init__(self, program: Program, derive: Derive | None = None, *, lists: type = list) -> None:
        self._program = program
        self.records = program.records
        self._derive = derive
        self._lists = lists
        self._meter = Meter(program.limits)
        self._depth = 0

    def __call__(self, value: Any, type: Type) -> Any:
        self._meter.work = self._program.limits.steps
        return self._export(value, type)

    def _export(self, value: Any, type: Type) -> Any:
        self._meter.spend(8)
        if value is None:
            return None
        if type.kind == "ladder":
            return self._program.ladders[type.name][value]
        if type.kind == "list":
            return self._lists(self._export(item, type.item) for item in value)
        if type.is_record:
            # In play, things refer to one another in circles, so those that have a name go by it.
            return getattr(value, "name", None) or self._record(value, type)
        if isinstance(value, Pool):
            for number in (value.flat, *(count for _, count in value.dice)):
                operations.sized(self._meter, number)
            return str(value)
        if isinstance(value, Roll):
            total = operations.total(self._meter, value)
            numbers = {"total": total} if value.faces or value.flat else {}
            return Record({**numbers, **dict(value.symbols)}) if value.symbols else total
        if type.is_numeric and isinstance(value, int | Fraction):
            return operations.sized(self._meter, value)
        return value

    def _record(self, record: Any, type: Type) -> Record:
        if self._depth > self._program.limits.depth:
            raise over_limit(self._program.limits, "depth", "this record holds records too deeply")
        exported = Record()
        self._depth += 1
        try:
            for name, field in self._program.records[type].items():
                if field.position is not None:
                    exported[name] = self._export(record[field.position], field.type)
                elif self._derive and field.rule:
                    exported[name] = self._export(self._derive(field.rule, record), field.type)
        finally:
            self._depth -= 1
        return exported
