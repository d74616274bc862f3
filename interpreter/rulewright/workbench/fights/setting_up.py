"""What a book offers to whoever builds an encounter, and where it has put everyone."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rulewright.book.model import Entry
from rulewright.check.queries import Checked
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.places import fighters_axes, grid_axes
from rulewright.play.resting import rests_of
from rulewright.play.runner import Runner
from rulewright.play.sheets import SEAT
from rulewright.program.maneuvers import FIGHT
from rulewright.report.entries_text import first_sentence
from rulewright.values.notation import spoken
from rulewright.values.types import BOOLEAN, Type
from rulewright.workbench.asking.outline import fighters_in
from rulewright.workbench.state import Workbench

_FROM_THE_SIDES = ("fighters", "order", "waiting", "side", *SEAT)
_FURTHEST = 10**9


def offers(bench: Workbench, books: list[str]) -> dict[str, Any]:
    book = bench.fighting_book(books, "books").book
    places, fighter = fighters_axes(book), book.model["sheets"]["fighter"].entries()
    read = {word for name in places for word in re.findall(r"\w+", fighter[name].text("default"))}
    constants = [
        _setting(book, name, book.program.rules[f"constant:{name}"].result.type, entry, "value")
        for name, entry in book.model["constants"].items()
    ]
    things = dict(_things_held(book))
    return {
        "roster": fighters_in(book),
        "places": [{"name": name, "doc": first_sentence(fighter[name].doc)} for name in places],
        "distances": [one["name"] for one in constants if one["name"] in read],
        "constants": constants,
        "fight": [one for one in _fields(book, FIGHT) if not one["quiet"] and one["name"] not in things],
        "fighter": _fields(book, "fighter"),
        "things": thing_kinds(book),
        "rests": rests_of(book),
    }


def _setting(book: Checked, name: str, type: Type, entry: Entry, key: str) -> dict[str, Any]:
    choices = (
        book.program.ladders[type.name] if type.kind == "ladder" else ("true", "false") * (type == BOOLEAN)
    )
    if type.kind == "sheet" and type.name != "fighter":
        choices = tuple(book.model.roster_of(type.name))
    return {
        "name": name,
        "doc": first_sentence(entry.doc),
        "usual": " ".join(entry.text(key).split()),
        "choices": choices,
        "quiet": bool({"quiet", "gm"} & {*entry.tags}),
    }


def _stored(book: Checked, sheet: str) -> dict[str, tuple[Type, Entry]]:
    declared, record = book.model["sheets"][sheet].entries(), book.program.records[Type("sheet", sheet)]
    return {
        name: (field.type, declared[name])
        for name, field in record.items()
        if name in declared and field.position is not None
    }


def _fields(book: Checked, sheet: str) -> list[dict[str, Any]]:
    stored = _stored(book, sheet).items()
    return [_setting(book, name, *about, "default") for name, about in stored if name not in _FROM_THE_SIDES]


def _things_held(book: Checked) -> Iterator[tuple[str, str]]:
    """Each field of the fight that lists things on the grid which a click can write, with their sheet."""
    for name, (type, _) in _stored(book, FIGHT).items() if len(fighters_axes(book)) == 2 else ():
        if type.of and type.of.name != "fighter" and grid_axes(book, type.of.name):
            parts = [part for part, _ in _stored(book, type.of.name).values()]
            if all(part.is_numeric or part == BOOLEAN or part.kind == "ladder" for part in parts):
                yield name, type.of.name


def thing_kinds(book: Checked) -> list[dict[str, Any]]:
    """A kind's place in this list gives it its pattern, on any map."""
    return [kind for field, sheet in _things_held(book) for kind in _kinds(book, field, sheet)]


def _kinds(book: Checked, field: str, sheet: str) -> Iterator[dict[str, Any]]:
    """One for each word of the sheet's first ladder."""
    about = {"field": field, "sheet": sheet, "axes": grid_axes(book, sheet)}
    ladders = ((name, type) for name, (type, _) in _stored(book, sheet).items() if type.kind == "ladder")
    if found := next(ladders, None):
        yield from (about | {"values": {found[0]: word}} for word in book.program.ladders[found[1].name])
    else:
        yield about | {"values": {}}


def layout(encounter: CheckedEncounter) -> dict[str, Any]:
    """Where everyone and everything starts."""
    book, runner = encounter.engine.book, encounter.as_written()[0]
    places, explainer = fighters_axes(book), encounter.engine.explainer()
    things = [
        {
            "field": field,
            "at": _spot(runner, thing, grid_axes(book, sheet)),
            "values": {
                name: spoken(explainer.value(runner.field(thing, name), type))
                for name, (type, _) in _stored(book, sheet).items()
            },
        }
        for field, sheet in _things_held(book)
        for thing in runner.field(runner.fight, field)
    ]
    fighters = [
        {"name": one.name, "side": runner.field(one, "side"), "at": _spot(runner, one, places)}
        for one in runner.fighters
    ]
    return {"fighters": fighters, "things": things}


def _spot(runner: Runner, thing: Any, axes: list[str]) -> list[float]:
    values = [runner.field(thing, name) for name in axes]
    return [
        float(max(-_FURTHEST, min(one, _FURTHEST))) if type(one) in (int, Fraction) else 0 for one in values
    ]
