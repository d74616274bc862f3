"""What the GM can do to a fight from outside its rules."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import suggest
from rulewright.book.model import Entry, Value
from rulewright.check.fights.encounters import Seat, fighter_name, lower_fighter
from rulewright.check.queries import ask
from rulewright.check.records import FIGHTER
from rulewright.formula.syntax import NAME
from rulewright.play.directing import DirectedRunner
from rulewright.play.state import Unfinished
from rulewright.play.things import Thing
from rulewright.values.types import list_of

Edit = Mapping[str, Any]
"""An effect as a book writes one (`set` and `to`, `give` and `to`, `end`, `do`), or `add`, or `remove`."""


def apply_edit(runner: DirectedRunner, edit: Edit) -> None:
    runner.chosen = False
    runner.forget_effect()
    if "add" in edit:
        _add(runner, edit)
    elif "remove" in edit:
        _remove(runner, edit["remove"])
    else:
        values = {verb: runner.typed(verb, text) for verb, text in edit.items()}
        first = next(iter(values.values()))
        runner.record("note", f"GM: {edit_text(edit)}")
        try:
            runner.enact([_entry(runner, "GM", values)], first.span)
        except Unfinished:
            raise Fault(
                "limit", "this would pass the fight's limit of rounds", "carry the fighters into a new fight"
            ) from None
        except Fault as fault:
            if fault.code == "not-in-play" and (slip := _miscapitalised(runner, edit)):
                fault.hint = f"capitals count: the fighter is '{slip}'"
            raise


def edit_text(edit: Edit) -> str:
    return " ".join(f"{verb} {text}" for verb, text in edit.items() if verb not in ("side", "fields"))


def _miscapitalised(runner: DirectedRunner, edit: Edit) -> str | None:
    """Fighters are often named after their roster entry, which is what the name in small letters means."""
    words = set(NAME.findall(" ".join(edit.values())))
    return next((name for name in runner.names if name not in words and name.lower() in words), None)


def _entry(runner: DirectedRunner, name: str, values: Mapping[str, Value]) -> Entry:
    label = runner.typed("name", name)
    return Entry(label.key, label.layer, dict(values))


def _lists_of_fighters(runner: DirectedRunner, thing: Thing) -> dict[str, int]:
    return {
        name: position
        for name, position, type in runner.compiled.holding[thing.sheet]
        if type == list_of(FIGHTER)
    }


def _add(runner: DirectedRunner, edit: Edit) -> None:
    side = edit["side"]
    written = _entry(
        runner, edit["add"], {field: runner.typed(field, text) for field, text in edit["fields"].items()}
    )
    name = ask(runner.book, written.span, lambda checker: fighter_name(checker, written.key))
    if name in runner.cast:
        raise InputError(f"there has been a fighter called '{name}' already; choose another name")
    if "count" in edit["fields"]:
        raise InputError("fighters are added one at a time; leave 'count' out")
    sides = list(
        dict.fromkeys(
            [
                *runner.lineup.encounter.sides,
                *(runner.field(one, "side") for one in runner.cast.values()),
                side,
            ]
        )
    )
    seat = Seat(
        side,
        sides.index(side) + 1,
        1 + sum(runner.field(one, "side") == side for one in runner.cast.values()),
    )
    lower = partial(lower_fighter, name=name, written=written, seat=seat)
    rule, program = ask(runner.book, written.span, lambda checker: (lower(checker), checker.program))
    fighter = runner.adopt(runner.compiled.rolling.function(rule, program)(runner), FIGHTER.name, name)
    # A newcomer acts last in the round that they join.
    for field in ("fighters", "order", "waiting"):
        runner.fight[runner.compiled.fields["fight"][field]] += (fighter,)
    runner.record("note", f"GM: {name} joins {side}")


def _remove(runner: DirectedRunner, name: str) -> None:
    if name not in runner.names:
        raise InputError(f"there is no fighter called '{name}'; {suggest(name, runner.names)}")
    fighter = runner.cast[name]
    runner.record("note", f"GM: {name} leaves the fight")
    runner.end_all(
        [
            condition
            for live in runner.live.values()
            for condition in live
            if runner.field(condition, "holder") is fighter
        ]
    )
    for thing in (runner.fight, *runner.fighters):
        for position in _lists_of_fighters(runner, thing).values():
            thing[position] = tuple(other for other in thing[position] if other is not fighter)
