"""What the GM can do to a fight from outside its rules."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rulewright.base.errors import Fault
from rulewright.base.wording import suggest
from rulewright.book.model import Entry, Value
from rulewright.check.play.encounters import Seat, fighter_name, lower_fighter
from rulewright.check.queries import ask
from rulewright.check.records import FIGHTER
from rulewright.formula.syntax import NAME
from rulewright.play.stage import Stage
from rulewright.play.state import Unfinished
from rulewright.play.things import Thing
from rulewright.values.types import list_of

Edit = Mapping[str, Any]
"""An effect as a book writes one (`set` and `to`, `give` and `to`, `end`, `do`), or `add`, or `remove`."""


def apply_edit(stage: Stage, edit: Edit) -> None:
    stage.chosen = False
    stage.forget_effect()
    if "add" in edit:
        _add(stage, edit)
    elif "remove" in edit:
        _remove(stage, edit["remove"])
    else:
        values = {verb: stage.typed(verb, text) for verb, text in edit.items()}
        first = next(iter(values.values()))
        stage.record("note", "GM: " + " ".join(f"{verb} {text}" for verb, text in edit.items()))
        try:
            stage.enact([_entry(stage, "GM", values)], first.span)
        except Unfinished:
            raise Fault(
                "limit", "this would pass the fight's limit of rounds", "carry the fighters into a new fight"
            ) from None
        except Fault as fault:
            if fault.code == "not-in-play" and (slip := _miscapitalised(stage, edit)):
                fault.hint = f"capitals count: the fighter is '{slip}'"
            raise


def _miscapitalised(stage: Stage, edit: Edit) -> str | None:
    """Fighters are often named after their roster entry, which is what the name in small letters means."""
    words = set(NAME.findall(" ".join(edit.values())))
    return next((name for name in stage.names if name not in words and name.lower() in words), None)


def _entry(stage: Stage, name: str, values: Mapping[str, Value]) -> Entry:
    label = stage.typed("name", name)
    return Entry(label.key, label.layer, dict(values))


def _lists_of_fighters(stage: Stage, thing: Thing) -> dict[str, int]:
    return {
        name: position
        for name, position, type in stage.script.holding[thing.sheet]
        if type == list_of(FIGHTER)
    }


def _add(stage: Stage, edit: Edit) -> None:
    side = edit["side"]
    written = _entry(
        stage, edit["add"], {field: stage.typed(field, text) for field, text in edit["fields"].items()}
    )
    name = ask(stage.book, written.span, lambda checker: fighter_name(checker, written.key))
    if name in stage.cast:
        raise Fault("name-taken", f"there has been a fighter called '{name}' already", "choose another name")
    if "count" in edit["fields"]:
        raise Fault("arguments", "fighters are added one at a time", "leave 'count' out")
    sides = list(
        dict.fromkeys(
            [*stage.lineup.encounter.sides, *(stage.field(one, "side") for one in stage.cast.values()), side]
        )
    )
    seat = Seat(
        side, sides.index(side) + 1, 1 + sum(stage.field(one, "side") == side for one in stage.cast.values())
    )
    lower = partial(lower_fighter, name=name, written=written, seat=seat)
    rule, program = ask(stage.book, written.span, lambda checker: (lower(checker), checker.program))
    fighter = stage.adopt(stage.script.rolling.function(rule, program)(stage), FIGHTER.name, name)
    # A newcomer acts last in the round that they join.
    for field in ("fighters", "order", "waiting"):
        stage.fight[stage.script.fields["fight"][field]] += (fighter,)
    stage.record("note", f"GM: {name} joins {side}")


def _remove(stage: Stage, name: str) -> None:
    if name not in stage.names:
        raise Fault("unknown-name", f"there is no fighter called '{name}'", suggest(name, stage.names))
    fighter = stage.cast[name]
    stage.record("note", f"GM: {name} leaves the fight")
    stage.end_all(
        [
            condition
            for live in stage.live.values()
            for condition in live
            if stage.field(condition, "holder") is fighter
        ]
    )
    for thing in (stage.fight, *stage.fighters):
        for position in _lists_of_fighters(stage, thing).values():
            thing[position] = tuple(other for other in thing[position] if other is not fighter)
