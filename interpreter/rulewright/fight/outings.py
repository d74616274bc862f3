"""A party's time in a fight, and in those that `next` and `restart` make of it."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from rulewright.base.limits import Limits
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.joining import with_party
from rulewright.fight.party_file import PartyFile, parse_party
from rulewright.play.lasting import unchanged_fields
from rulewright.play.state import State
from rulewright.play.things import Thing


class Outing(NamedTuple):
    mark: str
    """What the party's file lists it under, once it has been kept."""
    path: str
    """Of that file; empty if the party came from none."""
    text: str
    """The file as this fight last read or wrote it."""

    def file(self, limits: Limits) -> PartyFile:
        return parse_party(self.path or "<party>", self.text, limits)


def outing_of(encounter: CheckedEncounter, seed: int) -> Outing | None:
    if (party := encounter.party) is None:
        return None
    digest = hashlib.sha256(ascii([seed, encounter.file.source.text, party.text]).encode()).hexdigest()
    return Outing(f"f{digest[:7]}", party.path, party.text)


def edited_keys(old: PartyFile, new: PartyFile) -> dict[str, set[str]]:
    """By member, those whose values the GM has changed."""
    before = {identifier(name): old.keys_of(name) for name in old.members}
    after = {identifier(name): new.keys_of(name) for name in new.members}
    return {
        name: {key for key in (*keys, *after[name]) if keys.get(key) != after[name].get(key)}
        for name, keys in before.items()
        if name in after
    }


def unchanged_since(
    state: State,
    names: Collection[str],
    encounter: CheckedEncounter,
    outing: Outing | None,
    now: PartyFile | None,
) -> dict[Thing, set[str]]:
    """The fields that should be taken from what is written now, since the fight has no news of them."""
    if not names:
        return {}
    edited: dict[str, set[str]] = {}
    if outing and encounter.party:
        limits = encounter.book.limits
        last = outing.file(limits)
        edited = edited_keys(last, now) if now else {}
        entrants = {one.name for one in encounter.lowered.entrants}
        came_late = {name for name in names if name in last.names} - entrants
        if outing.text != encounter.party.text or came_late:
            here = {*encounter.party.members, *names}
            absent = [written for name, written in last.names.items() if name not in here]
            together = with_party(encounter.file, last, None, limits, absent=absent)
            encounter = CheckedEncounter(encounter.book, together)
    return unchanged_fields(state, [state.cast[name] for name in names], encounter.as_written(), edited)
