"""A fight as the page draws it: the order, the sheets, the map, the question and the log."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from fractions import Fraction
from itertools import groupby
from typing import Any

from rulewright.book.model import Entry
from rulewright.check.queries import Checked
from rulewright.fight.live import LiveFight
from rulewright.fight.questions import Option, Question
from rulewright.fight.sheets import Sheet
from rulewright.fight.story import Told
from rulewright.fight.typed_words import step_words
from rulewright.play.sheets import SEAT, places
from rulewright.program.rules import rule_id
from rulewright.report.standing import each_once, field_phrases
from rulewright.values.notation import spoken
from rulewright.values.types import Type
from rulewright.values.words import in_words, name_words
from rulewright.workbench.outline import fighters_in
from rulewright.workbench.rolling import handful_json, story_json

MOST_EVENTS = 1_500
_FURTHEST = 10**9


def board(fight: LiveFight, told: list[Told], after: int = -1) -> dict[str, Any]:
    """`told` are the events that follow those of the first `after` steps, which the page has already."""
    book = fight.encounter.book.book
    fighters, state, question, history = fight.fighters, fight.state, fight.pending, fight.history
    said = [at for at, (_, event) in enumerate(told) if event.text]
    is_cut = len(said) > MOST_EVENTS
    return {
        "title": fight.encounter.title,
        "book": book.top("title") or book.top("id"),
        "round": spoken(state.fields["round"]),
        "sides": fight.sides,
        **history.control._asdict(),
        "throwing": history.control.throwing(fight.sides),
        "redo": step_words(history.undone[-1][0], question) if history.undone else None,
        "outcome": fight.outcome,
        "question": question and _question(question) | {"working": fight.working()},
        "fighters": [_sheet(book, "fighter", sheet) for sheet in fighters],
        "state": _sheet(book, "fight", state),
        "map": _grid(book, fight, fighters) or _line(book, fighters),
        "events": story_json(told[said[-MOST_EVENTS] if is_cut else 0 :], is_over=not question),
        "events_after": -1 if is_cut else after,
        "events_left_out": is_cut,
        "conditions": {name: entry.doc for name, entry in book.model["conditions"].items()},
        "roster": fighters_in(book),
    }


def _question(question: Question) -> dict[str, Any]:
    legal = {option.maneuver for option in question.options}
    barred = {one.title: one.barred for one in reversed(question.barred) if one.maneuver not in legal}
    groups = groupby(question.options, key=lambda one: one.maneuver)
    return {
        **{name: getattr(question, name) for name in ("kind", "subject", "suggestion", "so_far", "text")},
        "who": question.thrower or question.who,
        "dice": question.dice and handful_json("", question.dice),
        "groups": [_group(list(group)) for _, group in groups],
        "barred": list(barred.items())[::-1],
    }


def _group(options: list[Option]) -> dict[str, Any]:
    return {
        "maneuver": options[0].maneuver,
        "title": options[0].title,
        "doc": options[0].doc,
        "open_inputs": [asdict(given) for given in options[0].open_inputs],
        "options": [_option(option) for option in options],
    }


def _option(option: Option) -> dict[str, Any]:
    """`pick` is what sets it apart, for a button beside its maneuver's title."""
    pick = option.text.removeprefix(option.title).lstrip(": ") or "as usual" * bool(option.inputs)
    return {"answer": option.answer, "inputs": dict(option.inputs), "text": option.text, "pick": pick}


def _declared(book: Checked, sheet: str) -> dict[str, Entry]:
    return book.model["sheets"][sheet].entries() if sheet in book.model["sheets"] else {}


def _sheet(book: Checked, kind: str, sheet: Sheet) -> dict[str, Any]:
    declared = _declared(book, kind)
    phrases = field_phrases({path: sheet.fields[path] for path in sheet.notable})
    fields = []
    for path, value in sheet.fields.items():
        name, _, inner = path.partition(".")
        owner = declared.get(name)
        field = _declared(book, owner.text("type")).get(inner) if owner and inner else owner
        is_quiet = name in SEAT or any(entry and "quiet" in entry.tags for entry in (owner, field))
        fields.append(
            {
                "name": path,
                "value": "" if value is None else spoken(value),
                "doc": field.doc if field else "",
                "derived": not field or bool(field.get("is")),
                "quiet": is_quiet,
                "glance": None if is_quiet else phrases.get(path),
            }
        )
    return {
        "name": sheet.name,
        "side": sheet.side,
        "out": sheet.out,
        "fields": fields,
        "conditions": sheet.conditions,
        "held": each_once(sheet._held),
    }


def _axes(book: Checked, sheet: str) -> list[str]:
    """The fields tagged `across` and `down`, if it has both."""
    fields = _declared(book, sheet).items()
    axes = [next((name for name, field in fields if tag in field.tags), "") for tag in ("across", "down")]
    return axes if all(axes) else []


def _spot(fields: Mapping[str, Any], axes: list[str]) -> list[float] | None:
    values: list[Any] = [fields.get(name) for name in axes]
    can_be_drawn = all(type(value) in (int, Fraction) and abs(value) < _FURTHEST for value in values)
    return [float(value) for value in values] if can_be_drawn else None


def _spots(fighters: list[Sheet], axes: list[str]) -> dict[str, list[float]]:
    return {sheet.name: spot for sheet in fighters if (spot := _spot(sheet.fields, axes))}


def _grid(book: Checked, fight: LiveFight, fighters: list[Sheet]) -> dict[str, Any] | None:
    if not (axes := _axes(book, "fighter")):
        return None
    return {"axes": axes, "fighters": _spots(fighters, axes), "things": list(_things(book, fight))}


def _things(book: Checked, fight: LiveFight) -> Iterator[dict[str, Any]]:
    """Whatever else the fight holds that has a square."""
    for name, field in book.program.records[Type("sheet", "fight")].items():
        sheet = (field.type.of or field.type).name
        if sheet == "fighter" or not (axes := _axes(book, sheet)):
            continue
        held = f"fight.{name}" if field.type.of else f"[fight.{name}]"
        stored = [
            key
            for key, part in book.program.records[Type("sheet", sheet)].items()
            if key in _declared(book, sheet) and part.position is not None
        ]
        columns = [fight.value(f"[one.{key} for one in {held}]") for key in stored]
        for values in zip(*columns, strict=True):
            thing = dict(zip(stored, values, strict=True))
            if spot := _spot(thing, axes):
                details = [
                    f"{name_words(key)} {in_words(value)}" for key, value in thing.items() if key not in axes
                ]
                yield {"at": spot, "label": name_words(sheet) + f": {', '.join(details)}" * bool(details)}


def _line(book: Checked, fighters: list[Sheet]) -> dict[str, Any] | None:
    """Where a book places its fighters by one number."""
    maker = book.program.rules[rule_id("sheet", "fighter")]
    for name, field in _declared(book, "fighter").items():
        is_place = name in maker.inputs and name not in SEAT and places(maker, name)
        if is_place and (spots := _spots(fighters, [name])):
            return {"axes": [name], "doc": field.doc, "fighters": spots}
    return None
