"""Dice that are about to be thrown, and what the rules will read of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.program.maneuvers import Maneuver
from rulewright.program.rules import Rule, Slot
from rulewright.roll.trace import Tracer, Visit
from rulewright.values.dice import Pool

TOTAL = ""
"""Stands beside the names of symbols, for the sum of the numbers."""


class Part(NamedTuple):
    """One throw."""

    pool: Pool
    step: str
    keeping: tuple[str, int] | None = None


class Reading(NamedTuple):
    weights: Mapping[tuple[int, str], int]
    """A sum of totals and of symbols' counts, each by the number of its part."""
    step: str


@dataclass
class Sight:
    parts: list[Part] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    whole: dict[int, str] = field(default_factory=dict)
    """The parts whose single faces are read, each with the step that reads them."""


class Scene(NamedTuple):
    """A run that has stopped before a throw."""

    tracer: Tracer
    pool: Pool
    rules: Mapping[str, Rule]
    maneuvers: Sequence[Maneuver] = ()
    """Those that are running."""
    purpose: Callable[[Visit, Slot], object] = lambda visit, slot: None
    """Tells apart the steps whose dice are someone else's, or for something else."""
