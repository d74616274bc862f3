"""Hands a party on from a fight: back to its file, or into the fight that follows."""

from rulewright.ask.engine import Engine
from rulewright.base.errors import BookError, InputError, SaveError
from rulewright.base.wording import listed
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.joining import joined
from rulewright.fight.outings import Outing, edited_keys, outing_of, unchanged_since
from rulewright.fight.party import LiveParty, PartyUpdate
from rulewright.fight.party_file import Listing, PartyFile, parse_party, with_edits
from rulewright.fight.replaying import Setup
from rulewright.load.combining import combined
from rulewright.play.carrying import Carried
from rulewright.play.runner import Runner
from rulewright.report.standing import path_words
from rulewright.values.words import fighter_words

NO_PARTY = (
    "this fight has no party to keep; start one that has, as in: rulewright fight ENCOUNTER --party FILE"
)


def kept(
    setup: Setup, runner: Runner, party: LiveParty, *, anyway: bool, is_over: bool
) -> tuple[PartyUpdate, Outing]:
    """Writes what the fight has changed since it last read or wrote the party, so nothing counts twice."""
    encounter, outing, now = setup.encounter, setup.outing, party.file
    if not (outing and encounter.party):
        raise InputError(NO_PARTY)
    last = outing.file(encounter.book.limits)
    _refuse_a_second_keeping(outing.mark, last, now)
    members = [name for name in encounter.party.members if name in runner.cast and name in party.names]
    if not members:
        raise InputError(f"nobody in '{now.source.name}' is in this fight's party")
    is_edited = now.source.text != outing.text
    if is_edited and not anyway:
        since = "was kept in it" if now.times_kept(outing.mark) else "took it in"
        raise SaveError(
            f"'{now.source.name}' has changed since this fight {since}, so nothing was written; "
            "'keep anyway' adds the fight's news to it as it is now, and where both have changed a field, the file stands"
        )

    def news(edited: PartyFile | None) -> Carried:
        unchanged = unchanged_since(runner, members, encounter, outing, edited)
        return encounter.engine.lasting.carried(runner, [runner.cast[name] for name in members], unchanged)

    notes = [] if is_over else ["the fight is not over: 'keep' again when it is"]
    notes += notes_on_edits(last, now)
    allies = [one.name for one in runner.fighters if runner.field(one, "side") == encounter.party.side]
    if strangers := [name for name in allies if name not in members]:
        notes.append(f"not kept, since the file does not list them: {listed(strangers)}")
    listing = Listing(outing.mark, encounter.title, last.times_kept(outing.mark) + 1)
    update = party.take_in(news(now), listing, notes)
    if is_edited:
        # The fighters lack those edits, so to measure them against the new text would undo the edits next time.
        unedited = LiveParty(party.book, last, outing.text)
        unedited.take_in(news(None), None, ())
        file = with_edits(unedited.file, {}, listing if update.changes else None, encounter.book.limits)
        return update, outing._replace(text=file.source.text)
    return update, outing._replace(text=party.file.source.text)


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
