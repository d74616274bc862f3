"""A party between fights: who they are, their rests, and taking in what a fight has done to them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from rulewright.ask.engine import Engine
from rulewright.ask.seeds import checked_seed
from rulewright.base.errors import Fault, InputError, SaveError
from rulewright.base.limits import Limits
from rulewright.base.storage import replace_file
from rulewright.base.wording import listed, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.fight.differences import Differences, in_yaml
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import books_of
from rulewright.fight.party_file import Listing, PartyFile, parse_party, read_party, with_edits
from rulewright.fight.sheets import Sheet, glances_at, sheet_of
from rulewright.load.checking import loaded
from rulewright.load.shelves import Reference, find, shelf_for
from rulewright.play.carrying import Carried, Unpacking
from rulewright.play.lasting import unchanged_fields
from rulewright.play.log import LoggedRunner
from rulewright.play.option_words import title_of
from rulewright.play.resting import checked_rest, rest
from rulewright.play.runner import Lineup
from rulewright.report.fight_events import FightEvent
from rulewright.report.party import Glance
from rulewright.roll.sources import RandomDice
from rulewright.source.decode import to_text
from rulewright.source.rewriting import as_saved
from rulewright.values.notation import jsonable
from rulewright.values.words import fighter_words, in_words

BACKUP = ".bak"
_MARK = "\ufeff"


class Unkept(NamedTuple):
    """Someone of whom a fight has news that the file does not get unasked."""

    name: str
    why: str
    places: tuple[str, ...]
    """The members that they could be kept as. One that the file lacks would be added."""


@dataclass(frozen=True, slots=True)
class PartyUpdate:
    """What was written to a party."""

    changes: Mapping[str, Mapping[str, str | None]]
    """By member and key, the value as it is now written; None where the key is no longer needed."""
    notes: tuple[str, ...] = ()
    events: tuple[FightEvent, ...] = field(default=(), repr=False)
    """Of a rest."""
    seed: int | None = None
    _unkept: tuple[Unkept, ...] = field(default=(), repr=False)

    def to_json(self) -> dict[str, Any]:
        changes = {name: dict(keys) for name, keys in self.changes.items()}
        events = [event.to_json() for event in self.events]
        return {"changes": changes, "notes": list(self.notes), "events": events, "seed": self.seed}


class LiveParty:
    """`api.parties.Party` says what each method does."""

    def __init__(self, book: Engine, file: PartyFile, content: str | bytes) -> None:
        self.book, self._content = book, content
        self.path = Path(file.path) if file.path else None
        self._take(file)

    def _take(self, file: PartyFile) -> None:
        alone = CheckedEncounter(self.book, file.alone())
        alone.as_written()
        self.file, self.alone = file, alone
        self.names = file.names

    def _camp(self, seed: int = 0) -> LoggedRunner:
        runner = LoggedRunner(Lineup(self.book.logged_play, self.alone.lowered), RandomDice(Random(seed)))
        runner.set_up()
        return runner

    # Reading

    @property
    def members(self) -> dict[str, Sheet]:
        with self.alone.placing_faults():
            runner = self._camp()
            return {one.name: sheet_of(self.book, runner, one, {}) for one in runner.fighters}

    def glances(self) -> list[Glance]:
        with self.alone.placing_faults():
            return glances_at(self.book, self._camp(), self.file)

    def values_of(self, changes: Mapping[str, Collection[str]]) -> dict[str, dict[str, str]]:
        """By member and key, what each has now: as written, or else as their roster entry or the book gives it."""
        sheets = self.members

        def value(name: str, key: str) -> str:
            sheet, written = sheets[name], self.file.keys_of(self.names[name])
            if key in written:
                return written[key]
            if (held := sheet.fields.get(key)) is not None:
                return str(held).lower() if isinstance(held, bool) else in_words(held)
            return ", ".join(one for one in sheet.conditions if re.split("[ (]", one)[0] == key) or "none"

        return {
            name: {key: value(name, key) for key in keys} for name, keys in changes.items() if name in sheets
        }

    def to_json(self) -> dict[str, Any]:
        dead = {one.name for one in self.glances() if one.is_dead}
        members = {
            name: {
                "out": one.out,
                "dead": name in dead,
                "fields": jsonable(one.fields),
                "conditions": list(one.conditions),
            }
            for name, one in self.members.items()
        }
        return {"party": self.file.title, "members": members}

    # Changing

    def do(self, maneuvers: Sequence[str], who: Collection[str] | None, seed: int | None) -> PartyUpdate:
        """One after another, and then the file is written once."""
        rests = [checked_rest(self.book.book, text, list(self.names)) for text in maneuvers]
        by_letters, seed = {name.casefold(): name for name in self.names}, checked_seed(seed)
        for name in (name for name in who or () if identifier(name).casefold() not in by_letters):
            raise InputError(f"there is no member called '{name}'; {suggest(name, self.names)}")
        chosen = dict.fromkeys(by_letters[identifier(name).casefold()] for name in who or self.names)
        notes = []
        with self.alone.placing_faults():
            runner = self._camp(seed)
            for what in rests:
                barred = rest(runner, what, [runner.cast[name] for name in chosen])
                title = title_of(self.book.book.program.maneuvers[what.maneuver])
                notes += [
                    f"{fighter_words(name)} cannot use '{title}': {why}" for name, why in barred.items()
                ]
            members = [runner.cast[name] for name in self.names]
            unchanged = unchanged_fields(runner, members, self.alone.as_written(), {})
            carried = self.book.lasting.carried(runner, members, unchanged)
            events = tuple(event for _, event in self.book.log_teller(runner).events() if event.text)
        return replace(self.take_in(carried, None, notes), events=events, seed=seed)

    def take_in(self, carried: Carried, fight: Listing | None, notes: Sequence[str]) -> PartyUpdate:
        """`fight` is listed if it has changed anything."""
        with self.alone.placing_faults():
            runner = self._camp()
            unpacking = Unpacking(runner, carried, self.alone.sides, ())
            unpacking.unpack()
        told, edits = [*notes, *unpacking.notes], {}
        if not unpacking.is_whole:
            told.append("to keep what a house rule adds, list it among the party's 'books'")
        for name in (carried["things"][number]["name"] for number in carried["fighters"]):
            differences = Differences(self.book, runner, self.file.members[self.names[name]])
            try:
                keys = differences.keys(runner.cast[name])
            except (InputError, Fault) as error:
                why = error.message if isinstance(error, Fault) else error.diagnostics[0].message
                raise SaveError(f"{name} cannot be written down, so the party is as it was: {why}") from None
            if differences.unwritable:
                told.append(f"{name}'s {listed(sorted(differences.unwritable))} cannot be written in a file")
            if keys:
                edits[self.names[name]] = {
                    key: None if to is None else in_yaml(to) for key, to in keys.items()
                }
        if edits:
            self.write(with_edits(self.file, edits, fight, self.book.limits))
        return PartyUpdate({identifier(name): keys for name, keys in edits.items()}, tuple(told))

    def write(self, file: PartyFile) -> None:
        old, saved = self.file, self._content
        if isinstance(saved, bytes):
            mark = _MARK * saved.startswith(_MARK.encode())
            text = mark + as_saved(to_text(saved) or "", old.source.text, file.source.text)
        else:
            text = as_saved(saved, old.source.text, file.source.text)
        new = parse_party(file.source.name, text, self.book.limits)._replace(path=old.path)
        CheckedEncounter(self.book, new.alone()).as_written()
        if self.path and isinstance(saved, bytes):
            replace_file(self.path, text.encode(), saved, backup=self.path.with_name(self.path.name + BACKUP))
        self._content = text.encode() if isinstance(saved, bytes) else text
        self._take(new)

    @property
    def text(self) -> str:
        return self._content if isinstance(self._content, str) else to_text(self._content) or ""


def load_party(
    path: Reference, books: Sequence[Reference], root: Reference | None, limits: Limits | None
) -> LiveParty:
    """`books` are laid over those that it names."""
    shelf = shelf_for(None, root, limits)
    file, content = read_party(Path(path), shelf.limits, None if root is None else Path(root))
    stack = [*books_of(file.alone(), shelf), *(find(shelf, book) for book in books)]
    return LiveParty(Engine(loaded(stack, shelf)), file, content)
