"""What holds all through one encounter: which fields change, and how closely each is ever looked at.

A *cell* is a field of the fight or of one fighter, or else that field of all the other things of a sheet. A set of
cells is a whole number, with a bit for each.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, lcm
from typing import Any, NamedTuple

from rulewright.play.frames import Performing, value_types
from rulewright.play.position import position_of
from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.values.types import Type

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
    """What a reader can tell of a number. Any other value is `UNREAD` or `WHOLE`, or if it is a list `COUNTED`."""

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
        if isinstance(number, tuple):
            return len(number)
        if number <= self.exact_to:
            return number
        return sum((number >= cut) + (number > cut) for cut in self.cuts), number % self.modulus


UNREAD, COUNTED, WHOLE = View(), View(0), View(inf)


class Alike(dict[Any, Any]):
    """For each value, the first that was met of those that look the same."""

    def __init__(self, look: Callable[[Any], Any]) -> None:
        self._look, self._first = look, dict[Any, Any]()

    def __missing__(self, value: Any) -> Any:
        self[value] = found = self._first.setdefault(self._look(value), value)
        return found


class Facts:
    """They are gathered by going through the book until they no longer grow."""

    def __init__(self, start: State) -> None:
        self.fight, self.cast = start.fight, start.cast
        self._fields = fields = start.compiled.fields
        self.cells: dict[tuple[Any, Field], int] = {}
        self.everyones: dict[Field, int] = {}
        self._named: dict[str, list[Thing]] = {"fight": [self.fight], "fighter": [*self.cast.values()]}
        for field in ((sheet, at) for sheet in fields for at in fields[sheet].values()):
            for owner in (None, *self._named.get(field[0], ())):
                self.cells[owner, field] = cell = 1 << len(self.cells)
                self.everyones[field] = self.everyones.get(field, 0) | cell
        conditions = start.compiled.program.conditions
        self.the_runners = {
            self.field("fight", "time"),
            *((one.kept_in.sheet, one.kept_in.position) for one in conditions.values()),
            *(self.field(name, field) for name in conditions for field in ("holder", "lasts")),
        }
        """The fields that the runner itself looks after."""
        self.knows_totals = True
        """False if a total that is given outright may differ from one start to another."""
        self.varying = 0
        self.views: dict[Field, View] = {}
        self.glances: dict[Field, View] = {}
        """Like `views`, but of only those reads that are not whole."""
        self.common: dict[Field, Any] = {}
        """What all the records of a sheet start with, but for the fight and its fighters."""
        self.have_grown = self.are_settled = False
        self._records = start.compiled.program.records
        for thing in position_of(start, start.suspended)[1]:
            self._note_within(
                tuple(thing), Type("sheet", thing.sheet), thing in self._named.get(thing.sheet, ())
            )
        for frame in (one for one in start.suspended if isinstance(one, Performing)):
            for value, type in zip(
                frame.values, value_types(start.compiled.by_id[frame.maneuver].maneuver), strict=True
            ):
                self._note_within(value, type)

    def _note_within(self, value: Any, type: Type, is_named: bool = False) -> None:
        if isinstance(value, tuple) and type.innermost.is_record:
            if type.kind == "sheet" and not is_named:
                self.note_record(type.name, value)
            for item in value if type.of else ():
                self._note_within(item, type.item)
            for field in self._records.get(type, {}).values():
                if field.position is not None:
                    self._note_within(value[field.position], field.type)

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
        for views in (
            () if self.are_settled else (self.views,) if view == WHOLE else (self.views, self.glances)
        ):
            if (new := view.joined(old := views.get(field, UNREAD))) != old:
                views[field], self.have_grown = new, True

    def note_change(self, cells: int) -> None:
        if cells & ~self.varying and not self.are_settled:
            self.varying, self.have_grown = self.varying | cells, True
