"""Tries a form out: what each field comes to, what is wrong beside it, and the formulas that a file should hold."""

import re
from dataclasses import asdict, replace
from typing import Any

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.wording import listed
from rulewright.importing.target import TOTALS, Field
from rulewright.values.types import INTEGER, NUMBER, POOL, Type
from rulewright.values.words import name_words
from rulewright.workbench.characters.filled import DOC, Filled, Given, formula_of
from rulewright.workbench.characters.making import START, Made, Standing, make
from rulewright.workbench.characters.reading import read
from rulewright.workbench.characters.sheets import Sheets
from rulewright.workbench.characters.showing import Showing, spelt, usual_of
from rulewright.workbench.wording import in_a_line

_WANTED = {
    INTEGER: "a whole number; write one such as 12",
    NUMBER: "a number; write one such as 12 or 2.5",
    POOL: "dice that this book has",
}


class Trial:
    """Its findings go by path, such as `tools.0.weight`. The empty path is the whole form's."""

    def __init__(self, sheets: Sheets, *, is_final: bool = False, has_dots: bool = False) -> None:
        """One that `is_final` drops each typed value that makes no difference. `keys_of` tells of `has_dots`."""
        self._sheets, self._is_final = sheets, is_final
        self._has_dots = has_dots
        self._showing = Showing(sheets)
        self.errors: dict[str, str] = {}
        self.notes: dict[str, str] = {}

    def to_json(self) -> dict[str, Any]:
        held = asdict(Filled("", self._showing.held))["values"]
        return {"shown": self._showing.shown, "held": held, "errors": self.errors, "notes": self.notes}

    def of(
        self, sheet: str, filled: Filled, standing: Standing | None = None, was: Filled | None = None
    ) -> Filled:
        """Gives it with formulas alone. If it `was` otherwise, the defaults stay as they were, as they do in play."""
        return self._settled(sheet, filled, "", standing, was)[0]

    def _settled(
        self,
        sheet: str,
        filled: Filled,
        prefix: str,
        standing: Standing | None = None,
        was: Filled | None = None,
    ) -> tuple[Filled, Any]:
        """With its record, made without the values that are at fault; None if there is none even so."""
        sheets, fields, start = self._sheets, self._sheets.fields(sheet), filled.start or ""
        values, new = self._read(sheet, filled, prefix)
        holding = [name for name in values if name in fields and sheets.holds_records(fields[name])]
        sound = {name: one for name, one in values.items() if name not in holding}
        for name in holding:
            is_bare = isinstance(one := values[name], Filled) and one.start is None
            needs_it = is_bare or (self._is_final and name in new)
            usual = usual_of(sheets, sheet, start, sound, name, standing) if needs_it else None
            values[name], whole = self._held(
                fields[name].type, one, prefix + name, usual, self._has_dots and not prefix
            )
            if (
                self._is_final
                and name in new
                and usual is not None
                and _is_alike(sheets, fields[name], whole, usual)
            ):
                del values[name]
            elif whole is not None:
                sound[name] = whole
        made = self._made(sheet, start, sound, prefix, standing)
        if was and made.record is not None:
            kept = self._as_it_was(sheet, was, made.record, sound)
            values, sound = values | kept, sound | kept
            made = self._made(sheet, start, sound, prefix, standing) if kept else made
        if made.record is None:
            return replace(filled, values=values, typed=[]), None
        if not self._is_final:
            self._showing.add(sheet, made.record, prefix, start, filled.values, standing)
            self._tell_of_formulas(sheet, sound, prefix, is_rolled=len(made.records) > 1)
        elif not self.errors:
            for name in (name for name in new if name in sound and name not in holding and name != DOC):
                rest = {other: one for other, one in sound.items() if other != name}
                if make(sheets, sheet, start, rest, standing).records == made.records:
                    sound = rest
                    del values[name]
        return replace(filled, values=values, typed=[]), made.record

    def _tell_of_formulas(
        self, sheet: str, values: dict[str, Given], prefix: str, *, is_rolled: bool
    ) -> None:
        """So that what was meant as shorthand is never taken for a sum unnoticed."""
        fields = self._sheets.fields(sheet)
        for name in (name for name in values if name in fields and fields[name].type in TOTALS):
            shown = self._showing.shown.get(prefix + name)
            if fields[name].type == POOL and re.fullmatch("[1-9][0-9]*", shown or ""):
                self._tell_of_no_dice(prefix + name, str(values[name]).strip(), str(shown))
            if shown is not None and str(values[name]).replace(" ", "") != shown.replace(" ", ""):
                self.notes.setdefault(prefix + name, f"comes to {shown}" + ", as rolled just now" * is_rolled)

    def _tell_of_no_dice(self, path: str, given: str, number: str) -> None:
        """For a field that holds dice. A sign, or `pool(...)`, shows that the number was meant."""
        dice = self._sheets.program.dice
        if given == number:
            die = dice.get("d") or dice.get("D")
            advice = f"; write {number}{die.name} for dice" if die else ""
            self.notes.setdefault(path, f"{number} is a plain number, with no dice{advice}")
        elif given[:1].isdigit():
            self.notes.setdefault(path, f"comes to {number}, a plain number, with no dice")

    def _read(self, sheet: str, filled: Filled, prefix: str) -> tuple[dict[str, Given], list[str]]:
        """The values, and the names of those that have been typed or follow from what was."""
        fields = self._sheets.fields(sheet)
        values, new = dict(filled.values), list[str]()
        typed = [name for name in filled.typed if name in fields]
        for name in typed:
            given = filled.values[name]
            if isinstance(given, str) and not given.strip():
                values.pop(name, None)
                continue
            reading = read(self._sheets, sheet, fields[name], given)
            gives = {
                other: one for other, one in reading.implied.items() if other not in typed
            } | reading.values
            if name not in gives:
                values.pop(name, None)
            for other in (
                one for one in gives if one != name and filled.values.get(one, gives[one]) != gives[one]
            ):
                self.notes[prefix + other] = f"{_said(gives[other])} is used, from {name_words(name)}"
            values |= gives
            new += gives
            self.notes.pop(prefix + name, None)
            if isinstance(given, str) and not fields[name].type.of and not _says_just(gives, name, given):
                told = [
                    f"{name_words(other)} {_said(one)}" if len(gives) > 1 else _said(one)
                    for other, one in gives.items()
                    if other in reading.values or other not in self._sheets.groups(sheet)["quiet"]
                ]
                self.notes[prefix + name] = f"read as {', '.join(told)}"
            if reading.guess:
                self.notes[prefix + name] = "; ".join(
                    filter(None, [self.notes.get(prefix + name), reading.guess])
                )
        # In the sheet's order, whatever order they were typed in.
        order = {name: at for at, name in enumerate(fields)}
        is_in_order = sorted(values, key=lambda name: order.get(name, -1) if name in new else -1)
        return {name: values[name] for name in is_in_order}, list(dict.fromkeys(new))

    def _held(
        self, type: Type, given: Given, path: str, usual: Given | None, has_dots: bool
    ) -> tuple[Given, Given | None]:
        """As it should be written; and whole, without its faults."""
        if isinstance(given, list):
            both = [self._held(type.item, one, f"{path}.{at}", None, False) for at, one in enumerate(given)]
            return [one for one, _ in both], [whole for _, whole in both if whole is not None]
        if isinstance(given, str) or type.kind != "sheet":
            return given, given
        base = usual if given.start is None and isinstance(usual, Filled) else Filled(given.start or "")
        start = formula_of(self._sheets, type, base) if base.start or base.values else ""
        own, record = self._settled(type.name, replace(given, start=start), f"{path}.")
        sound = {name: one for name, one in own.values.items() if not self._is_at_fault(f"{path}.{name}")}
        whole = Filled(base.start, base.values | sound, called=own.called)
        is_dotted = has_dots and given.start is None and not base.is_worked_out
        return replace(own, start=None) if is_dotted else whole, None if record is None else whole

    def _is_at_fault(self, path: str) -> bool:
        return any(one == path or one.startswith(f"{path}.") for one in self.errors)

    def _made(
        self, sheet: str, start: str, sound: dict[str, Given], prefix: str, standing: Standing | None
    ) -> Made:
        """Takes the values that are at fault out of `sound`, so that the rest can still be shown."""
        fields = self._sheets.fields(sheet)
        while True:
            is_blank = not (start or (standing and not standing.is_own))
            missing = [
                one
                for one in fields
                if is_blank and self._sheets.is_required(sheet, one) and one not in sound
            ]
            for name in (one for one in missing if not self._is_at_fault(prefix + one)):
                self.errors[prefix + name] = "this needs a value, since the book gives it no default"
            made = make(self._sheets, sheet, start, sound, standing)
            faulty = set()
            for name, found in made.findings:
                if found.severity != "error":
                    self.notes.setdefault(prefix + name, _told(found, None, ""))
                elif name in sound or not missing:
                    name = (
                        name
                        if name in (*sound, START)
                        else self._culprit(sheet, start, sound, standing) or name
                    )
                    path = prefix + name if name else prefix.removesuffix(".")
                    self.errors.setdefault(path, _told(found, fields.get(name), sound.get(name, "")))
                    faulty.add(name)
            if made.record is not None or faulty.isdisjoint(sound):
                return made
            for name in faulty:
                sound.pop(name, None)

    def _culprit(self, sheet: str, start: str, values: dict[str, Given], standing: Standing | None) -> str:
        """For a fault that shows in another field: the value without which there is none."""
        for name in reversed(values):
            rest = {other: one for other, one in values.items() if other != name}
            if make(self._sheets, sheet, start, rest, standing).records:
                return name
        return ""

    def _as_it_was(self, sheet: str, was: Filled, record: Any, given: dict[str, Given]) -> dict[str, Given]:
        """The stored fields that have moved only because their defaults rest on one that was changed."""
        before = Trial(self._sheets)._settled(sheet, was, "")[1]
        shapes = self._sheets.program.records[Type("sheet", sheet)]
        return {
            name: spelt(self._sheets, field.type, before[at])
            for name, field in self._sheets.fields(sheet).items()
            if before is not None and name not in given and name not in was.values
            if (at := shapes[name].position) is not None and before[at] != record[at]
            if not self._sheets.holds_records(field) and not self._sheets.is_fleeting(sheet, name)
        }


def _is_alike(sheets: Sheets, field: Field, one: Given | None, other: Given) -> bool:
    return one is not None and formula_of(sheets, field.type, one) == formula_of(sheets, field.type, other)


def _said(given: Given) -> str:
    if isinstance(given, list):
        return listed(map(_said, given)) or "none"
    return {"true": "yes", "false": "no"}.get(str(given)) or name_words(str(given))


def _says_just(gives: dict[str, Given], name: str, typed: str) -> bool:
    own = str(gives.get(name, "")).rpartition(".")[2] if typed.isidentifier() else str(gives.get(name, ""))
    return list(gives) == [name] and own.replace(" ", "").lower() == typed.replace(" ", "").lower()


def _told(found: Diagnostic, field: Field | None, given: Given) -> str:
    """A number that cannot be read was seldom meant as a formula, so a formula's fault would not help."""
    is_unread = found.code == "unknown-name" or (found.code == "syntax" and field and field.type != POOL)
    if field and field.type in _WANTED and is_unread:
        example = (
            field.default if field.type == POOL and re.fullmatch(r"\d+[^\W\d]\S*", field.default) else ""
        )
        wanted = _WANTED[field.type] + f"; write them as in {example}" * bool(example)
        return f"'{str(given)[:60]}' is not {wanted}"
    return re.sub(r"\s+", " ", in_a_line(found))
