"""What holds all through one encounter: which fields change, and how closely each is ever looked at.

A *cell* is a field of the fight or of one fighter, or else that field of all the other things of a sheet. A set of
cells is a whole number, with a bit for each.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf, lcm
from typing import Any, NamedTuple

from rulewright.play.state import State
from rulewright.play.things import Thing

Field = tuple[str, int]
"""A sheet, and a position in its records."""

ANY, STRANGER = object(), object()
"""A value that could be anything; and any fighter who was not there at the start."""


class Partly(tuple[Any, ...]):
    """A list or a record of which some items are not known."""


@dataclass(frozen=True)
class Among:
    """A list of which only the possible items are known."""

    items: tuple[Any, ...]


def is_known(value: Any) -> bool:
    return value is not ANY and value is not STRANGER and not isinstance(value, Partly | Among)


def either(values: Sequence[Any]) -> Any:
    return values[0] if values and all(value == values[0] for value in values) else ANY


def members(items: Any) -> tuple[Any, ...]:
    found = items if isinstance(items, tuple) else items.items if isinstance(items, Among) else (ANY,)
    return tuple(dict.fromkeys(found))


class View(NamedTuple):
    """What a reader can tell of a number. Any other value is `UNREAD` or `WHOLE`."""

    exact_to: Any = -inf
    cuts: frozenset[Any] = frozenset()
    """What it is compared with."""
    modulus: int = 1

    def joined(self, other: "View") -> "View":
        exact_to, modulus = max(self.exact_to, other.exact_to), lcm(self.modulus, other.modulus)
        return WHOLE if exact_to == inf else View(exact_to, self.cuts | other.cuts, modulus)

    def before_rising(self) -> "View":
        return View(max([self.exact_to, *self.cuts]), frozenset(), self.modulus)

    def of(self, number: Any) -> Any:
        if number <= self.exact_to:
            return number
        return sum((number >= cut) + (number > cut) for cut in self.cuts), number % self.modulus


UNREAD, WHOLE = View(), View(inf)


class Facts:
    """They are gathered by going through the book until they no longer grow."""

    def __init__(self, start: State, things: Iterable[Thing]) -> None:
        self.fight, self.cast = start.fight, start.cast
        self._fields = fields = start.compiled.fields
        self.cells: dict[tuple[Thing | None, Field], int] = {}
        self.everyones: dict[Field, int] = {}
        self._named: dict[str, list[Thing]] = {"fight": [self.fight], "fighter": [*self.cast.values()]}
        for field in ((sheet, at) for sheet in fields for at in fields[sheet].values()):
            for owner in (None, *self._named.get(field[0], ())):
                self.cells[owner, field] = cell = 1 << len(self.cells)
                self.everyones[field] = self.everyones.get(field, 0) | cell
        self.varying = 0
        self.views: dict[Field, View] = {}
        self.common: dict[Field, Any] = {}
        """What all the records of a sheet start with, but for the fight and its fighters."""
        self.have_grown = self.are_settled = False
        for thing in things:
            if thing not in self._named.get(thing.sheet, ()):
                self.note_record(thing.sheet, thing)

    def field(self, sheet: str, name: str) -> Field:
        return sheet, self._fields[sheet][name]

    def cells_of(self, record: Any, field: Field) -> int:
        if record is STRANGER or isinstance(record, Thing):
            return self.cells.get((record, field)) or self.cells[None, field]
        return 0 if isinstance(record, tuple) else self.everyones[field]

    def value(self, record: Any, field: Field) -> Any:
        if self.cells_of(record, field) & self.varying:
            return ANY
        if isinstance(record, Thing | tuple):
            return record[field[1]]
        named = () if record is STRANGER else self._named.get(field[0], ())
        return either(
            [one[field[1]] for one in named] + ([self.common[field]] if field in self.common else [])
        )

    def exists(self, sheet: str) -> bool:
        """Whether any record of it is ever made, other than the fighters at the start."""
        return (sheet, 0) in self.common

    def each_of(self, fighter: Any) -> list[Any]:
        if fighter is STRANGER or isinstance(fighter, Thing):
            return [fighter]
        return [*self.cast.values(), *[STRANGER] * self.exists("fighter")]

    def note_record(self, sheet: str, values: Sequence[Any]) -> None:
        for at, value in enumerate(values[: len(self._fields[sheet])]):
            old = [self.common[sheet, at]] if (sheet, at) in self.common else []
            if [new := either([*old, value])] != old and not self.are_settled:
                self.common[sheet, at], self.have_grown = new, True

    def note_view(self, field: Field, view: View) -> None:
        old = self.views.get(field, UNREAD)
        if old is not WHOLE and (new := old.joined(view)) != old and not self.are_settled:
            self.views[field], self.have_grown = new, True

    def note_change(self, cells: int) -> None:
        if cells & ~self.varying and not self.are_settled:
            self.varying, self.have_grown = self.varying | cells, True
