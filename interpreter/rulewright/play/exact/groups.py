"""How a position holds conditions: by value, in a cell for each group of kinds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.play.exact.cells import Cell, Cells
from rulewright.play.things import Thing

AGE = 1 << 32
"""Conditions that were given since the nth running frame began are numbered from n times this."""


@dataclass(frozen=True, slots=True)
class Held:
    """Stands for a condition, which is made anew each time that its group is loaded."""

    group: "Group"
    index: int


class Kept(NamedTuple):
    sheet: str
    fields: tuple[Any, ...]
    given_at: Any
    moments: tuple[tuple[str, int], ...]
    newer_than: int | None
    """How many of the running frames it is too new for. None if it has ended, and something still refers to it."""


class Group(Cell):
    """The conditions of some kinds, on whoever holds them."""

    __slots__ = ("is_inert", "is_passed_on", "sheets", "things")

    def __init__(self, cells: Cells, sheets: Iterable[str], *, is_inert: bool) -> None:
        super().__init__(cells, ())
        self.sheets, self.is_inert = tuple(sheets), is_inert
        self.is_passed_on = False
        """While it is, the runner is only keeping it up to date."""
        self.things: list[Thing] = []

    def note_read(self) -> None:
        if self.is_passed_on:
            self.note_written()
        else:
            self._cells.written[self] = None
            super().note_read()

    def note_written(self) -> None:
        self._cells.written[self] = None
        self._cells.passed_on |= self.mask
        if not self.is_inert:
            super().note_read()


class InForce(dict[str, list[Thing]]):
    """Only the runner looks here, to keep the conditions up to date."""

    groups: dict[str, Group]

    def __getitem__(self, sheet: str) -> list[Thing]:
        self.groups[sheet].note_written()
        return dict.__getitem__(self, sheet)

    def values(self) -> Any:
        return [self[sheet] for sheet in self]

    def items(self) -> Any:
        return [(sheet, self[sheet]) for sheet in self]
