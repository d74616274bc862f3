"""A party's file: making it, showing it, and adding, changing and removing its members."""

import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from typing import Any

from rulewright.base.errors import InputError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.book.model import Entry, Value
from rulewright.check.fights.encounters import fighter_name, identifier
from rulewright.check.queries import ask
from rulewright.check.records import FIGHTER
from rulewright.fight.party import LiveParty
from rulewright.fight.party_file import PartyFile, parse_party
from rulewright.source.nodes import Mapping, typed_scalar
from rulewright.source.placing import Document, Written
from rulewright.source.quoting import as_yaml
from rulewright.source.rewriting import in_braces
from rulewright.workbench.calls import FieldError, finding
from rulewright.workbench.characters.cards import card_of
from rulewright.workbench.characters.filled import Filled, edits_between, filled_from, filled_in, keys_of
from rulewright.workbench.characters.saving import CALLED, Writes, books_for, books_in, clashes, with_books
from rulewright.workbench.characters.sheets import Sheets, sheets_of
from rulewright.workbench.characters.trying import Trial
from rulewright.workbench.files.names import new_name, title_from
from rulewright.workbench.state import Workbench
from rulewright.workbench.wording import in_a_line

MEMBERS = ["members"]
_LONGEST_NAME = 80


class OpenParty:
    """As it is on the disk now."""

    def __init__(self, bench: Workbench, file: str) -> None:
        self.writes = Writes(bench.folder)
        self.document = self.writes.read(file)
        self.file = party_of(self.document)
        self.books = books_in(self.document)
        self.sheets = _sheets_for(bench, self.books)

    def filled(self, name: str) -> Filled:
        return filled_of(self.sheets, self.file.members[name])

    def save(self, document: Document, **more: Any) -> dict[str, Any]:
        self.writes.write(document)
        return {"undo": self.writes.undo, **more}

    def need(self, name: str) -> None:
        if name not in self.file.members:
            raise InputError(f"'{name}' is no longer in this party")

    def refuse_past_limit(self, more: int) -> None:
        if len(self.file.members) + more > (most := Limits().fighters):
            raise InputError(f"a party can have at most {most:,} members")


def party_of(document: Document) -> PartyFile:
    return parse_party(document.name, document.text, Limits())


def filled_of(sheets: Sheets, member: Entry | Value) -> Filled:
    values = member.values() if isinstance(member, Entry) else {"from": member}
    start = " ".join(values.pop("from").text.split()) if "from" in values else ""
    values.pop("tags", None)
    return filled_in(sheets, FIGHTER.name, start, values)


def _sheets_for(bench: Workbench, books: list[str]) -> Sheets:
    return sheets_of(bench, bench.fighting_book(books, "book"))


def create(bench: Workbench, name: str, books: list[str]) -> dict[str, str]:
    file = new_name(bench.folder, name)
    _sheets_for(bench, books)
    named = books_for(file, [*map(bench.folder.reference, books)])
    bench.folder.save(
        file, f"format: 1\nparty: {as_yaml(title_from(name))}\nbooks: {named}\nmembers: {{}}\n", None
    )
    return {"file": file}


def look(bench: Workbench, file: str) -> dict[str, Any]:
    """One member's fault hides nobody, since the form is the way to mend it."""
    party, findings = OpenParty(bench, file), []
    layers = party.sheets.model.layers
    try:
        cards = _cards(party.sheets, party.file)
    except RulewrightError as error:
        cards, findings = {}, [finding(one) for one in error.diagnostics]
        for name in party.file.members:
            with suppress(RulewrightError):
                cards |= _cards(party.sheets, only(party.file, [name]))
    return {
        "title": party.file.title,
        "books": party.books,
        "book": next(
            (one.title or one.id for one in layers if one.found.name == party.books[0]), party.books[0]
        ),
        "version": party.writes.version(file),
        "members": [
            {"name": name, "record": asdict(party.filled(name)), "card": cards.get(name)}
            for name in party.file.members
        ],
        "findings": findings,
    }


def _cards(sheets: Sheets, file: PartyFile) -> dict[str, dict[str, Any]]:
    live = LiveParty(sheets.engine, file, "")
    members = live.members
    return {live.names[one.name]: card_of(sheets, one, members[one.name]) for one in live.glances()}


def only(file: PartyFile, names: Container[str]) -> PartyFile:
    """So that nobody else's fault stands in their way."""
    entry, members = file.entry.copy(), {name: one for name, one in file.members.items() if name in names}
    entry.children["members"] = Entry(file.root.keys["members"], entry.layer, members)
    return file._replace(entry=entry)


def change(bench: Workbench, file: str, title: str, books: list[str]) -> dict[str, Any]:
    """Other books are refused if a member does not fit them."""
    writes = Writes(bench.folder)
    document, title = writes.read(file), " ".join(title.split())
    if not title:
        raise FieldError("title", "give the party a name")
    if title != party_of(document).title:
        document = document.changed([], {"party": as_yaml(title)})
    if books != books_in(document):
        document = with_books(document, [*map(bench.folder.reference, books)])
        try:
            LiveParty(_sheets_for(bench, books).engine, party_of(document), document.text)
        except RulewrightError as error:
            if not error.diagnostics:
                raise
            raise FieldError("book", f"not everyone fits this book: {error.diagnostics[0].message}") from None
    writes.write(document)
    return {"undo": writes.undo}


def save_member(
    bench: Workbench,
    file: str,
    old: str | None,
    name: str,
    was: dict[str, Any],
    record: dict[str, Any],
    is_state: bool,
    anyway: bool,
) -> dict[str, Any]:
    """`was` is the form as it was opened. Only what has been changed in it is written, into the file as it is now."""
    party, before = OpenParty(bench, file), filled_from(was)
    sheets, document, is_there = party.sheets, party.document, old in party.file.members
    trial = Trial(sheets, is_final=True, has_dots=True)
    settled = trial.of(FIGHTER.name, filled_from(record), was=before if is_state else None)
    name = old if old and name == old else " ".join(name.split())
    if fault := name_fault(sheets, name, [one for one in party.file.members if one != old]):
        trial.errors[CALLED] = fault
    if trial.errors:
        return {"errors": trial.errors}

    def keys(filled: Filled) -> dict[str, str]:
        return keys_of(sheets, FIGHTER.name, filled, has_dots=True)

    if old is None or not is_there:
        if old is not None and not anyway:
            message = (
                "they have been renamed or removed elsewhere since you opened this; saving adds them again"
            )
            return {"errors": {CALLED: message}, "is_clash": True}
        party.refuse_past_limit(1)
        document = document.changed(MEMBERS, {name: as_member(keys(settled))})
    else:
        edits, now = edits_between(keys(before), keys(settled)), keys(party.filled(old))
        if not anyway and (clash := clashes(keys(before), now, edits)):
            return clash
        document = _edited(document, old, now, edits)
        document = document if name == old else document.renamed(MEMBERS, old, name)
    if document.text != party.document.text:
        LiveParty(sheets.engine, only(party_of(document), [name]), "")
    return party.save(document, name=name)


def as_member(keys: dict[str, str]) -> Written:
    return keys["from"] if list(keys) == ["from"] else keys


def _edited(document: Document, name: str, now: dict[str, str], edits: dict[str, str | None]) -> Document:
    after = {key: text for key, text in (now | edits).items() if text is not None}
    if after == now:
        return document
    if isinstance(document.at([*MEMBERS, name]), Mapping):
        return document.changed(
            [*MEMBERS, name], {key: to for key, to in edits.items() if to != now.get(key)}
        )
    return document.changed(MEMBERS, {name: after["from"] if list(after) == ["from"] else in_braces(after)})


def name_fault(sheets: Sheets, name: str, others: list[str]) -> str:
    if not re.search(r"[^\W_]", name):
        return "give them a name, with some letters in it"
    if len(name) > _LONGEST_NAME:
        return f"a name has at most {_LONGEST_NAME} characters; put the rest under Notes"
    if alike := [one for one in others if identifier(one).casefold() == identifier(name).casefold()]:
        return f"'{alike[0]}' is in the party already; choose another name"
    scalar = typed_scalar("<name>", name)
    try:
        ask(sheets.engine.book, scalar.span, lambda checker: fighter_name(checker, scalar))
    except InputError as error:
        return in_a_line(error.diagnostics[0])
    return ""


def free_member_name(sheets: Sheets, wanted: str, others: list[str]) -> str:
    stem = " ".join(wanted.split())[: _LONGEST_NAME - 5].strip()
    if not name_fault(sheets, stem, others):
        return stem
    stem = re.sub(r" \d+$", "", stem)
    return next(
        name for number in count(2) if not name_fault(sheets, name := f"{stem} {number}".strip(), others)
    )


def copy_member(bench: Workbench, file: str, name: str) -> dict[str, Any]:
    party = OpenParty(bench, file)
    party.need(name)
    party.refuse_past_limit(1)
    copy = free_member_name(party.sheets, name, list(party.file.members))
    return party.save(party.document.copied(MEMBERS, name, copy), name=copy)


def remove_member(bench: Workbench, file: str, name: str) -> dict[str, Any]:
    party = OpenParty(bench, file)
    party.need(name)
    return party.save(party.document.changed(MEMBERS, {name: None}))
