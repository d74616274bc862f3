"""What the names of one stack of books stand for, and which of its books are house rules."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property

from rulewright.book.model import Entry, Layer
from rulewright.book.shapes import OPERATIONS
from rulewright.book.targets import targets_of
from rulewright.check.queries import Checked
from rulewright.handbook.document import BREAK, Paragraph, Target, Term, Words, joined, spoken, titled
from rulewright.program.nodes import Const
from rulewright.program.rules import rule_id
from rulewright.values.types import TEXT

_TYPES = {
    "integer": "whole number", "number": "number", "boolean": "yes or no", "text": "text", "pool": "dice", "roll": "a roll",
}  # fmt: skip
_SECTIONS_IN_PROSE = (
    "rules", "maneuvers", "conditions", "tables", "constants", "modifiers", "roster", "sheets", "ladders", "dice",
)  # fmt: skip
_LONGEST_ASIDE = 24


class BookIndex:
    def __init__(self, book: Checked, house: Collection[Layer] = ()) -> None:
        self.book = book
        self.model = book.model
        self.program = book.program
        self.house = house

    def link(self, section: str, name: str) -> Term:
        return Term(spoken(name), "link", Target(section, name))

    def heading(self, section: str, name: str) -> Term:
        return Term(titled(name), "link", Target(section, name))

    def first_of(self, name: str, *sections: str) -> Term | None:
        return next((self.link(section, name) for section in sections if name in self.model[section]), None)

    def is_house(self, layer: Layer) -> bool:
        # A caller's own value for a constant belongs to no book.
        return layer in self.house or not layer.id

    def badge(self, layer: Layer) -> Term:
        return Term(f"house rule: {layer.id}" if layer.id else "this table's ruling", "house")

    def type(self, written: str) -> Words:
        *lists, name = " ".join(written.split()).split("list of ")
        named = self.first_of(name, "ladders", "sheets", "conditions", "tables", "rules")
        return ["list of " * len(lists), _TYPES.get(name) or named or spoken(name)]

    def ladder_word(self, word: str, wanted: str = "") -> Term | None:
        """Linked to its ladder, unless it could be of several."""
        ladders = self._ladders_of.get(word, [])
        ladders = [wanted] if wanted in ladders else ladders
        target = Target("ladders", ladders[0]) if len(ladders) == 1 else None
        return Term(spoken(word), "word", target) if ladders else None

    def constant(self, name: str) -> str | None:
        """Its value, if that is short and needs no working out."""
        node = self.program.rules[rule_id("constant", name)].result
        if not isinstance(node, Const) or node.type.of or node.type.is_record or node.type == TEXT:
            return None
        if node.type.kind == "ladder":
            return spoken(self.program.ladders[node.type.name][node.value])
        if node.type.kind == "boolean":
            return "yes" if node.value else "no"
        written = self.model["constants"][name].text("value").strip()
        shown = written if re.fullmatch(r"-?[0-9.]+%?", written) else str(node.value)
        return shown.replace("-", "−") if len(shown) <= _LONGEST_ASIDE else None

    def moments(self, names: Iterable[str]) -> Words:
        """Maneuvers and tags, as a trigger or an offer names them."""
        return joined(map(self._moment, names), last="or")

    def _moment(self, name: str) -> Words:
        if field := self.program.watched.get(name):
            changed = self.first_of(field.name, "conditions") or Term(spoken(field.name), "name")
            return [
                "any change to a ",
                self.first_of(field.sheet, "sheets", "conditions") or field.sheet,
                "’s ",
                changed,
            ]
        maneuver = self.first_of(name, "maneuvers")
        return [maneuver] if maneuver else ["any ", self.link("tags", name)]

    def prose(self, doc: str, role: str = "") -> list[Paragraph]:
        """A name in backticks becomes a link. All else stays as it is."""
        return [
            Paragraph(joined(map(self.line, paragraph.splitlines()), BREAK.reading(" ")), role)
            for paragraph in re.split(r"\n\s*\n", doc.strip())
            if paragraph
        ]

    def line(self, text: str) -> Words:
        return [
            self.first_of(piece, *_SECTIONS_IN_PROSE) or Term(piece, "code") if number % 2 else piece
            for number, piece in enumerate(re.split(r"`([\w.]+)`", text))
        ]

    @cached_property
    def _ladders_of(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for ladder, words in self.program.ladders.items():
            for word in words:
                found.setdefault(word, []).append(ladder)
        return found

    @cached_property
    def declared_fields(self) -> set[str]:
        """The names that follow a dot, other than those of conditions."""
        return {
            name
            for fields in self.program.records.values()
            for name, field in fields.items()
            if not (field.type.of and field.type.of.name == name)
        }

    @cached_property
    def flags(self) -> set[str]:
        """The fields that are yes or no in every record that has them."""
        fields = [pair for record in self.program.records.values() for pair in record.items()]
        return self.declared_fields - {name for name, field in fields if field.type.kind != "boolean"}

    @cached_property
    def modifiers(self) -> dict[tuple[str, str], list[Entry]]:
        """By the rule and the step or input that they adjust, in the order that they apply."""
        found: dict[tuple[str, str], list[Entry]] = {}
        for modifier in sorted(self.model["modifiers"].values(), key=_first_operation):
            for _, owner, member in targets_of(self.model, modifier):
                found.setdefault((owner, member), []).append(modifier)
        return found

    @cached_property
    def _switches(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for (owner, _), modifiers in self.modifiers.items():
            found.setdefault(owner, set()).update(one.name for one in modifiers if one.is_on("optional"))
        return found

    def members(self, owner: str) -> set[str]:
        """The inputs, steps and switches of a rule or a maneuver."""
        entry = self.model["rules"].get(owner) or self.model["maneuvers"].get(owner)
        own = {*entry.entries("inputs"), *entry.entries("steps")} if entry else set()
        return own | self._switches.get(owner, set())


def _first_operation(modifier: Entry) -> int:
    return next(number for number, operation in enumerate(OPERATIONS) if modifier.get(operation))
