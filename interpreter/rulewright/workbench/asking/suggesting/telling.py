"""Finds a question whose odds show what a house rule does, switching on whatever it takes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from rulewright.ask.catalog import maneuvers_of, rules_of
from rulewright.ask.engine import Engine
from rulewright.base.errors import RulewrightError
from rulewright.base.progress import report
from rulewright.book.model import Entry
from rulewright.report.changes import differences
from rulewright.report.reach import entries_reached
from rulewright.report.wiring import Wiring
from rulewright.study.requests import OddsRequest
from rulewright.study.varying import studied
from rulewright.values.types import Type
from rulewright.workbench.asking.menu import menu_of
from rulewright.workbench.asking.questions import spelt_out
from rulewright.workbench.asking.suggesting.finding import Finder, Values
from rulewright.workbench.state import Draft, Workbench

_MOST_SUBJECTS = 5
_MOST_SWITCHES = 5
_ROLLS = 150


def telling(
    bench: Workbench, file: str, text: str, what: str | None, inputs: dict[str, str]
) -> dict[str, Any]:
    """`switched` are those of the `inputs` that are there only for the changes' sake.

    Given the GM's own `what` and `inputs`, it finds just those. A change `is_elusive` if no question was seen to show it.
    """
    book = bench.drafted(Draft(file, text))
    finder, menu = Finder(book, partial(spelt_out, bench)), menu_of(book.book)
    before = bench.underneath(book)
    edit = _Edit(before, book) if before else None
    with bench.reporting():
        if what is not None:
            is_known = edit and what in edit.askable
            switched = edit.switches_for(what, spelt_out(bench, inputs))[0] if edit and is_known else {}
            return {"what": what, "inputs": inputs | switched, "switched": switched}
        in_order = [name for names in menu.groups.values() for name in names]
        first: dict[str, Any] | None = None
        for name in edit.subjects(in_order) if edit else ():
            values, works = finder.start(name, {})
            if works and edit:
                switched, shows = edit.switches_for(name, values)
                found = {"what": name, "inputs": values | switched, "switched": switched}
                if shows:
                    return found
                first = first or found
        main = menu.main
        first = first or {"what": main, "inputs": finder.start(main, {})[0] if main else {}, "switched": {}}
        return {**first, "is_elusive": bool(edit and edit.alters)}


class _Edit:
    def __init__(self, before: Engine, after: Engine) -> None:
        self._before, self._after = before, after
        self._model = after.book.model
        self._found = list(differences(before.book, after.book))
        self.alters = any(not one.only_stands_beside for one in self._found)
        self.askable = rules_of(after.book) | maneuvers_of(after.book)
        self._touched = {one.name for one in self._found if one.action != "removed"}
        self._touched |= {one.part.partition(".")[2] for one in self._found if one.part.startswith("inputs.")}
        # A modifier that uses a changed constant or table is as good as changed.
        modifiers = [one for one in self._model["modifiers"].values() if _words(one) & self._values_changed()]
        self._touched |= {one.name for one in modifiers}
        modifiers += [
            self._model["modifiers"][one.name] for one in self._found if one.name in self._model["modifiers"]
        ]
        written = " ".join(f"{one.part} {one.after}" for one in self._found)
        self._named = self._touched.union(re.findall(r"\w+", written), *map(_words, modifiers))

    def _values_changed(self) -> set[str]:
        return {one.name for one in self._found if one.section in ("constants", "tables")}

    def subjects(self, in_order: list[str]) -> list[str]:
        """A few that the changes can reach, with those that have a switch for them first. Then one that is new."""
        if not self._found:
            return []
        wirings = Wiring(self._before.book), Wiring(self._after.book)
        reached = {one.name for one in entries_reached(*wirings, self._found) if one.distance is not None}
        new = {one.name for one in self._found if one.action == "added" and not one.part}
        switching = [name for name in in_order if self._optional(name)]
        others = [
            name for name in in_order if name not in new and (name in reached or self._takes_changed(name))
        ]
        return [*dict.fromkeys(switching + others)][:_MOST_SUBJECTS] + [
            name for name in in_order if name in new
        ][:1]

    def _takes_changed(self, what: str) -> bool:
        """Whether a changed entry of the roster can be one of its inputs, or be held by one."""
        roster, records = self._model["roster"], self._after.book.program.records
        sheets = {self._model.sheet_of(roster[name]) for name in self._touched if name in roster}
        taken = {one.type for one in self.askable[what].inputs if one.required}
        held = {
            field.type.innermost.name
            for type in taken
            for field in records.get(Type("sheet", type), {}).values()
        }
        return bool(sheets & (taken | held))

    def _optional(self, what: str) -> Values:
        """The tick boxes that the house rule has added or changed."""
        boxes = [one for one in self.askable[what].inputs if one.type == "boolean" and one.default == "false"]
        return {one.name: "true" for one in boxes if one.name in self._touched}

    def switches_for(self, what: str, values: dict[str, Any]) -> tuple[Values, bool]:
        """And whether the change then shows."""
        if what not in self._before.book.model["rules"] | self._before.book.model["maneuvers"]:
            return {}, True
        boxes = {name: on for name, on in self._optional(what).items() if name not in values}
        for more in [{}, *islice(self._others(what, values), _MOST_SWITCHES)]:
            if self._differs(what, values | boxes | more):
                return boxes | more, True
        return boxes, False

    def _others(self, what: str, values: dict[str, Any]) -> Iterator[Values]:
        """Settings of the inputs, and of their fields and conditions, that the changes speak of."""
        program = self._after.book.program
        for one in self.askable[what].inputs:
            choices = sorted(one.choices, key=lambda choice: choice not in self._touched)
            named = [choice for choice in choices if choice in self._named]
            yield from ({one.name: choice} for choice in named[:2] if choice != values.get(one.name))
            if one.name in self._named and one.name not in values and one.default in ("false", "0"):
                yield {one.name: "true" if one.type == "boolean" else "1"}
            for name, field in program.records.get(Type("sheet", one.type), {}).items():
                path, inner = f"{one.name}.{name}", field.type.innermost
                if field.position is None or path in values:
                    continue
                if name in self._named and (name in program.conditions or field.type.kind == "boolean"):
                    yield {path: "1" if name in program.conditions else "true"}
                words = program.ladders[inner.name] if inner.kind == "ladder" else ()
                entries = self._model.roster_of(inner.name) if inner.kind == "sheet" else ()
                wanted = [
                    *(word for word in words if word in self._named),
                    *self._touched.intersection(entries),
                ]
                yield from ({path: f"[{word}]" if field.type.of else word} for word in sorted(wanted)[:1])

    def _differs(self, what: str, values: dict[str, Any]) -> bool:
        """Both books get the same dice, so a few rolls tell."""
        report("what has changed")
        with suppress(RulewrightError):
            _, study = studied(self._after, self._before, OddsRequest(what, values, sample=_ROLLS, seed=1))
            before, after = study.cases[0].spreads
            return before.chances != after.chances
        return False


def _words(entry: Entry) -> set[str]:
    return {word for formula in entry.formulas() for word in re.findall(r"\w+", formula)}
