"""The lowered form of a whole book."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.base.limits import Limits
from rulewright.program.maneuvers import Condition, Listeners, Maneuver, Moment, WatchedField
from rulewright.program.rules import Rule
from rulewright.values.dice import Die
from rulewright.values.types import Type


class RecordField(NamedTuple):
    type: Type
    position: int | None
    """Where it is stored; None if it is derived."""
    rule: str | None = None
    """The rule that derives it, whose one input is the record."""


@dataclass(slots=True, eq=False)
class Program:
    """A checked book. Nothing changes it once it is made."""

    rules: dict[str, Rule] = field(default_factory=dict)
    ladders: dict[str, tuple[str, ...]] = field(default_factory=dict)
    records: dict[Type, dict[str, RecordField]] = field(default_factory=dict)
    dice: dict[str, Die] = field(default_factory=dict)
    """By name and by alias."""
    limits: Limits = field(default_factory=Limits)
    maneuvers: dict[str, Maneuver] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)
    watched: dict[str, WatchedField] = field(default_factory=dict)
    """By `sheet.field`."""

    def listeners(self) -> dict[tuple[str, Moment], Listeners]:
        """What waits on each moment of each maneuver, and of each field."""
        causes: dict[str, Maneuver | WatchedField] = {**self.maneuvers, **self.watched}
        return {
            (name, moment): one for name, cause in causes.items() for moment, one in cause.listeners.items()
        }
