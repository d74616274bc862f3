"""What a party does between fights."""

from copy import copy
from dataclasses import asdict
from typing import Any

from rulewright.ask.catalog import maneuvers_of
from rulewright.base.errors import SaveError
from rulewright.check.fights.encounters import identifier
from rulewright.check.places import AFTERCARE, ON_JOINING, QUIET
from rulewright.fight.party import LiveParty
from rulewright.handbook.choices import offers_in
from rulewright.play.option_words import title_of
from rulewright.play.resting import rests_of
from rulewright.program.maneuvers import ROUNDS_AND_TURNS
from rulewright.report.party import change_words
from rulewright.source.placing import Document
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.characters.parties import OpenParty
from rulewright.workbench.state import Workbench


def rests(bench: Workbench, books: list[str]) -> list[dict[str, Any]]:
    """The maneuvers that the book means for it, and then the others that a member might make."""
    book = bench.book(books).book
    meant, known = rests_of(book), maneuvers_of(book)
    entries = book.model["maneuvers"]
    offered = offers_in([*entries.values(), *book.model["conditions"].values()])
    at_will = {
        AFTERCARE,
        *offers_in(entries[name] for name in (*ROUNDS_AND_TURNS, *meant) if name in entries),
    }

    def is_a_deed(name: str) -> bool:
        """Not book-keeping, nor what is offered only in the middle of another."""
        tags = set(entries[name].tags)
        is_free = tags & at_will or tags.isdisjoint(offered)
        return bool(is_free) and tags.isdisjoint((QUIET, ON_JOINING)) and name not in ROUNDS_AND_TURNS

    return [
        {
            "name": name,
            "title": title_of(book.program.maneuvers[name]),
            "doc": known[name].doc,
            "is_rest": name in meant,
            "inputs": [asdict(given) for given in known[name].inputs[1:]],
            "picked": list(book.program.maneuvers[name].options),
        }
        for name in dict.fromkeys([*meant, *filter(is_a_deed, sorted(known))])
        if name in known
    ]


def rest(
    bench: Workbench, file: str, version: str, maneuver: str, inputs: dict[str, str], who: list[str]
) -> dict[str, Any]:
    """`who` and a member among the `inputs` go by their names as written."""
    party = OpenParty(bench, file)
    if party.writes.version(file) != version:
        raise SaveError("the party has changed meanwhile, so nothing was done; look it over, and try again")
    if not who:
        raise FieldError("who", "tick at least one of them")
    given = [
        f"{key}={identifier(text) if text in party.file.members else f'({text})'}"
        for key, text in inputs.items()
        if text.strip()
    ]
    live = LiveParty(party.sheets.engine, party.file, party.document.text)
    before = copy(live)
    with bench.reporting(), blaming("maneuver"):
        update = live.do([" ".join([maneuver, *given])], who, None)
    was = before.values_of(update.changes)
    changes = [
        [live.names[name], change_words(now, was[name])]
        for name, now in live.values_of(update.changes).items()
    ]
    story = [event.text for event in update.events]
    return party.save(Document(file, live.text), story=story, changes=changes, notes=update.notes)
