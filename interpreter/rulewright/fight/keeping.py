"""Hands a party on from a fight: back to its file, or into the fight that follows."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.errors import BookError, InputError, SaveError
from rulewright.base.wording import listed, suggest
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.enrolling import Fields, as_it_came, fields_written, with_members
from rulewright.fight.joining import joined
from rulewright.fight.outings import Outing, edited_keys, outing_of, unchanged_since
from rulewright.fight.party import LiveParty, PartyUpdate, Unkept
from rulewright.fight.party_file import Listing, PartyFile, parse_party, with_edits
from rulewright.fight.replaying import Setup
from rulewright.load.combining import combined
from rulewright.play.carrying import Carried, change_names
from rulewright.play.runner import Runner
from rulewright.play.things import Thing
from rulewright.report.standing import path_words, written_words
from rulewright.values.words import fighter_words, name_words

NO_PARTY = (
    "this fight has no party to keep; start one that has, as in: rulewright fight ENCOUNTER --party FILE"
)


def kept(
    setup: Setup,
    runner: Runner,
    party: LiveParty,
    newcomers: Mapping[str, Mapping[str, Any]],
    whom: Mapping[str, str],
    *,
    anyway: bool,
    is_over: bool,
) -> tuple[PartyUpdate, Outing]:
    """Writes what the fight has changed since it last read or wrote the party, so nothing counts twice.

    `whom` has fighters who are kept whatever the file says, each with the member that they are, or become.
    """
    encounter, outing, limits = setup.encounter, setup.outing, setup.encounter.book.limits
    if not (outing and encounter.party):
        raise InputError(NO_PARTY)
    last, now = outing.file(limits), party.file
    _refuse_a_second_keeping(outing.mark, last, now)
    members = [name for name in encounter.party.members if name in runner.cast and name in last.names]
    usual = [name for name in members if name in now.names and name not in whom]
    if not (usual or whom or now.title == last.title):
        raise InputError(f"nobody in '{now.source.name}' is in this fight's party")
    if now.source.text != outing.text and not (anyway or whom):
        since = "was kept in it" if now.times_kept(outing.mark) else "took it in"
        raise SaveError(
            f"'{now.source.name}' has changed since this fight {since}, so nothing was written; "
            "'keep anyway' adds the fight's news to it as it is now, and where both have changed a field, the file stands"
        )
    places = {name: name for name in usual} | _places(whom, usual, runner)
    came = {name: as_it_came(encounter, newcomers, name) for name in whom if name not in members}
    last = with_members(last, dict(came.values()), limits)
    added = {
        last.names[name] if place == name else whom[name]: fields_written(last.members[last.names[name]])
        for name, place in places.items()
        if place not in now.names
    }
    members, read = [*members, *came], outing._replace(text=last.source.text)
    unchanged = unchanged_since(runner, members, encounter, read, None)

    # The fighters lack the file's edits, so to measure them against its new text would undo the edits next time.
    unedited = LiveParty(party.book, last._replace(path=""), last.source.text)
    trial = LiveParty(
        party.book, file := with_members(now, added, limits)._replace(path=""), file.source.text
    )
    own = unedited.take_in(_news(setup, runner, {name: name for name in members}, unchanged), None, ())
    is_edited = file.source.text != last.source.text
    if is_edited:
        unchanged |= unchanged_since(runner, usual, encounter, read, now)
    # An earlier keeping may have passed over some of what has happened to them.
    began = outing._replace(text=encounter.party.text)
    for thing, fields in unchanged_since(runner, whom, encounter, began, None).items():
        unchanged[thing] = unchanged.get(thing, fields) & fields
    listing = Listing(outing.mark, encounter.title, last.times_kept(outing.mark) + 1)
    update = trial.take_in(_news(setup, runner, places, unchanged), listing, ())
    changes = {**update.changes, **{identifier(name): trial.file.keys_of(name) for name in added}}
    if changes:
        party.write(with_edits(trial.file, {}, listing, limits))

    side = [one.name for one in runner.fighters if runner.field(one, "side") == encounter.party.side]
    strangers = {name: as_it_came(encounter, newcomers, name)[0] for name in side if name not in members}
    unkept = tuple(_unkept(own, last, party.file, unedited.file, usual, strangers, places))
    notes = [] if is_over else ["the fight is not over: 'keep' again when it is"]
    notes += [*notes_on_edits(last, now), *update.notes, *map(_note_on, unkept)]
    text = with_edits(unedited.file, {}, listing if changes else None, limits) if is_edited else party.file
    return PartyUpdate(changes, tuple(notes), _unkept=unkept), outing._replace(text=text.source.text)


def _places(whom: Mapping[str, str], usual: Sequence[str], runner: Runner) -> dict[str, str]:
    places: dict[str, str] = {}
    for name, member in whom.items():
        if name not in runner.cast:
            raise InputError(f"there is no fighter called '{name}'; {suggest(name, runner.cast)}")
        if identifier(member) in (*usual, *places.values()):
            raise InputError(f"two fighters cannot both be kept as '{member}'; choose another for one")
        places[name] = identifier(member)
    return places


def _news(
    setup: Setup, runner: Runner, places: Mapping[str, str], unchanged: Mapping[Thing, Collection[str]]
) -> Carried:
    """Of those fighters, each under the name of their place in the file."""
    carried = setup.encounter.engine.lasting.carried(runner, [runner.cast[one] for one in places], unchanged)
    change_names(carried, places)
    return carried


def _unkept(
    own: PartyUpdate,
    last: PartyFile,
    now: PartyFile,
    unedited: PartyFile,
    usual: Sequence[str],
    strangers: Mapping[str, str],
    places: Mapping[str, str],
) -> Iterator[Unkept]:
    """`own` is what the fight alone would make of `last`, which gives `unedited`."""
    new = [written for name, written in now.names.items() if name not in (*last.names, *places.values())]
    for name, keys in own.changes.items():
        ours = unedited.keys_of(written := last.names[name])
        theirs = now.keys_of(now.names[name]) if name in usual else {}
        edited = {key.partition(".")[0] for key in edited_keys(last, now).get(name, ())}
        lost = [key for key in keys if key.partition(".")[0] in edited and ours.get(key) != theirs.get(key)]
        if name not in places:
            why = f"{written} has been renamed or taken out of the file, so this is not kept: {_told(ours, keys)}"
            yield Unkept(name, why, (*new, written))
        elif name in usual and lost:
            why = f"{written} has {_told(ours, lost)} in the fight, but the file has been changed, and stands"
            yield Unkept(name, f"{why}: {_told(theirs, lost)}", (now.names[name],))
    for name, written in strangers.items():
        why = f"{name_words(written)} did not come with the party, and so is not kept"
        yield Unkept(name, why, (now.names[name],) if name in now.names else (*new, written))


def _told(keys: Mapping[str, str], some: Iterable[str]) -> str:
    return ", ".join(
        written_words(key, keys[key]) if key in keys else f"{path_words(key)} as normal" for key in some
    )


def _note_on(one: Unkept) -> str:
    ways = [f"'keep {one.name}{f' as {to}' * (identifier(to) != one.name)}'" for to in one.places]
    return f"{one.why}; to keep them as the fight has them, type {listed(ways, 'or')}"


def with_a_latecomer(setup: Setup, party: PartyFile, name: str) -> tuple[Fields, Outing]:
    """A member's fields as `party` has them, and the outing once it has read those."""
    assert setup.outing
    last, limits = setup.outing.file(setup.encounter.book.limits), setup.encounter.book.limits
    written = party.names[name]
    fields = fields_written(party.members[written])
    if name not in last.names or edited_keys(last, party)[name]:
        last = with_members(last, {written: fields}, limits)
    fields.pop("doc", None)
    return fields, setup.outing._replace(text=last.source.text)


def notes_on_edits(last: PartyFile, now: PartyFile) -> list[str]:
    edited = edited_keys(last, now).items()
    edits = [f"{fighter_words(name)}'s {path_words(key)}" for name, keys in edited for key in sorted(keys)]
    return [f"as edited in the file: {listed(edits)}"] if edits else []


def _refuse_a_second_keeping(mark: str, last: PartyFile, now: PartyFile) -> None:
    if now.times_kept(mark) > last.times_kept(mark):
        raise SaveError(
            f"this fight has been kept in '{now.source.name}' already, from another copy of it, so nothing was "
            "changed; to go on, start a new fight with the party"
        )


def with_the_party(setup: Setup, into: CheckedEncounter) -> CheckedEncounter:
    """One with no party, or with this fight's as it began, gets that party as it was last read or written."""
    if not (setup.outing and setup.encounter.party):
        return into
    if into.party and (into.party.text != setup.encounter.party.text or into.party.text == setup.outing.text):
        return into
    party = setup.outing.file(into.book.limits)._replace(path=setup.outing.path)
    side = (into.party or setup.encounter.party).side
    came = setup.encounter.party
    listed_then = parse_party(came.name, came.text, into.book.limits).members
    absent = [name for name in listed_then if identifier(name) not in came.members]
    try:
        return joined(into.book, into.file, party, side, absent)
    except BookError:
        # The members may be written for books that only this fight has.
        book = Engine(combined(into.book.book, setup.encounter.book.book))
        return joined(book, into.file, party, side, absent)


def outing_into(setup: Setup, into: CheckedEncounter, seed: int) -> tuple[Outing | None, PartyFile | None]:
    """For the fight that follows, with the party as that one has it."""
    if not (setup.outing and into.party):
        return outing_of(into, seed), None
    now = parse_party(into.party.name, into.party.text, into.book.limits)
    _refuse_a_second_keeping(setup.outing.mark, setup.outing.file(into.book.limits), now)
    return setup.outing._replace(path=into.party.path or setup.outing.path, text=into.party.text), now
