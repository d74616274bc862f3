"""The state of a fight at one moment: to go back to, or to say what has changed since."""

from collections.abc import Collection
from typing import Any

from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.program.export import Exporter
from rulewright.program.maneuvers import Place
from rulewright.values.notation import spoken


class Snapshot:
    def __init__(self, state: State) -> None:
        self._state = state
        self._fields: dict[Thing, list[Any]] = {}
        self._paths: dict[Thing, str] = {}
        waiting: list[tuple[Any, str]] = [
            (state.fight, "fight"),
            *((fighter, fighter.name) for fighter in state.fighters),
        ]
        for value, path in waiting:
            if isinstance(value, Thing) and value not in self._fields:
                self._fields[value], self._paths[value] = list(value), path
                waiting += [
                    (value[at], f"{path}.{name}") for name, at, _ in state.compiled.holding[value.sheet]
                ]
            elif isinstance(value, tuple):
                waiting += [(item, path) for item in value]
        self._live = {name: list(live) for name, live in state.live.items()}
        self._moments = [
            (condition, dict(condition.moments)) for live in self._live.values() for condition in live
        ]
        self._gifts = state.gifts
        self._names = dict(state.cast)

    def restore(self, state: State) -> None:
        """Puts the things back as they were, and hands them to `state`, which may be another runner."""
        for thing, fields in self._fields.items():
            thing[:] = fields
        for condition, moments in self._moments:
            condition.moments = dict(moments)
        state.fight, state.gifts, state.cast = self._state.fight, self._gifts, dict(self._names)
        state.live = {name: list(live) for name, live in self._live.items()}
        state.refill()

    def changes(
        self, state: State, export: Exporter, quiet: Collection[tuple[str, str]], costs: Collection[Place]
    ) -> tuple[str, ...]:
        """Each in words, leaving out book-keeping and what was paid."""
        told = []
        paid = {(place.sheet, place.name) for place in costs}
        for thing, before in self._fields.items():
            if thing.sheet in state.live or list.__eq__(thing, before):
                continue
            for name, position, type in state.compiled.stored(thing.sheet):
                old, new = before[position], thing[position]
                if old == new or (thing.sheet, name) in quiet or (thing.sheet, name) in paid:
                    continue
                if name not in state.live:
                    told.append(f"{self._paths[thing]}.{name} {spoken(export(new, type))}")
                elif len(old) != len(new) and not state.compiled.program.conditions[name].quiet:
                    times = f" x{abs(len(new) - len(old))}" if abs(len(new) - len(old)) > 1 else ""
                    told.append(
                        f"{self._paths[thing]} {'gains' if len(new) > len(old) else 'loses'} {name}{times}"
                    )
        return tuple(told)
