"""A field's value as a sheet shows it, and the formula that a value in that form stands for."""

from collections.abc import Iterator
from typing import Any

from rulewright.base.errors import InputError
from rulewright.fight.encounter_file import split_entries
from rulewright.fight.live import LiveFight
from rulewright.fight.typed_words import named
from rulewright.play.position import position_of
from rulewright.play.things import Thing
from rulewright.values.notation import spoken
from rulewright.values.types import Type

_QUOTES = ("''", '""', "‘’", "“”")
_TRUTHS = {"yes": "true", "no": "false"}


def shown(value: Any) -> str:
    """An exported value."""
    return "" if value is None else spoken(value)


class Field:
    """One stored field of something in a fight, by a path such as `Ann.weapon.ammo`."""

    def __init__(self, fight: LiveFight, path: str) -> None:
        self._runner = runner = fight.runner
        self._explainer = fight.encounter.engine.explainer()
        self._owner, *names = path.split(".")
        self._holder = runner.fight if self._owner == runner.fight.name else runner.cast.get(self._owner)
        value: Any = self._holder
        for name in names or [""]:
            if not isinstance(value, Thing) or name not in runner.compiled.fields[value.sheet]:
                raise InputError(f"there is no field '{path}' to set")
            self.type = runner.compiled.program.records[Type("sheet", value.sheet)][name].type
            value = runner.field(value, name)
        self._path, self._value = path, value

    def holds(self, text: str) -> bool:
        return text.strip() == shown(self._explainer.value(self._value, self.type)).strip()

    def formula(self, text: str) -> str:
        """What is not a value as a sheet shows one is left as it is, to be read as a formula."""
        return self._read(text.strip(), self.type, set())

    def _read(self, text: str, type: Type, used: set[Thing]) -> str:
        book = self._runner.book
        if type.kind == "text":
            return text if _is_quoted(text) else _quoted(text)
        if type.kind == "boolean":
            return _TRUTHS.get(text.casefold(), text)
        if type.kind == "ladder" and (word := named(text, book.program.ladders[type.name])):
            is_hidden = any(
                word in names for names in (book.model["constants"], book.model["roster"], self._runner.cast)
            )
            return f"{type.name}.{word}" if is_hidden or word == "value" else word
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
            yield self._path, self._value
        elif self.type.of:
            # Not by `item`, which a book may have taken as the name of a sheet.
            for at, one in enumerate(self._value):
                if isinstance(one, Thing):
                    yield f"first({self._path} - first({self._path}, {at}))", one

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
