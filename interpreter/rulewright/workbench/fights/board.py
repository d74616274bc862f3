"""A fight as the page draws it: the order, the sheets, the map, the question and the log."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from rulewright.base.wording import listed
from rulewright.check.queries import Checked
from rulewright.fight.live import LiveFight
from rulewright.fight.places import declared, fighters_axes, grid_axes
from rulewright.fight.questions import Question
from rulewright.fight.sheets import Sheet
from rulewright.fight.story import Told
from rulewright.fight.throwing import last_throw
from rulewright.fight.typed_words import step_words
from rulewright.play.moves import FIRST_INPUT
from rulewright.play.stepping import Step
from rulewright.play.things import Thing
from rulewright.program.maneuvers import Do
from rulewright.program.nodes import Choose, walk
from rulewright.report.standing import each_once
from rulewright.values.notation import spoken
from rulewright.values.types import Type
from rulewright.values.words import fighter_words, in_words, name_words
from rulewright.workbench.asking.dice import asking_json
from rulewright.workbench.asking.outline import fighters_in
from rulewright.workbench.asking.rolling import story_json
from rulewright.workbench.fights.offers import choices_json
from rulewright.workbench.fights.setting_up import thing_kinds
from rulewright.workbench.fights.spelling import as_spelt
from rulewright.workbench.glances import Glances
from rulewright.workbench.sheet_values import sheet_rows

MOST_EVENTS = 1_500
_FURTHEST = 10**9


def board(fight: LiveFight, told: list[Told], after: int = -1) -> dict[str, Any]:
    """`told` are the events that follow those of the first `after` steps, which the page has already."""
    book, runner = fight.encounter.book.book, fight.runner
    fighters, state, question, history = fight.fighters, fight.state, fight.pending, fight.history
    said = [at for at, (_, event) in enumerate(told) if event.text]
    is_cut = len(said) > MOST_EVENTS
    with fight.reading():
        glances, turns = Glances(runner, fight.encounter.engine), _turns(fight, fighters)
        asked = question and _question(fight, question) | choices_json(fight, question, glances)
        cards = [
            _sheet(fight, glances, sheet, runner.cast[sheet.name], is_up=sheet.name == turns["up"])
            for sheet in fighters
        ]
        can_undo = history.taken_back() is not None
    shown = {
        "title": fight.encounter.title,
        "book": book.top("title") or book.top("id"),
        "round": spoken(state.fields["round"]),
        **turns,
        "sides": fight.sides,
        **history.control._asdict(),
        "throwing": history.control.throwing(fight.sides),
        "last_throw": last_throw(history),
        "can_undo": can_undo,
        "redo": _deed_words(history.undone[-1], question) if history.undone else None,
        "outcome": fight.outcome,
        "question": asked,
        "fighters": cards,
        "names": {sheet.name: fighter_words(sheet.name) for sheet in fighters},
        "state": _sheet(fight, glances, state, runner.fight),
        "map": _map(book, fight, fighters),
        "events": story_json(told[said[-MOST_EVENTS] if is_cut else 0 :], is_over=not question),
        "events_after": -1 if is_cut else after,
        "events_left_out": is_cut,
        "conditions": {name: entry.doc for name, entry in book.model["conditions"].items()},
        "roster": fighters_in(book),
        "gear": {
            name: list(book.model.roster_of(name)) for name in book.model["sheets"] if name != "fighter"
        },
    }
    return dict(as_spelt(fight, shown))


def _question(fight: LiveFight, question: Question) -> dict[str, Any]:
    return {
        **{name: getattr(question, name) for name in ("kind", "subject", "suggestion", "so_far", "text")},
        "who": question.thrower or question.who,
        **asking_json(question),
        "working": fight.working(),
    }


def _turns(fight: LiveFight, fighters: list[Sheet]) -> dict[str, Any]:
    """Whose turn it is, and who comes next in this round: a fighter, or a side where the round leaves that to a choice."""
    runner, standing = fight.runner, {one.name: one for one in fighters if not one.out}
    acting = [
        arguments[FIRST_INPUT - 1] for move, arguments in runner.moves if move.name in ("turn", "lend_aid")
    ]
    up = acting[-1].name if fight.pending and acting else None
    waiting = [standing[one.name] for one in runner.field(runner.fight, "waiting") if one.name in standing]
    following = next((one for one in waiting if one.name != up), None)
    is_fighting = bool(fight.pending) and fight.verdict is None
    if not (following and is_fighting):
        return {"up": up, "next": None, "is_fighting": is_fighting}
    maneuvers = runner.compiled.program.maneuvers
    calls = [
        one.action.maneuver
        for one in maneuvers["round"].effects
        if one.repeat_while and isinstance(one.action, Do)
    ]
    is_open = any(name != "call_up" and _has_a_choice(fight, name) for name in calls)
    is_one_of_several = is_open and sum(one.side == following.side for one in waiting) > 1
    words = f"one of {name_words(following.side)}" if is_one_of_several else fighter_words(following.name)
    return {
        "up": up,
        "next": {"name": None if is_one_of_several else following.name, "words": words},
        "is_fighting": True,
    }


def _has_a_choice(fight: LiveFight, maneuver: str) -> bool:
    slots = fight.runner.compiled.program.maneuvers[maneuver].rule.slots.values()
    return any(isinstance(node, Choose) for slot in slots if slot.body for node in walk(slot.body))


def _deed_words(steps: list[Step], question: Question | None) -> str:
    """What a person did, when that question was waiting."""
    step, more = steps[0], sum("follows" in one for one in steps)
    if "control" in step and (old := set(step["control"]["from"][0])) != (
        new := set(step["control"]["to"][0])
    ):
        sides = listed(map(name_words, sorted(old ^ new)))
        return f"leaving {sides} to the computer" if new - old else f"taking {sides} back from the computer"
    words = step_words(step, question) + f", and {more} more" * bool(more)
    is_answer = question and ("answer" in step or "faces" in step or "lump" in step)
    return f"{fighter_words(question.thrower or question.who)}: {words}" if question and is_answer else words


def _sheet(
    fight: LiveFight, glances: Glances, sheet: Sheet, thing: Thing, *, is_up: bool = False
) -> dict[str, Any]:
    return {
        "name": sheet.name,
        "side": sheet.side,
        "out": sheet.out,
        "fields": [*sheet_rows(fight, sheet, thing)],
        "glance": glances.of(sheet, thing, is_up=is_up),
        "conditions": sheet.conditions,
        "held": each_once(sheet._held),
    }


def _spot(fields: Mapping[str, Any], axes: list[str]) -> list[float] | None:
    values: list[Any] = [fields.get(name) for name in axes]
    can_be_drawn = all(type(value) in (int, Fraction) and abs(value) < _FURTHEST for value in values)
    return [float(value) for value in values] if can_be_drawn else None


def _spots(fighters: list[Sheet], axes: list[str]) -> dict[str, list[float]]:
    return {sheet.name: spot for sheet in fighters if (spot := _spot(sheet.fields, axes))}


def _map(book: Checked, fight: LiveFight, fighters: list[Sheet]) -> dict[str, Any] | None:
    axes = fighters_axes(book)
    if not (axes and (spots := _spots(fighters, axes))):
        return None
    things = list(_things(book, fight)) if len(axes) > 1 else None
    return {"axes": axes, "doc": declared(book, "fighter")[axes[0]].doc, "fighters": spots, "things": things}


def _things(book: Checked, fight: LiveFight) -> Iterator[dict[str, Any]]:
    """Whatever else the fight holds that has a square."""
    kinds = [(kind["field"], kind["values"]) for kind in thing_kinds(book)]
    for name, field in book.program.records[Type("sheet", "fight")].items():
        sheet = (field.type.of or field.type).name
        if sheet == "fighter" or not (axes := grid_axes(book, sheet)):
            continue
        held = f"fight.{name}" if field.type.of else f"[fight.{name}]"
        stored = [
            key
            for key, part in book.program.records[Type("sheet", sheet)].items()
            if key in declared(book, sheet) and part.position is not None
        ]
        columns = [fight.value(f"[one.{key} for one in {held}]") for key in stored]
        for values in zip(*columns, strict=True):
            thing = dict(zip(stored, values, strict=True))
            if spot := _spot(thing, axes):
                details = [
                    f"{name_words(key)} {in_words(value)}" for key, value in thing.items() if key not in axes
                ]
                fitting = (one for one in kinds if one[0] == name and one[1].items() <= thing.items())
                kind: tuple[str, dict[str, Any]] = next(fitting, (name, {}))
                if kind not in kinds:
                    kinds.append(kind)
                label = name_words(sheet) + f": {', '.join(details)}" * bool(details)
                yield {"at": spot, "label": label, "kind": kinds.index(kind)}
