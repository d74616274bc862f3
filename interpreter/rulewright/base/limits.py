"""Caps on what an untrusted book may cost."""

from dataclasses import dataclass, fields
from typing import Any

from rulewright.base.errors import Fault, InputError


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """Each cap sits well above real use, and going over one is an ordinary error."""

    size: int = 2_000_000
    """Characters in one file, with its aliases written out."""
    files: int = 200
    """Files in a book and all that it extends."""
    depth: int = 100
    """Levels of nesting in YAML, in a formula, and in `extends`."""
    chain: int = 400
    """Steps and rules that wait on one another in a row."""
    dice: int = 100_000
    """Dice in one throw, explosions included."""
    digits: int = 1_000
    """Digits in a number."""
    items: int = 100_000
    """Items in a list, and characters in a text."""
    steps: int = 5_000_000
    """Operations in one roll, or in one round of a fight for every four fighters."""
    nesting: int = 50
    """Maneuvers running inside one another."""
    effects: int = 10_000
    """Effects in one round, for every ten fighters."""
    overtime: int = 40_000_000
    """Operations that a fight which allows over 1,000 rounds may play without a person's answer."""
    fighters: int = 1_000
    """Fighters in one fight."""
    odds_work: int = 25_000_000
    """Operations in working out one set of odds."""
    outcomes: int = 1_000_000
    """Outcomes that working out odds may hold at once; those with very long fractions count as several."""
    exact_work: int = 120_000_000
    """Operations in working out a whole fight exactly; best play may take twice as many."""
    exact_memory: int = 600_000_000
    """Bytes that doing so may hold."""

    def __post_init__(self) -> None:
        for cap in fields(self):
            if type(value := getattr(self, cap.name)) is not int or value < 0:
                raise InputError(f"the '{cap.name}' limit must be a whole number, and not below 0")


def over_limit(limits: Limits, name: str, what: str) -> Fault:
    hint = f"make it smaller; a program that embeds Rulewright can raise Limits({name}=...)"
    fault = Fault("limit", f"{what} (the '{name}' limit is {getattr(limits, name):,})", hint)
    fault.limit = name
    return fault


class Meter:
    """Counts down the work that one roll may still do."""

    __slots__ = ("limits", "work")

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.work = limits.steps

    def charge(self, record: Any, place: Any, amount: Any) -> None:
        """Takes a modifier's cost from a field. Only in a fight can a field change."""

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise over_limit(self.limits, "steps", "this takes too many operations to work out")
