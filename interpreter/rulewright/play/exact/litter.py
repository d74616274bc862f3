"""Clears away the things that a fight has made and no longer holds, so that the next can take their place."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.play.exact.book import ExactBook
from rulewright.play.things import Thing
from rulewright.program.operations import TUPLES
from rulewright.values.types import Type


class Litter:
    def __init__(self, compiled: ExactBook) -> None:
        self._compiled = compiled
        conditions = compiled.program.conditions.values()
        self._staying = {"fighter", *(one.kept_in.sheet for one in conditions)}
        """A condition may be in force on a thing that nobody holds."""
        self._ways: dict[str, dict[str, list[int]]] = {}

    def among(
        self, made: Sequence[Thing], roots: Sequence[Any], live: Mapping[str, list[Thing]]
    ) -> list[Thing]:
        """Those that cannot be reached from the roots. It reads no field that could not lead to one."""
        lost: list[Thing] = []
        for sheet in dict.fromkeys(one.sheet for one in made if one.sheet not in self._staying):
            ways, found, waiting = self._ways_to(sheet), set(), list(roots)
            waiting += [one for name in ways if ways[name] and name in live for one in live[name]]
            for value in waiting:
                if value.__class__ in TUPLES:
                    waiting += value
                elif value.__class__ is Thing and value not in found:
                    found.add(value)
                    waiting += [value[at] for at in ways.get(value.sheet, ())]
            lost += [one for one in made if one.sheet == sheet and one not in found]
        return lost

    def _ways_to(self, sheet: str) -> dict[str, list[int]]:
        """For each sheet, the fields that may lead to such a thing, other than by way of a fighter."""
        if sheet not in self._ways:
            records, leading = self._compiled.program.records, [Type("sheet", sheet)]
            ways = self._ways[sheet] = dict[str, list[int]]()
            for held in leading:
                for record, fields in records.items():
                    found = [
                        x.position
                        for x in fields.values()
                        if x.position is not None and x.type.innermost == held
                    ]
                    if record.kind == "sheet":
                        ways.setdefault(record.name, []).extend(found)
                    if found and record not in leading and record != Type("sheet", "fighter"):
                        leading.append(record)
        return self._ways[sheet]
