"""Writes a fighter as a member of a party, as they came to the fight."""

from collections.abc import Mapping
from typing import Any

from rulewright.base.limits import Limits
from rulewright.book.model import Entry, Value
from rulewright.check.fights.encounters import identifier
from rulewright.fight.differences import in_yaml
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.party_file import PartyFile, parse_party
from rulewright.fight.places import fighters_axes
from rulewright.fight.variants import stem_of
from rulewright.source.placing import Document
from rulewright.source.rewriting import in_braces

Fields = dict[str, str]


def fields_written(fighter: Entry | Value) -> Fields:
    values = fighter.values() if isinstance(fighter, Entry) else {"from": fighter}
    return {key: value.text.strip() for key, value in values.items() if key != "tags"}


def as_it_came(
    encounter: CheckedEncounter, newcomers: Mapping[str, Mapping[str, Any]], name: str
) -> tuple[str, Fields]:
    """Their name and fields as the encounter or the GM's hand wrote them, less what belongs to this fight alone."""
    sides = encounter.file.entry.entries("sides").values()
    groups = {identifier(key): (key, one) for side in sides for key, one in side.children.items()}
    spelt, fields = name, {}
    if name in newcomers:
        spelt, fields = newcomers[name]["add"], newcomers[name]["fields"]
    elif group := groups.get(name) or groups.get(stem_of(name)):
        spelt, fields = group[0] if name in groups else name, fields_written(group[1])
    fleeting = {field for sheet, field in encounter.engine.lasting.fleeting if sheet == "fighter"}
    left_out = {"count", *fleeting, *fighters_axes(encounter.engine.book)}
    return spelt, {key: text for key, text in fields.items() if key not in left_out}


def as_a_member(fields: Fields) -> str:
    spelt = {key: in_yaml(text) for key, text in fields.items()}
    return spelt["from"] if list(spelt) == ["from"] else in_braces(spelt)


def with_members(file: PartyFile, members: Mapping[str, Fields], limits: Limits) -> PartyFile:
    if not members:
        return file
    written = {file.names.get(identifier(name), name): as_a_member(one) for name, one in members.items()}
    text = Document(file.source.name, file.source.text).changed(["members"], written).text
    return parse_party(file.source.name, text, limits)._replace(path=file.path)
