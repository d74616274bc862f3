"""Puts a party into an encounter."""

from collections.abc import Collection, Sequence

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.base.wording import listed, nearest
from rulewright.book.plain import tree_of
from rulewright.check.fights.encounters import identifier
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import EncounterFile, Joined
from rulewright.fight.party_file import SIDE, PartyFile
from rulewright.fight.places import fighters_axes
from rulewright.fight.variants import rewritten, stem_of

ALLY = "ally"
"""The tag of a fighter who stays when a party takes their side's place."""


def allies_in(file: EncounterFile, side: str) -> list[str]:
    own = file.entry.entries("sides").get(side)
    members = file.party.members if file.party else ()
    fighters = own.entries().items() if own else ()
    return [name for name, one in fighters if ALLY in one.tags and identifier(name) not in members]


def with_party(
    file: EncounterFile,
    party: PartyFile,
    side: str | None,
    limits: Limits,
    places: Sequence[str] = (),
    absent: Collection[str] = (),
) -> EncounterFile:
    """The members take that side's place, beside its allies, or form a new one, which comes first. Raises `InputError`.

    One who has a namesake on that side takes their values for `places`, the fields that say where they stand.
    """
    if not party.members:
        raise InputError(f"'{party.source.name}' has no members yet; add some, and then bring it in")
    tree, everyone = tree_of(file.entry), tree_of(party.entry)["members"]
    members = {name: one for name, one in everyone.items() if name not in absent}
    sides, names = tree["sides"], tuple(map(identifier, members))
    side = _side_called(side or (file.party.side if file.party else SIDE), list(sides), is_named=bool(side))
    for other, fighters in sides.items():
        if other != side and (both := [name for name in names if name in map(identifier, fighters)]):
            raise InputError(
                f"{listed(both)} would be in the party and in '{other}' too; "
                f"to have the party take that side's place, give it as {other}={party.source.name}"
            )
    for name, member in members.items():
        namesake = sides.get(side, {}).get(name)
        if isinstance(namesake, dict) and (spot := {key: namesake[key] for key in places if key in namesake}):
            members[name] = (member if isinstance(member, dict) else {"from": member}) | spot
    in_the_party = set(map(identifier, everyone))
    # In a fight that is under way, one of several allies may have become a member. The others are carried.
    split = {stem_of(name) for name in everyone if file.party} - in_the_party
    for name in allies_in(file, side):
        if identifier(name) not in (*in_the_party, *(split if "count" in sides[side][name] else ())):
            members[name] = sides[side][name]
    gone = {*map(identifier, sides.get(side, ()))} - {*map(identifier, members)}
    if "policies" in tree:
        own = tree["policies"].items()
        tree["policies"] = {who: one for who, one in own if who in sides or _group(who).isdisjoint(gone)}
    tree["sides"] = sides | {side: members} if side in sides else {side: members} | sides
    joined = Joined(party.source.name, party.path, party.source.text, side, names)
    return rewritten(file, tree, limits)._replace(party=joined)


def _side_called(side: str, sides: Sequence[str], *, is_named: bool) -> str:
    if alike := [one for one in sides if identifier(one).casefold() == identifier(side).casefold()]:
        return side if side in alike else alike[0]
    if is_named and (close := nearest(side, sides)):
        raise InputError(f"there is no side called '{side}'; did you mean '{close}'?")
    return side


def _group(who: str) -> set[str]:
    """The keys under which a fighter who has a policy may be listed."""
    return {identifier(who), identifier(who).rstrip("0123456789").removesuffix("_")}


def joined(
    book: Engine, file: EncounterFile, party: PartyFile, side: str | None, absent: Collection[str] = ()
) -> CheckedEncounter:
    """Each fault is placed in the file that it was written in."""
    CheckedEncounter(book, party.alone()).as_written()
    together = with_party(file, party, side, book.limits, fighters_axes(book.book), absent)
    try:
        return CheckedEncounter(book, together)
    except RulewrightError:
        CheckedEncounter(book, file)
        raise


def notes_on_joining(file: EncounterFile, encounter: CheckedEncounter) -> list[str]:
    """`file` is the encounter as it was without the party."""
    party, sides = encounter.file.party, list(file.entry.entries("sides"))
    if party is None or party.side in sides or len(sides) < 2:
        return []
    return [
        f"'{party.side}' is a side of its own, against {listed(sides)}; "
        f"to have the party take one's place, give it as {sides[0]}={party.name}"
    ]
