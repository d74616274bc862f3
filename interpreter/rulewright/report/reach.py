"""The rules and maneuvers whose outcome can depend on what a house rule changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rulewright.program.maneuvers import Do
from rulewright.program.nodes import Call, Const, Throw
from rulewright.report.changes import Difference
from rulewright.report.wiring import Owner, Part, Wiring, field_of
from rulewright.values.dice import Pool

_USERS_SECTIONS = {"ladder": "ladders", "row": "tables"}


class Reached(NamedTuple):
    """An entry that both books have."""

    section: str
    name: str
    through: list[str]
    """The differing entries that it depends on, each as `section.name`."""
    distance: int | None
    """How many entries lie on the way to the nearest. None if they are only ladders that have gained words."""


def entries_reached(before: Wiring, after: Wiring, found: Sequence[Difference]) -> list[Reached]:
    """Every kind of entry, in the book's order."""
    users: dict[Owner, set[Owner]] = defaultdict(set)
    for wiring in (before, after):
        for user, used in _uses(wiring):
            users[used].add(user)
    starts: dict[str, set[Owner]] = defaultdict(set)
    for one in found:
        if not one.only_stands_beside:
            name = f"{one.name}.{one.part}" if one.section == "sheets" and one.part else one.name
            starts[f"{one.section}.{one.name}"].add(Owner(one.section, name))
    through: dict[Owner, list[str]] = defaultdict(list)
    distances: dict[Owner, int] = {}
    for cause, places in starts.items():
        counts = not all(_only_gains_words(before, after, place) for place in places)
        seen, distance = set(places), 0
        while places:
            for place in places:
                through[place].append(cause)
                if counts:
                    distances[place] = min(distance, distances.get(place, distance))
            places = {user for place in places for user in users[place]} - seen
            seen |= places
            distance += 1
    return [
        Reached(section, name, through[place], distances.get(place))
        for section, entries in after.model.sections.items()
        for name in entries
        if (place := Owner(section, name)) in through and name in before.model[section]
    ]


def _only_gains_words(before: Wiring, after: Wiring, place: Owner) -> bool:
    old, new = (wiring.program.ladders.get(place.name, ()) for wiring in (before, after))
    return place.section == "ladders" and new[: len(old)] == old


def _uses(wiring: Wiring) -> Iterator[tuple[Owner, Owner]]:
    """Each entry, with one that it depends on."""
    for part in wiring.all_parts():
        # What the computer would like to do alters no maneuver's outcome.
        if part.kind != "policy":
            yield from ((part.owner, used) for used in _used_by(wiring, part))
    for name in wiring.model["modifiers"]:
        yield from ((part.owner, Owner("modifiers", name)) for part in wiring.adjusted_by(name))
    for name, maneuver in wiring.program.maneuvers.items():
        for waiting in maneuver.listeners.values():
            yield from ((Owner("maneuvers", name), Owner("maneuvers", one)) for one in waiting.triggers)
    for watched in wiring.program.watched.values():
        triggers = [
            Owner("maneuvers", one) for waiting in watched.listeners.values() for one in waiting.triggers
        ]
        fields = {field_of(place.sheet, place.name) for place in watched.rests_on}
        setters = [part.owner for part in wiring.all_parts() if wiring.field_set(part) in fields]
        for name, maneuver in wiring.program.maneuvers.items():
            setters += (Owner("maneuvers", name) for place in maneuver.costs if place in watched.rests_on)
        yield from product(setters, triggers)
    for name, condition in wiring.program.conditions.items():
        yield field_of(condition.kept_in.sheet, name), Owner("conditions", name)


def _used_by(wiring: Wiring, part: Part) -> Iterator[Owner]:
    if part.effect and isinstance(part.effect.action, Do):
        yield Owner("maneuvers", part.effect.action.maneuver)
    if altered := wiring.field_set(part):
        yield altered
    given = part.rule.inputs.values()
    takes_pools = any(one.type.kind == "pool" or one.type.is_record for one in given)
    for node in part.nodes:
        if read := wiring.field_read(node):
            yield read
        # A field matters to what reads it, and not to all that make a record which has it.
        if isinstance(node, Call) and (called := wiring.owner_of(node.rule)) != ("sheets", node.type.name):
            yield called
        if (type := node.type.of or node.type).kind in _USERS_SECTIONS:
            yield Owner(_USERS_SECTIONS[type.kind], type.name)
        if isinstance(node, Const) and isinstance(node.value, Pool):
            yield from (Owner("dice", die.name) for die, _ in node.value.dice)
        if isinstance(node, Throw) and takes_pools and not isinstance(node.pool, Const):
            # A pool that is passed in may hold any die.
            yield from (Owner("dice", name) for name in wiring.model["dice"])
