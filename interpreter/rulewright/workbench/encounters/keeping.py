"""What follows a fight: keeping what it did to the party, and taking that back."""

import os
from copy import copy
from pathlib import Path
from typing import Any, TypedDict

from rulewright.base.errors import InputError, SaveError
from rulewright.base.limits import Limits
from rulewright.base.storage import replace_file
from rulewright.book.shelf import bundled_books
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import Joined
from rulewright.fight.enrolling import as_a_member, as_it_came
from rulewright.fight.live import LiveFight
from rulewright.fight.party import LiveParty, PartyUpdate
from rulewright.fight.party_file import parse_party
from rulewright.play.resting import rests_of
from rulewright.report.party import change_words
from rulewright.source.placing import Document, in_brackets
from rulewright.source.quoting import as_yaml
from rulewright.values.words import name_words
from rulewright.workbench.calls import FieldError
from rulewright.workbench.encounters.building import books_of_party, party_file
from rulewright.workbench.fights.fighting import opened
from rulewright.workbench.files.folder import book_named, version_of
from rulewright.workbench.files.names import new_name
from rulewright.workbench.state import Workbench


class WayBack(TypedDict):
    party: str
    version: str
    """Of the party's file, as it was written."""
    text: str
    """What it held before."""
    read: str
    """The party as the fight had last read it."""


def _party(bench: Workbench, file: str) -> tuple[LiveParty, bytes]:
    party, content = party_file(bench, file)
    return LiveParty(bench.book(books_of_party(party, file)), party, content), content


def members(bench: Workbench, party: str) -> dict[str, Any]:
    return _members(_party(bench, party)[0], party)


def _members(party: LiveParty, file: str) -> dict[str, Any]:
    glances = [
        {"name": party.names[one.name], "state": one.state, "out": one.is_dead or one.is_out}
        for one in party.glances()
    ]
    return {"title": party.file.title, "books": books_of_party(party.file, file), "members": glances}


def _fight(bench: Workbench, file: str) -> LiveFight:
    """One that may be changed, which that in memory may not."""
    fight, version = opened(bench, file)
    bench.forget((file, version))
    return fight


def _file_of(bench: Workbench, fight: LiveFight, chosen: str | None) -> str | None:
    """Of its party; None if that is no longer there."""
    assert fight.setup.outing
    path = bench.folder.path(chosen) if chosen else Path(fight.setup.outing.path)
    is_there = path.is_relative_to(bench.folder.root) and path.is_file()
    return path.relative_to(bench.folder.root).as_posix() if is_there else None


def preview(
    bench: Workbench, file: str, party: str | None = None, whom: dict[str, str] | None = None
) -> dict[str, Any]:
    """What `keep` would write. `party` finds a file that has been renamed, and `whom` answers what is `unkept`."""
    fight, _ = opened(bench, file)
    about = {"over": not fight.pending, "sides": fight.sides, "winner": fight.winner}
    if not (outing := fight.setup.outing) or not fight.encounter.party:
        return about | {"party": None, "lost": None}
    if (name := _file_of(bench, fight, party)) is None:
        return about | {"party": None, "lost": Path(outing.path or fight.encounter.party.name).name}
    live, content = _party(bench, name)

    def tried(whom: dict[str, str]) -> tuple[LiveParty, PartyUpdate]:
        trial = LiveParty(live.book, live.file._replace(path=""), content)
        return trial, copy(fight).keep(trial, anyway=True, whom=whom)

    trial, update = tried({})
    unkept = update._unkept
    if whom := {one.name: whom[one.name] for one in unkept if whom and whom.get(one.name) in one.places}:
        trial, update = tried(whom)
    after, read = _members(trial, name), outing.file(live.book.limits).names
    now, was = trial.values_of(update.changes), live.values_of(update.changes)
    for member in after["members"]:
        known = identifier(member["name"])
        member["writes"] = change_words(now.get(known, {}), was.get(known, {}))
        member["is_new"] = known not in live.names
        member["fought"] = known in fight.runner.cast
        member["absent"] = known in read and not member["fought"]
    return about | {
        **after,
        "party": name,
        "version": version_of(content),
        "has_news": bool(update.changes),
        "was_kept": bool(live.file.times_kept(outing.mark)),
        "is_edited": live.file.source.text != outing.text,
        "notes": [note for note in update.notes if "'keep" not in note],
        "unkept": [
            {"name": one.name, "why": one.why, "ways": [[to, _way(one.name, to, live)] for to in one.places]}
            for one in unkept
        ],
        "whom": whom,
        "has_rests": bool(rests_of(live.book.book)),
    }


def _way(name: str, member: str, party: LiveParty) -> str:
    if member not in party.file.members:
        return f"Add {name_words(member)} to the party"
    return "Keep what the fight has" if identifier(member) == name else f"Keep them as {member}"


def keep(
    bench: Workbench, file: str, party: str, version: str, whom: dict[str, str] | None = None
) -> WayBack:
    """Only into the `version` of the party that the preview was made from."""
    fight, (live, content) = _fight(bench, file), _party(bench, party)
    if version_of(content) != version:
        raise SaveError(
            "the party has changed since this was shown, so nothing was written; here it is afresh"
        )
    if not (outing := fight.setup.outing):
        raise InputError("this fight has no party; make one from a side")
    before = live.text
    fight.keep(live, anyway=True, whom=whom)
    if (now := fight.setup.outing) and now.path != live.file.path:
        fight.go_out(now._replace(path=live.file.path))
    written = version_of(bench.folder.path(party).read_bytes())
    return WayBack(party=party, version=written, text=before, read=outing.text)


def take_back(bench: Workbench, file: str, way: WayBack) -> None:
    fight = _fight(bench, file)
    path = bench.folder.path(way["party"])
    if not path.is_file() or version_of(held := path.read_bytes()) != way["version"]:
        raise SaveError(
            f"'{way['party']}' has changed since, so that cannot be taken back without losing more"
        )
    parse_party(way["party"], way["text"], Limits())
    replace_file(path, way["text"].encode(), held)
    if outing := fight.setup.outing:
        fight.go_out(outing._replace(text=way["read"]))


def make_party(bench: Workbench, file: str, side: str, title: str) -> dict[str, str]:
    """Of those on a side, as they came to the fight. What it has done to them is then there to be kept."""
    fight = _fight(bench, file)
    if not (title := " ".join(title.split())):
        raise FieldError("title", "give the party a name")
    names, newcomers = {one.name for one in fight.fighters if one.side == side}, fight.newcomers()
    if not names:
        raise FieldError("side", "nobody is on this side")
    members = [name for name in fight.runner.cast if name in names]
    came = dict(as_it_came(fight.encounter, newcomers, name) for name in members)
    books = [
        one if one in bundled_books() else book_named(os.path.relpath(one, bench.folder.root), "")
        for one in fight.setup.references
    ]
    written = {name: as_a_member(fields) for name, fields in came.items()}
    name, head = (
        new_name(bench.folder, title, "title"),
        {"party": as_yaml(title), "books": in_brackets(books)},
    )
    text = Document(name, "format: 1\n").changed([], {**head, "members": written}).text
    CheckedEncounter(bench.book(books), parse_party(name, text, Limits()).alone()).as_written()
    bench.folder.save(name, text, None)
    fight.take_party(Joined(name, str(bench.folder.path(name)), text, side, tuple(members)))
    return {"party": name}
