"""Turns what a form holds into the question that it means: party members are spelt out, and a pool is thrown."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.ask.typed import NamedInputs
from rulewright.base.errors import RulewrightError
from rulewright.base.limits import Limits
from rulewright.book.model import NOTES, Entry, Value
from rulewright.check.fights.encounters import Seat, identifier, lower_fighter
from rulewright.check.queries import Checked, ask
from rulewright.check.records import FIGHTER
from rulewright.fight.party_file import PartyFile, read_party
from rulewright.study.requests import input_types, untyped
from rulewright.values.types import POOL
from rulewright.workbench.calls import FieldError, blaming
from rulewright.workbench.state import Workbench

_MEMBER = re.compile(r"(?P<name>.+) @ (?P<file>.+\.ya?ml)", re.IGNORECASE)
"""How a form, and so an address, names a member of a party."""


class Question(NamedTuple):
    what: str
    inputs: NamedInputs
    notes: tuple[str, ...]


def question(bench: Workbench, book: Engine, what: str, inputs: dict[str, str]) -> Question:
    given = spelt_out(bench, inputs)
    if input_types(book, what) is None:
        # A formula's faults are told when it is asked.
        with suppress(RulewrightError):
            if (query := book.query(what, given)).type == POOL:
                thrown = f"roll({what.strip()})"
                try:
                    book.query(thrown, given)
                except RulewrightError:
                    # Players' spellings of a pool can only stand alone.
                    thrown = f"roll({book.value(query)})"
                return Question(thrown, given, (f"this is a pool, so it is thrown, as {thrown}",))
    return Question(what, given, ())


def spelt_out(bench: Workbench, inputs: dict[str, str]) -> NamedInputs:
    """A member is read from their file as it stands. Fields that the form gives outrank theirs."""
    spelt: dict[str, Any] = {}
    names = {}
    for role, text in inputs.items():
        if not (named := _MEMBER.fullmatch(text)):
            continue
        with blaming(f"in.{role}"):
            member = _party(bench, named["file"]).members.get(named["name"])
        if member is None:
            raise FieldError(f"in.{role}", f"'{named['file']}' has no member called '{named['name']}'")
        names[role] = identifier(named["name"])
        own = {role: member.text} if isinstance(member, Value) else dict(_fields(role, member))
        if f"{role}.from" in own:
            own[role] = own.pop(f"{role}.from")
        spelt |= own or {role: f"{FIGHTER.name}()"}
    return NamedInputs(spelt | {name: text for name, text in inputs.items() if name not in names}, names)


def _fields(path: str, entry: Entry) -> Iterator[tuple[str, Any]]:
    for name, child in entry.children.items():
        if isinstance(child, Entry):
            yield from _fields(f"{path}.{name}", child)
        elif name not in NOTES:
            yield f"{path}.{name}", untyped(child.node)


def _party(bench: Workbench, file: str) -> PartyFile:
    bench.folder.kind(file)
    return read_party(bench.folder.path(file), Limits(), bench.folder.root)[0]


def parties_for(bench: Workbench, book: Checked) -> list[dict[str, Any]]:
    """The parties of this game. Their `members` are `[value, name]`, but the `others` need the party's own `books`."""
    files = bench.folder.files() if FIGHTER.name in book.model["sheets"] else []
    stack = {layer.id for layer in book.model.layers}
    found = []
    for about in (one for one in files if one["kind"] == "party"):
        with suppress(RulewrightError):
            party = _party(bench, file := about["file"])
            names = [name for name, member in party.members.items() if _fits(book, member)]
            if names or stack & _books_under(about, files):
                members = [[f"{name} @ {file}", name] for name in names]
                others = [name for name in party.members if name not in names]
                found.append(
                    {
                        "title": party.title or file,
                        "members": members,
                        "others": others,
                        "books": about["uses"],
                    }
                )
    return found


def _books_under(file: dict[str, Any], files: list[dict[str, Any]]) -> set[str]:
    for name in (named := list(file["uses"])):
        named += {used for other in files if other["book"] == name for used in other["uses"]} - set(named)
    return set(named) - {"play"}


def _fits(book: Checked, member: Entry | Value) -> bool:
    try:
        ask(
            book, member.span, partial(lower_fighter, name="member", written=member, seat=Seat("party", 1, 1))
        )
    except RulewrightError:
        return False
    return True
