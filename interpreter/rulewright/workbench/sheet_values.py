"""A field's value as a sheet shows it, and the formula that a value in that form stands for."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from rulewright.base.errors import InputError
from rulewright.check.places import QUIET
from rulewright.check.records import FIGHTER
from rulewright.fight.encounter_file import split_entries
from rulewright.fight.live import LiveFight
from rulewright.fight.places import declared
from rulewright.fight.sheets import Sheet
from rulewright.fight.typed_words import named
from rulewright.play.position import position_of
from rulewright.play.sheets import SEAT
from rulewright.play.things import Thing
from rulewright.values.notation import spoken
from rulewright.values.types import BOOLEAN, Type
from rulewright.values.words import name_words
from rulewright.workbench.calls import FieldError
from rulewright.workbench.glances import Glances

_QUOTES = ("''", '""', "‘’", "“”")
_TRUTHS = {"yes": "true", "no": "false"}


def shown(value: Any) -> str:
    """An exported value."""
    return "" if value is None else spoken(value)


def sheet_rows(fight: LiveFight, sheet: Sheet, thing: Thing) -> Iterator[dict[str, Any]]:
    """Its fields and its gear's. Of the gear in a fighter's lists, those that play can change."""
    book, compiled, explainer = fight.runner.book, fight.runner.compiled, fight.encounter.engine.explainer()
    own, records = declared(book, thing.sheet), book.program.records

    def row(path: str, label: str, value: Any, holder: str) -> dict[str, Any]:
        first, last = path.partition(".")[0], path.rpartition(".")[2]
        field, type = declared(book, holder).get(last), records[Type("sheet", holder)][last].type
        return {
            "name": path,
            "label": name_words(label),
            "value": shown(value),
            "words": [*_TRUTHS]
            if type == BOOLEAN
            else book.program.ladders[type.name]
            if type.kind == "ladder"
            else None,
            "sheet": type.name if type.kind == "sheet" else None,
            "doc": field.doc if field else "",
            "derived": not field or bool(field.get("is")),
            "quiet": first in SEAT or any(entry and QUIET in entry.tags for entry in (own.get(first), field)),
            "notable": path in sheet.notable,
        }

    for path, value in sheet.fields.items():
        name, _, inner = path.partition(".")
        type, at, _ = records[Type("sheet", thing.sheet)][name]
        yield row(path, path.replace(".", ": "), value, type.name if inner else thing.sheet)
        if thing.sheet != "fighter" or at is None or type.item.kind != "sheet" or type.item == FIGHTER:
            continue
        gear = type.item.name
        changing = [one for one in compiled.stored(gear) if one[1] in compiled.changing.get(gear, ())]
        for (number, piece), (key, position, kind) in product(enumerate(thing[at], 1), changing):
            if key not in fight.runner.live:
                yield row(
                    f"{name}.{number}.{key}",
                    f"{piece.name}: {key}",
                    explainer.value(piece[position], kind),
                    gear,
                )


class Field:
    """One stored field of something in a fight, by a path such as `Ann.tool.uses` or `Ann.tools.2.uses`."""

    def __init__(self, fight: LiveFight, path: str) -> None:
        self._runner = runner = fight.runner
        self._engine, self._explainer = fight.encounter.engine, fight.encounter.engine.explainer()
        self.place, *names = path.split(".")
        """As a formula names it."""
        value: Any = runner.fight if self.place == runner.fight.name else runner.cast.get(self.place)
        for name in names or [""]:
            if isinstance(value, Thing) and name in runner.compiled.fields[value.sheet]:
                self.type = runner.compiled.program.records[Type("sheet", value.sheet)][name].type
                self._holder, self._name = value, name
                self.place, value = f"{self.place}.{name}", runner.field(value, name)
            elif isinstance(value, tuple) and name in map(str, range(1, len(value) + 1)):
                self.type, self.place, value = self.type.item, self._item(int(name)), value[int(name) - 1]
            else:
                raise InputError(f"there is no field '{path}' to set")
        self._value = value

    def _item(self, number: int) -> str:
        # A book may have a sheet of that name, which hides the built-in.
        if "item" in self._runner.book.model["sheets"]:
            return f"first({self.place} - first({self.place}, {number - 1}))"
        return f"item({self.place}, {number})"

    def holds(self, text: str) -> bool:
        return text.strip() == shown(self._explainer.value(self._value, self.type)).strip()

    def formula(self, text: str) -> str:
        """What is not a value as a sheet shows one is left as it is, to be read as a formula."""
        text = text.strip()
        is_amount = self.type.is_numeric or self.type.kind == "pool"
        return self._amount(text.replace("−", "-")) if is_amount else self._read(text, self.type, set())

    def _amount(self, text: str) -> str:
        """`-5` is a change by that much, `=-5` is that value, and `30/35` is as a card has it."""
        if self.holds(text) or text.startswith("="):
            return text.removeprefix("=")
        if found := re.fullmatch(r"(.+?) *(?:/| of ) *([0-9]+)", text):
            most = Glances(self._runner, self._engine).most(self._holder, self._name)
            if found[2] == most:
                return found[1]
            if self.type.kind == "integer" and re.fullmatch("-?[0-9]+", found[1]):
                why = f"it is out of {most}, not {found[2]}" if most else "this box takes one whole number"
                raise InputError(f"{why}; type {found[1]} alone, and change any limit in its own box")
        if not text.startswith(("+", "-")):
            return text
        field = declared(self._runner.book, self._holder.sheet).get(self._name)
        change = f"value {text[0]} {text[1:].strip()}"
        if self._value == 0 or (field and field.text("min").strip().isdigit()):
            return change
        error = FieldError("value", f"is {text} a change, or the new value?")
        words = f"Add {text[1:].strip()}" if text[0] == "+" else f"Take off {text[1:].strip()}"
        error.more = {"readings": [[words, change], [f"Set it to {text}", f"={text.removeprefix('+')}"]]}
        raise error

    def _read(self, text: str, type: Type, used: set[Thing]) -> str:
        book = self._runner.book
        if type.kind == "text":
            return text if _is_quoted(text) else _quoted(text)
        if type.kind == "boolean":
            return _TRUTHS.get(text.casefold(), text)
        if type.kind == "ladder" and (word := named(text, book.program.ladders[type.name])):
            is_hidden = word in self._runner.cast or word == "value"
            return f"{type.name}.{word}" if is_hidden else book.model.word_formula(type.name, word)
        if type.of and text[:1] + text[-1:] in ("[]", "") and " for " not in text:
            return f"[{', '.join(self._read(item, type.of, used) for item in split_entries(text[1:-1]) if item)}]"
        if type.kind == "sheet":
            return (
                named(text, self._runner.cast) or text
                if type.name == "fighter"
                else self._thing(text, type.name, used)
            )
        return text

    def _thing(self, text: str, sheet: str, used: set[Thing]) -> str:
        """The holder's own of that name, as it is; or else a fresh one."""
        for path, thing in self._held():
            if thing.sheet == sheet and thing not in used and named(text, [thing.name]):
                used.add(thing)
                return path
        if entry := named(text, self._runner.book.model.roster_of(sheet)):
            return entry
        _, things = position_of(self._runner, known=self._runner.founding)
        like = next((one for one in things if one.sheet == sheet and named(text, [one.name])), None)
        return self._spelt(like, Type("sheet", sheet)) if like else text

    def _held(self) -> Iterator[tuple[str, Thing]]:
        """In this field alone, since a thing that is in two would be shared."""
        if isinstance(self._value, Thing):
            yield self.place, self._value
        elif self.type.of:
            yield from (
                (self._item(at), one) for at, one in enumerate(self._value, 1) if isinstance(one, Thing)
            )

    def _spelt(self, value: Any, type: Type) -> str:
        if type.of:
            return f"[{', '.join(self._spelt(item, type.of) for item in value)}]"
        if type.kind == "sheet" and type.name != "fighter":
            stored = [
                one for one in self._runner.compiled.stored(type.name) if one[0] not in self._runner.live
            ]
            return f"{type.name}({', '.join(f'{name}={self._spelt(value[at], inner)}' for name, at, inner in stored)})"
        text = shown(self._explainer.value(value, type))
        return _quoted(text) if type.kind == "text" else self._read(text, type, set())


def _is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] + text[-1] in _QUOTES and text[-1] not in text[1:-1]


def _quoted(text: str) -> str:
    for opening, closing in map(tuple, _QUOTES):
        if opening not in text and closing not in text:
            return opening + text + closing
    raise InputError("text cannot hold every kind of quotation mark at once; leave one kind out")
