"""Spells how a fighter now differs from what is written for them, in as few of a file's keys as it can."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.errors import Fault, InputError
from rulewright.book.model import Entry, Value
from rulewright.check.fights.encounters import Seat, lower_fighter
from rulewright.check.queries import ask, query_frame
from rulewright.check.records import FIGHTER
from rulewright.check.state import Checker
from rulewright.fight.encounter import TRIES
from rulewright.fight.encounter_file import split_entries
from rulewright.play.state import State
from rulewright.play.things import Thing
from rulewright.program.rules import Rule, rule_id
from rulewright.program.totals import offsets_of
from rulewright.roll.runs import Run
from rulewright.source.nodes import Node, Sequence, stand_in
from rulewright.source.quoting import as_yaml
from rulewright.values.types import TEXT, Type, list_of

Spelt = str | tuple[str, ...]
"""A formula; for a field that is text, that text or a list of them."""
Keys = dict[str, Spelt | None]
"""Over what is written. None takes a key out."""
_Make = Callable[[Keys], list[Any]]

_PASSES = 6
_AMOUNTS = ("integer", "number", "pool")
_CALL = re.compile(r"(\w+)(?:\((.*)\))?", re.DOTALL)
_NAMED = re.compile(r"(\w+)\s*=(?!=)\s*(.*)", re.DOTALL)
_PLAIN_LIST = re.compile(r"\[[\w ,()=+/.-]*\]")
_FAILURES = (InputError, Fault, RecursionError)


class _Unwritable(Exception):
    pass


def in_yaml(spelt: Spelt) -> str:
    if isinstance(spelt, tuple):
        return f"[{', '.join(map(as_yaml, spelt))}]"
    return spelt if _PLAIN_LIST.fullmatch(spelt) or re.fullmatch(r"-[0-9/]+", spelt) else as_yaml(spelt)


class Differences:
    """For one fighter. Each spelling is tried out, so what a default or a roster entry gives is never written."""

    def __init__(self, engine: Engine, state: State, written: Entry | Value) -> None:
        self._engine, self._state, self._compiled = engine, state, state.compiled
        self._entry = (
            written if isinstance(written, Entry) else Entry(written.key, written.layer, {"from": written})
        )
        self.unwritable: set[str] = set()
        """The fields whose values no formula was found for."""

    def keys(self, fighter: Thing) -> Keys:
        written = set(self._entry.children)
        try:
            keys = self._amended(self._fighters, written, fighter, dots=True)
        except _FAILURES:
            keys = self._amended(self._fighters, written, fighter, dots=False)
        return self._tied(keys, fighter)

    def _tied(self, keys: Keys, fighter: Thing) -> Keys:
        """A maximum may be needed only because its default rests on a field that play has changed.

        It is then written as the roster entry's, so that an advance there still reaches it, and goes when it can.
        """
        origin = self._entry.text("from").strip()

        def is_a_most(name: str, type: Type) -> bool:
            """One that has a `max` of its own is what is left of something."""
            field = self._engine.book.model["sheets"][fighter.sheet].part(name)
            return type.kind in _AMOUNTS and not (field and field.get("max"))

        def is_right(keys: Keys) -> bool:
            with suppress(*_FAILURES):
                wrong = self._wrong(self._fighters(keys), fighter, None)
                return all(path in self.unwritable for path, _, _ in wrong)
            return False

        for name, _, type in self._fields(fighter.sheet) if _CALL.fullmatch(origin) else ():
            tie, was = f"{origin}.{name}", self._entry.text(name).strip()
            if was == tie and name not in keys and is_right(keys | {name: None}):
                keys = keys | {name: None}
            elif not was and keys.get(name) and is_a_most(name, type) and is_right(keys | {name: tie}):
                keys = keys | {name: tie}
        return keys

    # Trying a spelling out

    def _value(self, key: str, spelt: Spelt) -> Value:
        span = self._entry.span
        items = () if isinstance(spelt, str) else tuple(stand_in(text, span) for text in spelt)
        node: Node = stand_in(spelt, span) if isinstance(spelt, str) else Sequence(items, span)
        return Value(stand_in(key, span), node, self._entry.layer)

    def _made(self, lower: Callable[[Checker], Rule]) -> list[Any]:
        """Several times over if it is rolled, so that a field which only happens to agree is still written."""
        rule, program = ask(
            self._engine.book, self._entry.span, lambda checker: (lower(checker), checker.program)
        )
        make = self._engine.fast.function(rule, program)
        return [make(Run(program.limits, Random(seed))) for seed in range(TRIES if rule.chance else 1)]

    def _fighters(self, keys: Keys) -> list[Any]:
        entry = self._entry.copy()
        entry.children |= {key: self._value(key, spelt) for key, spelt in keys.items() if spelt is not None}
        entry.children = {
            key: child for key, child in entry.children.items() if keys.get(key, "") is not None
        }
        return self._made(partial(lower_fighter, name=entry.name, written=entry, seat=Seat("", 1, 1)))

    def _records(self, formula: str, sheet: str) -> list[Any]:
        value = self._value(sheet, formula)

        def lower(checker: Checker) -> Rule:
            frame = query_frame(checker, value)
            return frame.finish(frame.lower(value, Type("sheet", sheet)))

        return self._made(lower)

    # Comparing

    def _fields(self, sheet: str) -> list[tuple[str, int, Type]]:
        fields = self._engine.lasting.fields(self._state, sheet)
        return [field for field in fields if field[0] != "holder" or sheet not in self._state.live]

    def _agree(self, one: Any, other: Any, type: Type) -> bool:
        if one is None or other is None or type.innermost.kind != "sheet":
            return bool(one == other)
        if type.of:
            return len(one) == len(other) and all(
                self._agree(*pair, type.item) for pair in zip(one, other, strict=True)
            )
        fields = (self._agree(one[at], other[at], inner) for _, at, inner in self._fields(type.name))
        return offsets_of(one) == offsets_of(other) and all(fields)

    def _wrong(
        self, made: list[Any], wanted: Thing, whole: set[str] | None
    ) -> Iterator[tuple[str, Any, Type]]:
        """By path, which leads into gear unless that is written `whole`, or that is None."""
        for name, at, type in self._fields(wanted.sheet):
            if all(self._agree(record[at], wanted[at], type) for record in made):
                continue
            is_open = whole is not None and name not in whole and type.kind == "sheet"
            if is_open and self._compiled.name_of(made[0][at], type.name) == wanted[at].name:
                inner = self._wrong([record[at] for record in made], wanted[at], None)
                yield from ((f"{name}.{path}", value, type) for path, value, type in inner)
            else:
                yield name, wanted[at], type
        # A total that is written out has moved with the fields that it rests on.
        program, own = self._compiled.program, dict(offsets_of(wanted))
        for name in sorted({name for record in made for name, _ in {*own.items()} ^ {*offsets_of(record)}}):
            total = program.rules[rule_id("derived", f"{wanted.sheet}.{name}")]
            yield name, self._compiled.certain.function(total)(self._state, wanted), total.result.type

    def _amended(self, make: _Make, written: set[str], wanted: Thing, *, dots: bool) -> Keys:
        """A field that is written may move the defaults of others, so this goes on until all agree."""
        is_fighter = wanted.sheet == FIGHTER.name

        def wrong(keys: Keys) -> list[tuple[str, Any, Type]]:
            found = self._wrong(make(keys), wanted, {*written, *keys} if dots else None)
            return [one for one in found if not (is_fighter and one[0] in self.unwritable)]

        keys: Keys = {}
        for _ in range(_PASSES):
            if not (fields := wrong(keys)):
                break
            for path, value, type in fields:
                try:
                    spelt = self._prose(value, type) if is_fighter else self._formula(value, type)
                except _Unwritable:
                    if not is_fighter:
                        raise
                    self.unwritable.add(path)
                else:
                    keys |= {key: None for key in (*written, *keys) if key.startswith(f"{path}.")}
                    keys[path] = spelt
        else:
            raise Fault("bad-value", "its fields never come out as they are", "write them by hand")
        for path in [path for path, spelt in keys.items() if spelt is not None]:
            with suppress(*_FAILURES):
                keys = keys if wrong(keys | {path: None}) else keys | {path: None}
        return {key: spelt for key, spelt in keys.items() if spelt is not None or key in written}

    # Spelling

    def _prose(self, value: Any, type: Type) -> Spelt:
        return value if type in (TEXT, list_of(TEXT)) else self._formula(value, type)

    def _formula(self, value: Any, type: Type) -> str:
        model = self._engine.book.model
        match type.kind:
            case "list":
                items = [self._formula(item, type.item) for item in value]
                are_plain = type.item.name in self._state.live and set(items) == {f"{type.item.name}()"}
                return str(len(items)) if are_plain and type.item.kind == "sheet" else f"[{', '.join(items)}]"
            case "sheet":
                return self._thing(value)
            case "ladder":
                return model.word_formula(type.name, self._compiled.program.ladders[type.name][value])
            case "boolean":
                return str(value).lower()
            case "integer" | "number" | "pool" if value is not None:
                return str(value)
            case "text" if quote := next((mark for mark in "'\"" if mark not in value), ""):
                return f"{quote}{value}{quote}"
        raise _Unwritable

    def _thing(self, thing: Thing) -> str:
        """From the spelling that it was given in, if that can be found."""
        for start in self._starts(thing):
            if not (call := _CALL.fullmatch(start)):
                continue
            arguments = {
                named[1] if (named := _NAMED.fullmatch(argument)) else f" {place}": argument
                for place, argument in enumerate(split_entries(call[2] or ""))
            }
            spell = partial(self._call, call[1], arguments)
            with suppress(*_FAILURES):
                make = partial(lambda spell, keys: self._records(spell(keys), thing.sheet), spell)
                return spell(self._amended(make, set(arguments), thing, dots=False))
        raise _Unwritable

    def _call(self, name: str, arguments: Mapping[str, str], keys: Keys) -> str:
        written = {**arguments, **{key: spelt and f"{key}={spelt}" for key, spelt in keys.items()}}
        given = ", ".join(str(argument) for argument in written.values() if argument)
        return f"{name}({given})" if given or name not in self._engine.book.model["roster"] else name

    def _starts(self, thing: Thing) -> Iterator[str]:
        """What to amend, the likeliest first."""
        model, sheet = self._engine.book.model, thing.sheet
        near: list[tuple[int, str]] = []
        for text in dict.fromkeys(self._written_things()) if sheet not in self._state.live else ():
            with suppress(*_FAILURES):
                made = self._records(text, sheet)
                if self._compiled.name_of(made[0], sheet) == thing.name:
                    near.append((len(list(self._wrong(made, thing, None))), text))
        yield from (text for _, text in sorted(near, key=lambda one: one[0]))
        if thing.name in model["roster"]:
            yield thing.name
        inputs = self._compiled.program.rules[rule_id("sheet", sheet)].inputs
        needed = [field for field in self._compiled.stored(sheet) if inputs[field[0]].required]
        yield f"{sheet}({', '.join(f'{name}={self._formula(thing[at], type)}' for name, at, type in needed)})"

    def _written_things(self) -> Iterator[str]:
        """In the fighter's fields that hold things, and in those of the roster entries that they come from."""
        roster, holding = (
            self._engine.book.model["roster"],
            [field[0] for field in self._compiled.holding[FIGHTER.name]],
        )
        entry: Entry | None = self._entry
        while entry:
            for value in filter(None, map(entry.get, holding)):
                text = " ".join(value.text.split())
                yield from split_entries(text[1:-1]) if text.startswith("[") else [text]
            entry = roster.get(entry.text("from").partition("(")[0].strip())
