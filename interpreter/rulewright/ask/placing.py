"""Puts the fighters of a maneuver that is asked about on its own where it can be made.

It changes only what belongs to the moment, such as where they stand and what they hold, and never what was given.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from rulewright.ask.engine import Engine
from rulewright.ask.staging import SLIGHT, Change, Stage
from rulewright.ask.typed import Inputs, flattened
from rulewright.base.errors import Fault, RulewrightError
from rulewright.base.wording import listed
from rulewright.check.records import FIGHTER
from rulewright.play.things import Thing
from rulewright.program.maneuvers import ACTOR
from rulewright.program.nodes import Call
from rulewright.program.rules import reach_through_calls, rule_id
from rulewright.values.types import Type

_Answer = TypeVar("_Answer")
_ARGUMENT = re.compile(r"(\w+)\s*=(?!=)")


class _Moved(Exception):
    """The answers so far were for other places."""


class Placing:
    """One set of places, for all the questions that are put with it."""

    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        self._tried: list[dict[str, str]] = [{}]
        self._is_in_use = self._starts_again = False

    def throughout(self, ask: Callable[[], _Answer]) -> _Answer:
        """Starts again whenever one of the questions that `ask` puts needs the fighters somewhere else."""
        self._starts_again = True
        while True:
            self._is_in_use = False
            with suppress(_Moved):
                return ask()

    def added_to(self, engine: Engine, inputs: Inputs | None) -> dict[str, Any]:
        own = {path: text for path, text in self._values.items() if _type_at(engine, path)}
        return own | flattened("input", inputs)

    def mend(self, engine: Engine, what: str, inputs: Inputs | None) -> bool:
        """For a question that is barred as things stand. False if no other places would help."""
        is_place = engine.fast_play.is_place
        unplaced = {path: text for path, text in self._values.items() if not _is_place(is_place, path)}
        for kept in [self._values, *[unplaced] * (unplaced != self._values)]:
            given = {path: text for path, text in kept.items() if _type_at(engine, path)}
            found = _changes(engine, what, given | flattened("input", inputs))
            if (values := kept | found) not in self._tried:
                self._tried.append(values)
                self._values = values
                if self._is_in_use and self._starts_again:
                    raise _Moved
                return True
        return False

    def notes(self, engine: Engine, title: str) -> tuple[str, ...]:
        """For a question that is then answered with these places."""
        self._is_in_use = True
        if not self._values:
            return ()
        places = [path for path in self._values if _is_place(engine.fast_play.is_place, path)]
        values = listed(f"{path}={text}" for path, text in self._values.items())
        if places:
            how = f"to put them elsewhere, give {places[-1]} yourself"
            return (f"the fighters were placed where '{title}' can be made, with {values}; {how}",)
        return (f"so that '{title}' can be made, this is with {values}; any value that you give is kept",)


def as_set_up(engine: Engine, what: str, inputs: Inputs, path: str) -> tuple[Any, Any]:
    """A fighter's field before the maneuver; and if it is a place, where the only other fighter stands, or else None.

    Raises `LookupError` for what is no fighter's.
    """
    return Stage(engine, what, inputs, ()).values_at(path)


def way_round(engine: Engine, what: str, inputs: Inputs) -> str:
    """How to lift a bar: by moving a fighter if that will do, or else by making them into others."""
    example = "actor.FIELD=VALUE"
    with suppress(RulewrightError, Fault, RecursionError):
        stage = Stage(engine, what, inputs, _given(engine, inputs), picks=False)
        if place := stage.nearest_place():
            return f"move them: the nearest place that will do is {place}"
        if found := stage.search():
            example = " ".join(f"{path}={text}" for path, text in found.inputs.items())
    return f"give the fighters that, as in {example}"


def _changes(engine: Engine, what: str, inputs: Inputs) -> dict[str, str]:
    """If they are not enough, those that get furthest, so that the bar which is told of is one that matters."""
    with suppress(RulewrightError, Fault, RecursionError):
        stage = _Readying(engine, what, inputs)
        return stage.with_the_actors_place((stage.search() or stage.furthest).inputs)
    return {}


class _Readying(Stage):
    def __init__(self, engine: Engine, what: str, inputs: Inputs) -> None:
        super().__init__(engine, what, inputs, _given(engine, inputs), picks=False)
        self._fleeting = engine.lasting.fleeting

    def with_the_actors_place(self, values: dict[str, str]) -> dict[str, str]:
        """Which says how far off the others are, and holds for another book that would start them elsewhere."""
        actor, stored = self._runner.cast[ACTOR], self._compiled.stored(FIGHTER.name)
        moved = {path.partition(".")[2] for path in values if _is_place(self._compiled.is_place, path)}
        own = {f"{ACTOR}.{name}": self._text(actor[at], type) for name, at, type in stored if name in moved}
        return own | values

    def _changes(self, thing: Thing, position: int, path: str) -> Iterator[Change]:
        for name, at, type in self._compiled.stored(thing.sheet):
            is_plain = not (type.of or type.is_record)
            if (
                at == position
                and is_plain
                and (thing.sheet, name) in self._fleeting
                and thing is not self._runner.fight
            ):
                for change in super()._changes(thing, position, path):
                    yield (
                        change if self._is_place(thing, name) else change._replace(cost=change.cost + SLIGHT)
                    )


def _given(engine: Engine, inputs: Inputs) -> set[str]:
    """The fields that the question speaks of: by name, in a fighter's formula, or through a constant that it sets."""
    program, given = engine.book.program, set(inputs)
    maker = program.rules[rule_id("sheet", FIGHTER.name)]
    constants = {rule_id("constant", name) for name, _ in engine.book.constants_set()}
    through_constants = [
        name
        for name, field in (maker.inputs.items() if constants else ())
        if (default := maker.slots[field.slot].body)
        and any(
            isinstance(node, Call) and node.rule in constants
            for node in reach_through_calls(program.rules, maker, default)
        )
    ]
    owners = {path.partition(".")[0] for path in inputs}
    given |= {f"{owner}.{name}" for owner in owners for name in through_constants}
    given |= {f"{path}.{name}" for path, text in inputs.items() for name in _ARGUMENT.findall(str(text))}
    # Where one fighter has been put is a matter of how far off the others are.
    is_place = engine.fast_play.is_place
    if any(_is_place(is_place, path) for path in given):
        given |= {f"{owner}.{name}" for owner in owners for name in maker.inputs if is_place(name)}
    return given


def _is_place(is_place: Callable[[str], bool], path: str) -> bool:
    return path.count(".") == 1 and is_place(path.partition(".")[2])


def _type_at(engine: Engine, path: str) -> Type | None:
    """None where this book's fighters have no such field."""
    type: Type | None = FIGHTER
    for name in path.split(".")[1:]:
        field = engine.book.program.records.get(type, {}).get(name) if type else None
        type = field.type if field and field.position is not None else None
    return type
