"""What a book tells a caller about its rules."""

from dataclasses import dataclass

from rulewright.book.model import Entry
from rulewright.check.queries import Checked
from rulewright.check.records import FIGHTER
from rulewright.program.maneuvers import ACTOR
from rulewright.program.rules import Rule, rule_id


@dataclass(frozen=True, slots=True)
class InputInfo:
    name: str
    type: str
    """As a book declares it: `pool`, `list of integer`, a ladder's or a sheet's name."""
    default: str | None
    """Like `min` and `max`, a formula as written; None if there is none."""
    min: str | None
    max: str | None
    doc: str
    choices: tuple[str, ...]
    """A ladder's words, or the roster entries of a sheet."""
    modifier: bool
    """Whether it is the switch of an optional modifier."""

    @property
    def required(self) -> bool:
        return self.default is None


@dataclass(frozen=True, slots=True)
class RuleInfo:
    name: str
    doc: str
    tags: tuple[str, ...]
    inputs: tuple[InputInfo, ...]
    result: str
    """The type of its result."""
    fields: tuple[tuple[str, str], ...]
    """The name and type of each field, if the result is a record."""


def rules_of(book: Checked) -> dict[str, RuleInfo]:
    return {name: _rule_info(book, entry) for name, entry in book.model["rules"].items()}


def maneuvers_of(book: Checked) -> dict[str, RuleInfo]:
    """Those that can be rolled on their own, which triggers cannot."""
    return {
        name: _maneuver_info(book, book.model["maneuvers"][name])
        for name, one in book.program.maneuvers.items()
        if one.has_actor and not one.is_trigger
    }


def _rule_info(book: Checked, entry: Entry) -> RuleInfo:
    rule = book.program.rules[rule_id("rule", entry.name)]
    type = rule.result.type
    fields = tuple((name, str(field.type)) for name, field in book.program.records.get(type, {}).items())
    inputs = inputs_info(book, entry, rule)
    return RuleInfo(entry.name, entry.doc, tuple(entry.tags), inputs, str(type), fields)


def _maneuver_info(book: Checked, entry: Entry) -> RuleInfo:
    roster = tuple(book.model.roster_of(FIGHTER.name))
    actor = InputInfo(ACTOR, FIGHTER.name, None, None, None, "Who makes it.", roster, False)
    inputs = inputs_info(book, entry, book.program.maneuvers[entry.name].rule)
    return RuleInfo(entry.name, entry.doc, tuple(entry.tags), (actor, *inputs), "text", ())


def inputs_info(book: Checked, entry: Entry, rule: Rule) -> tuple[InputInfo, ...]:
    declared = entry.entries("inputs")
    found = []
    for name, given in rule.inputs.items():
        type = given.type
        if written := declared.get(name):
            values = map(written.get, ("default", "min", "max"))
            default, low, high = (value.text if value else None for value in values)
            choices = book.program.ladders[type.name] if type.kind == "ladder" else ()
            if type.kind == "sheet":
                choices = tuple(book.model.roster_of(type.name))
            found.append(InputInfo(name, str(type), default, low, high, written.doc, choices, False))
        elif modifier := book.model["modifiers"].get(name):
            found.append(InputInfo(name, str(type), "false", None, None, modifier.doc, (), True))
    return tuple(found)
