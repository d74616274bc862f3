"""A position as one whole number, with some bits for each *cell*: a field, a step, or a kind of condition.

So what a piece of play reads is a mask, and what it changes is two more, and all of that is quick to compare.
"""

from collections.abc import Iterator
from typing import Any

from rulewright.odds.work import TooBig
from rulewright.play.things import Thing

BITS = 20
_CODES = (1 << BITS) - 1


class Cells:
    """Gives each cell its bits when it is first used, and notes which are used by the path being played."""

    def __init__(self) -> None:
        self.placed: list[Cell] = []
        self.values = 0
        """How many the cells have held between them."""
        self.used: list[Cell] = []
        self.written: dict[Cell, None] = {}
        self.read = 0
        """What has been read before it was written. This and the next add up over paths, until they are cleared."""
        self.passed_on = 0
        """What has been read only to work out its own next value."""

    def new_path(self) -> None:
        for cell in self.used:
            cell.is_known = False
        self.used, self.written = [], {}

    def among(self, bits: int) -> Iterator["Cell"]:
        while bits:
            cell = self.placed[(bits.bit_length() - 1) // BITS]
            bits &= (1 << cell.shift) - 1
            yield cell


class Cell:
    """Its values are numbered as they come up. The first has the number 0, so it takes no room."""

    __slots__ = ("_cells", "_codes", "_mask", "_values", "is_known", "shift")

    def __init__(self, cells: Cells, first: Any) -> None:
        self._cells = cells
        self._values, self._codes = [first], {first: 0}
        self._mask = self.shift = 0
        self.is_known = False
        """Whether this path has read it or written it."""

    @property
    def mask(self) -> int:
        if not self._mask:
            self.shift = BITS * len(self._cells.placed)
            self._mask = _CODES << self.shift
            self._cells.placed.append(self)
        return self._mask

    def value_in(self, position: int) -> Any:
        return self._values[position >> self.shift & _CODES if self._mask else 0]

    def bits_for(self, value: Any) -> int:
        code = self._codes.get(value)
        if code is None:
            code = self._codes[value] = len(self._values)
            self._values.append(value)
            self._cells.values += 1
            if code > _CODES:
                raise TooBig("outcomes", None)
        return code << self.shift if self.mask else 0

    def note_read(self) -> None:
        if not self.is_known:
            self.is_known = True
            self._cells.used.append(self)
            self._cells.read |= self._mask or self.mask

    def note_written(self) -> None:
        self._cells.written[self] = None
        if not self.is_known:
            self.is_known = True
            self._cells.used.append(self)


class Field(Cell):
    __slots__ = ("at", "thing")

    def __init__(self, cells: Cells, thing: Thing, at: int, first: Any) -> None:
        super().__init__(cells, first)
        self.thing, self.at = thing, at


get_unseen, set_unseen = list.__getitem__, list.__setitem__
_set_class = object.__dict__["__class__"].__set__


class _Seen(Thing):
    """Tells its `cells` of each use. It passes for a plain thing, so that all code runs on it as it is."""

    __slots__ = ()
    __class__ = Thing  # type: ignore[assignment]

    def __getitem__(self, at: Any) -> Any:
        if at.__class__ is slice:
            return [*self][at]
        cell = self.cells.get(at)
        if cell is not None and not cell.is_known:
            cell.note_read()
        return get_unseen(self, at)

    def __setitem__(self, at: Any, value: Any) -> None:
        if at.__class__ is not slice:
            self.cells[at].note_written()
            set_unseen(self, at, value)
            return
        for place, new in enumerate(value):
            if new != get_unseen(self, place):
                self[place] = new

    def __iter__(self) -> Iterator[Any]:
        for cell in self.cells.values():
            cell.note_read()
        return list.__iter__(self)


def watch(thing: Thing, cells: dict[int, Any]) -> None:
    """`cells` has one for each position that can change."""
    thing.cells = cells
    _set_class(thing, _Seen)


def stop_watching(thing: Thing) -> None:
    _set_class(thing, Thing)
    del thing.cells


def is_watched(thing: Thing) -> bool:
    return type(thing) is _Seen
