"""Puts a fight's things and conditions as a position has them, and tells what a path has changed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import Any

from rulewright.play.exact.book import ExactBook
from rulewright.play.exact.cells import (
    Cell,
    Cells,
    Field,
    get_unseen,
    is_watched,
    set_unseen,
    stop_watching,
    watch,
)
from rulewright.play.exact.groups import AGE, Group, Held, InForce, Kept
from rulewright.play.things import Event, Thing
from rulewright.program.operations import TUPLES


class World:
    def __init__(self, compiled: ExactBook) -> None:
        self._compiled = compiled
        self.cells = cells = Cells()
        conditions = compiled.program.conditions
        lively = Group(cells, [name for name in conditions if name not in compiled.inert], is_inert=False)
        self.lively = lively
        self.groups = {
            name: Group(cells, [name], is_inert=True) if name in compiled.inert else lively
            for name in conditions
        }
        self.live = InForce({name: [] for name in conditions})
        self.live.groups = self.groups
        self._lists: dict[str, dict[int, Group]] = {sheet: {} for sheet in compiled.fields}
        for name, one in conditions.items():
            self._lists[one.kept_in.sheet][one.kept_in.position] = self.groups[name]
        self.things: dict[Thing, int] = {}
        """All but the conditions, each with a number that it keeps."""
        self._made: dict[tuple[int, str, str, int], Thing] = {}
        self._alike: dict[tuple[Any, ...], list[Thing]] = {}
        self._loaded = 0
        self._orders: dict[Group, dict[Thing, int]] = {}
        self.held = 0
        """Goes up whenever a value turns out to refer to a condition."""

    # Things

    def take_in(self, thing: Thing, changing: Iterable[int]) -> None:
        """As it is now, it is part of position 0, less its conditions and whatever refers to one."""
        lists = self._lists.get(thing.sheet, {})
        records = self._compiled.with_records.get(thing.sheet, ())
        cells: dict[int, Cell] = dict(lists)
        for at in {*changing, *records} - lists.keys():
            value = get_unseen(thing, at)
            is_plain = not self.refers(value)
            cells[at] = Field(self.cells, thing, at, value if is_plain else None)
            if not is_plain:
                cells[at].note_written()
        thing.out = None
        self.things[thing] = len(self.things)
        watch(thing, cells)

    def made(self, record: Any, sheet: str, name: str, in_use: Sequence[Thing]) -> Thing:
        """A thing that comes into the fight. Every path that makes its like at that point has the same one."""
        keys = ((ordinal, sheet, name, len(record)) for ordinal in count())
        key = next(key for key in keys if self._made.get(key) not in in_use)
        if key not in self._made:
            thing = self._made[key] = Thing(record)
            thing.sheet, thing.name = sheet, name
            self.take_in(thing, range(len(record)))
        thing = self._made[key]
        for at, value in enumerate(record):
            if at in self._lists[sheet]:
                set_unseen(thing, at, value)
            elif value != get_unseen(thing, at):
                thing[at] = value
        return thing

    def clear_away(self, thing: Thing) -> None:
        """Leaves no trace of it in the position."""
        for at, cell in thing.cells.items():
            thing[at] = cell.value_in(0)

    def twins(self, things: Sequence[Thing]) -> list[Thing]:
        """For each thing of another position, the one here that can stand for it, which may be itself."""
        found: list[Thing] = []
        for thing in things:
            if thing.sheet not in self.groups:
                changing = self._compiled.varying[thing.sheet]
                others = {*changing, *self._compiled.with_records[thing.sheet]}
                key = thing.sheet, thing.name, *(one for at, one in enumerate(thing) if at not in others)
                alike = self._alike.setdefault(key, [])
                if all(one in found for one in alike):
                    self.take_in(thing, changing)
                    alike.append(thing)
                thing = next(one for one in alike if one not in found)
            found.append(thing)
        return found

    def let_go(self) -> None:
        for thing in self.things:
            stop_watching(thing)

    # Values that may refer to conditions

    def refers(self, value: Any) -> bool:
        if value.__class__ is Thing:
            return value.sheet in self.groups
        return value.__class__ in TUPLES and any(map(self.refers, value))

    def frozen(self, value: Any) -> Any:
        kind = value.__class__
        if kind is Thing and not is_watched(value):
            if value.sheet not in self.groups:
                return self.twins([value])[0]
            group = self.groups[value.sheet]
            group.note_read()
            self.held += 1
            order = self._order(group)
            return Held(group, order.setdefault(value, len(order)))
        if kind in TUPLES:
            held = self.held
            parts = tuple([self.frozen(part) for part in value])
            return value if held == self.held else parts
        # A trigger is handed its event again when the fight goes on.
        return None if kind is Event else value

    def thawed(self, value: Any) -> Any:
        if value.__class__ is Held:
            value.group.note_read()
            return value.group.things[value.index]
        return tuple([self.thawed(part) for part in value]) if value.__class__ is tuple else value

    # Loading

    def load(self, position: int, referring: Iterable[Cell]) -> None:
        """`referring` has the cells whose values refer to conditions."""
        stale = dict.fromkeys([*self.cells.written, *self.cells.among(position ^ self._loaded), *referring])
        self.cells.new_path()
        self._loaded, self._orders = position, {}
        groups = [(cell, cell.value_in(position)) for cell in stale if isinstance(cell, Group)]
        for group, kept in groups:
            self._clear(group)
            group.things = [Thing() for _ in kept]
        for group, kept in groups:
            for index, one in enumerate(kept):
                self._put_back(group.things[index], one, index, group in referring)
        for cell in stale:
            if isinstance(cell, Field):
                value = cell.value_in(position)
                set_unseen(cell.thing, cell.at, self.thawed(value) if cell in referring else value)
        for group, kept in groups:
            for condition, one in zip(group.things, kept, strict=True):
                if one.newer_than is not None:
                    self._hand_to_holder(condition)
        # Their conditions may be numbered otherwise by the end.
        for cell in referring:
            cell.note_read()
            cell.note_written()

    def _clear(self, group: Group) -> None:
        for sheet in group.sheets:
            if live := dict.__getitem__(self.live, sheet):
                for condition in live:
                    set_unseen(*self._place_of(condition), ())
                live.clear()

    def _place_of(self, condition: Thing) -> tuple[Thing, int]:
        compiled, sheet = self._compiled, condition.sheet
        return condition[compiled.fields[sheet]["holder"]], compiled.program.conditions[
            sheet
        ].kept_in.position

    def _put_back(self, condition: Thing, kept: Kept, index: int, refers: bool) -> None:
        condition.extend(self.thawed(kept.fields) if refers else kept.fields)
        condition.sheet = condition.name = kept.sheet
        condition.given_at, condition.moments = kept.given_at, dict(kept.moments)
        condition.born = (kept.newer_than or 0) * AGE + index + 1

    def _hand_to_holder(self, condition: Thing) -> None:
        holder, at = self._place_of(condition)
        set_unseen(holder, at, (*get_unseen(holder, at), condition))
        dict.__getitem__(self.live, condition.sheet).append(condition)

    # Telling what has changed

    def changes(self, newer_than: Callable[[Group, int], int]) -> Iterator[tuple[Cell, Any, bool]]:
        """Each cell that this path has written, its value, and whether that refers to a condition."""
        written = self.cells.written
        for cell in [cell for cell in written if isinstance(cell, Field)]:
            held = self.held
            value = self.frozen(get_unseen(cell.thing, cell.at))
            yield cell, value, held != self.held
        kept: dict[Group, list[Kept]] = {}
        referring: set[Group] = set()
        # One condition may lead to another that has ended.
        while waiting := [
            group
            for group in written
            if isinstance(group, Group) and (group not in kept or len(kept[group]) < len(self._order(group)))
        ]:
            for group in waiting:
                held, done = self.held, kept.setdefault(group, [])
                done += [self._kept(one, group, newer_than) for one in [*self._order(group)][len(done) :]]
                if held != self.held:
                    referring.add(group)
        for group, done in kept.items():
            yield group, tuple(done), group in referring

    def _order(self, group: Group) -> dict[Thing, int]:
        """Oldest first. Inert conditions go by their holders, since nothing can tell which of those came first."""
        if group not in self._orders:
            live = [one for sheet in group.sheets for one in dict.__getitem__(self.live, sheet)]
            if len(live) > 1:
                live.sort(key=lambda one: (group.is_inert and self.things[self._place_of(one)[0]], one.born))
            self._orders[group] = {one: index for index, one in enumerate(live)}
        return self._orders[group]

    def _kept(self, condition: Thing, group: Group, newer_than: Callable[[Group, int], int]) -> Kept:
        sheet, fields = condition.sheet, list(condition)
        for at in self._compiled.with_records[sheet]:
            fields[at] = () if at in self._lists[sheet] else self.frozen(fields[at])
        if condition not in dict.__getitem__(self.live, sheet):
            return Kept(sheet, tuple(fields), 0, (), None)
        moments = tuple(sorted(condition.moments.items()))
        return Kept(sheet, tuple(fields), condition.given_at, moments, newer_than(group, condition.born))
