"""A book's sheets as forms: each field's control, and the groups that they stand in."""

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.book.model import Entry
from rulewright.check.places import FOR_MEMBERS, QUIET, STATUS
from rulewright.check.records import FIGHTER
from rulewright.importing.rows.forms import Forms
from rulewright.importing.target import TOTALS, Field, Target
from rulewright.play.sheets import SEAT, changed_in_play
from rulewright.program.maneuvers import FIGHT
from rulewright.program.rules import rule_id
from rulewright.report.entries_text import first_sentence
from rulewright.values.types import BOOLEAN, Type
from rulewright.values.words import name_words
from rulewright.workbench.state import Workbench

_SHORT_SHEET = 12
"""So few fields are all shown at once."""
_LEAST_FOLLOWERS = 3
_SMALL_ROSTER = 5


def sheets_of(bench: Workbench, engine: Engine) -> "Sheets":
    return bench.keep(("sheets", engine), lambda _: Sheets(engine))


class Sheets:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.model, self.program = engine.book
        self.target = Target(engine.book)
        self.forms = Forms(self.target, Findings())
        self._changing = {(place.sheet, place.name) for place in changed_in_play(self.program)}
        self._fields: dict[str, dict[str, Field]] = {}

    def fields(self, sheet: str) -> dict[str, Field]:
        """Those of a sheet or a condition that a form shows, and the conditions that it can hold."""
        if sheet not in self._fields:
            entry = self.model["sheets"].get(sheet) or self.model["conditions"].get(sheet)
            if entry is None:
                raise InputError(f"this book has no sheet called '{sheet}'")
            is_sheet = sheet in self.target.sheets
            declared = entry.entries() if is_sheet else entry.entries("fields")
            own = self.target.sheets[sheet].fields if is_sheet else {*declared, "lasts"}
            self._fields[sheet] = {
                name: Field(name, shape.type, declared.get(name) or self._implied(name, entry))
                for name, shape in self.program.records[Type("sheet", sheet)].items()
                if name in own or (is_sheet and (shape.rule or name not in declared))
                if shape.type.innermost != FIGHTER or (sheet, name) not in self._fleeting
            }
        return self._fields[sheet]

    def _implied(self, name: str, owner: Entry) -> Entry:
        notes = self.model["conditions"][name].children if name in self.model["conditions"] else {}
        return Entry(owner.key, owner.layer, {key: notes[key] for key in ("doc", "tags") if key in notes})

    @cached_property
    def _fleeting(self) -> frozenset[tuple[str, str]]:
        return self.engine.lasting.fleeting if self.has_fights else frozenset()

    @property
    def has_fights(self) -> bool:
        return FIGHTER in self.program.records and "out" in self.program.records[FIGHTER]

    def for_members(self, sheet: str) -> list[str]:
        """The fields that are true of a new member of a party, unless the GM says otherwise."""
        tagged = (one for one in self.fields(sheet).values() if FOR_MEMBERS in one.declared.tags)
        return [one.name for one in tagged if one.type == BOOLEAN and not one.declared.get("is")]

    def holds_records(self, field: Field) -> bool:
        return "sheet" in (field.type.kind, field.type.item.kind)

    def is_condition(self, type: Type) -> bool:
        return type.innermost.kind == "sheet" and type.innermost.name in self.model["conditions"]

    def is_required(self, sheet: str, name: str) -> bool:
        given = self.program.rules[rule_id("sheet", sheet)].inputs.get(name)
        return bool(given and given.required)

    def changes(self, sheet: str, name: str) -> bool:
        """Whether play changes it, in a way that outlives the fight."""
        return (sheet, name) in self._changing and (sheet, name) not in self._fleeting

    def is_fleeting(self, sheet: str, name: str) -> bool:
        return (sheet, name) in self._fleeting

    def entry(self, name: str) -> Any:
        """A roster entry's record; None if it is rolled or cannot be made."""
        rule, fast = self.program.rules[rule_id("roster", name)], self.engine.fast
        with suppress(Fault, RecursionError):
            return None if rule.chance or rule.choice else fast.function(rule)(fast.quiet_run())
        return None

    def is_state(self, sheet: str, field: Field) -> bool:
        """Whether it tells how someone is doing, rather than who they are."""
        if not self.changes(sheet, field.name) or self.holds_records(field):
            return False
        is_bounded = field.default == field.declared.text("max").strip()
        is_given = field.name in self._uses(sheet)
        starts_plain = not field.default.isdecimal() or field.default == "0"
        is_a_most = any(one.declared.text("max").strip() == field.name for one in self.fields(sheet).values())
        return not is_a_most and (is_bounded or starts_plain) and not is_given

    def _uses(self, sheet: str) -> Counter[str]:
        """How many roster entries give each field."""
        return self._all_uses.get(sheet, Counter())

    def _often(self, sheet: str) -> int:
        """In a roster of some size, what only one entry gives is that entry's oddity."""
        return 2 if self._uses(sheet)["sheet"] > _SMALL_ROSTER else 1

    @cached_property
    def _all_uses(self) -> dict[str, Counter[str]]:
        """Only a bundled book has a say, or one that gives the sheet fields, so that adding a foe moves none."""
        uses: dict[str, Counter[str]] = {}
        for entry in self.model["roster"].values():
            sheet = self.model.sheet_of(entry)
            fields = self.model["sheets"][sheet].entries().values()
            if entry.layer.found.bundled or any(field.layer is entry.layer for field in fields):
                uses.setdefault(sheet, Counter()).update(entry.values().keys())
        return uses

    def groups(self, sheet: str) -> dict[str, list[str]]:
        """By title. The first has what a player would fill in, and a field may lead a group of those that follow it."""
        fields, uses = self.fields(sheet), self._uses(sheet)
        chapters: Counter[str] = Counter()
        for name, field in fields.items():
            chapters[field.declared.span.source.name] += uses[name]
        ordered = sorted(fields.values(), key=lambda one: -chapters[one.declared.span.source.name])
        groups: dict[str, list[str]] = {
            title: [] for title in ("main", "gear", "totals", "state", "conditions", "more", "quiet")
        }
        for field in ordered:
            groups[self._group(sheet, field)].append(field.name)
        leaders = {name: self._leader(fields, name) for name in (*groups["main"], *groups["totals"])}
        led: dict[str, list[str]] = {}
        heads = {
            one
            for one, count in Counter(leaders.values()).items()
            if count > _LEAST_FOLLOWERS and one in leaders
        }
        for head in (name for name in leaders if name in heads):
            rare = [
                name for name in leaders if leaders[name] == head != name and uses[name] < self._often(sheet)
            ]
            led[f"From {name_words(head)}"] = rare
        following = {name for names in led.values() for name in names}
        plain = [fields[name] for name in groups["main"] if name not in following]
        first = self._first(sheet, plain, heads)
        groups["more"][:0] = [field.name for field in plain if field.name not in first]
        groups["main"], groups["totals"] = first, [one for one in groups["totals"] if one not in following]
        return {"main": groups.pop("main"), "gear": groups.pop("gear"), **led, **groups}

    def _group(self, sheet: str, field: Field) -> str:
        is_passing = QUIET in field.declared.tags or (sheet, field.name) in self._fleeting
        if self.is_condition(field.type):
            return "conditions"
        if self.is_required(sheet, field.name):
            return "main"
        if is_passing or field.name in SEAT:
            return "quiet"
        if self.holds_records(field) and not field.declared.get("is"):
            return "gear"
        if field.declared.get("is"):
            return "totals" if field.type in TOTALS else "quiet"
        return "state" if self.is_state(sheet, field) else "main"

    def _leader(self, fields: dict[str, Field], name: str) -> str:
        """The field whose value it simply takes."""
        while (source := (fields[name].declared.text("is").strip() or fields[name].default)) in fields:
            if source == name:
                break
            name = source
        return name

    def _first(self, sheet: str, fields: list[Field], leaders: set[str]) -> list[str]:
        """Those that stat blocks print or the roster gives, with any that stand among them and are just like them."""
        uses = self._uses(sheet)
        marked = [
            bool(
                one.name in leaders
                or uses[one.name] >= self._often(sheet)
                or one.aliases
                or self.is_required(sheet, one.name)
            )
            for one in fields
        ]
        if len(fields) <= _SHORT_SHEET or not any(marked):
            return [one.name for one in fields]
        alike = [(one.type, one.default) for one in fields]
        for at in range(1, len(fields)):
            marked[at] |= marked[at - 1] and alike[at] == alike[at - 1] and not fields[at].declared.doc
        first = [one.name for one, is_marked in zip(fields, marked, strict=True) if is_marked]
        return sorted(first, key=lambda name: name not in leaders)

    def to_json(self) -> dict[str, Any]:
        names = [name for name in (*self.model["sheets"], *self.model["conditions"]) if name != FIGHT]
        return {name: self._sheet(name) for name in names}

    def _sheet(self, sheet: str) -> dict[str, Any]:
        roster = self.model["roster"]
        return {
            "is_condition": sheet in self.model["conditions"],
            "for_members": self.for_members(sheet),
            "groups": [[title, names] for title, names in self.groups(sheet).items() if names],
            "fields": {name: self._field(sheet, field) for name, field in self.fields(sheet).items()},
            "roster": [
                {
                    "name": name,
                    "doc": first_sentence(entry.doc),
                    "is_own": _is_the_gms(entry),
                    "is_changed": entry.layer.found.bundled,
                }
                for name in self.model.roster_of(sheet)
                for entry in [roster[name]]
            ],
        }

    def _field(self, sheet: str, field: Field) -> dict[str, Any]:
        item, formula = field.type.of or field.type, field.declared.text("is")
        forms = [form.written for form in self.forms.of(sheet, field.name) if form.blanks]
        default = " ".join((formula or field.default).split())
        return {
            "kind": item.kind,
            "is_list": bool(field.type.of),
            "of": item.name,
            "choices": self.program.ladders[item.name] if item.kind == "ladder" else (),
            "doc": field.declared.doc,
            "aliases": field.aliases,
            "printed_as": forms,
            "default": default,
            "is_required": self.is_required(sheet, field.name),
            "is_fixed": bool(formula) and field.type not in TOTALS,
            "changes": self.changes(sheet, field.name),
            "is_status": STATUS in field.declared.tags,
        }


def _is_the_gms(entry: Entry) -> bool:
    return not all(layer.found.bundled for layer in (entry.layer, *(layer for layer, _ in entry.changes)))
