"""Tells which modifiers of a value applied, and which were outdone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rulewright.program.rules import Adjustment, Slot
from rulewright.values.dice import Pool, Roll
from rulewright.values.notation import jsonable, spoken
from rulewright.values.types import Type

_WORDS = {"set": "set to ", "multiply": "x", "at_least": "at least ", "at_most": "at most ", "then": "then "}


class Adjusted(NamedTuple):
    name: str
    operation: str
    value: Any
    """None for a `set` that was outdone, whose formula is not worked out."""
    outdone_by: str | None
    source: str | None

    def __str__(self) -> str:
        amount = "" if self.value is None else spoken(self.value)
        sign = _WORDS.get(self.operation, "" if amount.startswith("-") else "+")
        by = "by " if sign.endswith(" ") else ""
        text = f"{sign}{amount} {by}{self.name}" if amount else self.name
        notes = [self.source, self.outdone_by and f"outdone by {self.outdone_by}"]
        return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text

    def to_json(self) -> dict[str, Any]:
        return {**self._asdict(), "value": jsonable(self.value)}


def adjustments_of(
    slot: Slot, slots: Mapping[str, Slot], values: Mapping[str, Any], export: Callable[[Any, Type], Any]
) -> list[Adjusted]:
    """`values` holds the slots that have been worked out. Adding nothing and multiplying by one go untold."""
    active = [found for found in slot.adjustments if found.when is None or values.get(found.when)]
    told = []
    for found in active:
        value = values.get(found.operand)
        winner = _outdone_by(found, active, values)
        adds_nothing = found.operation == "add" and not any(_amounts(value).values())
        if winner or not (adds_nothing or (found.operation == "multiply" and value == 1)):
            shown = None if value is None else export(value, slots[found.operand].type)
            source = found.origin.span.place if found.origin.overrides else None
            told.append(Adjusted(found.modifier, found.operation, shown, winner, source))
    return told


def _amounts(value: Any) -> dict[str, Any]:
    """What a value adds, kind by kind."""
    if isinstance(value, Pool):
        return {"": value.flat, **{die.name: count for die, count in value.dice}}
    if isinstance(value, Roll):
        return {"": sum(value.faces) + value.flat, **dict(value.symbols)}
    return {"": value}


def _outdone_by(one: Adjustment, active: list[Adjustment], values: Mapping[str, Any]) -> str | None:
    if one.operation == "set":
        last = [other for other in active if other.operation == "set"][-1]
        return None if last is one else last.modifier
    if one.group is None:
        return None
    rivals = {other: _amounts(values.get(other.operand)) for other in active if other.group == one.group}
    winners = [
        (max if amount > 0 else min)(rivals, key=lambda other, kind=kind: rivals[other].get(kind, 0))  # type: ignore[misc]
        for kind, amount in rivals[one].items()
        if amount
    ]
    return winners[0].modifier if winners and one not in winners else None
