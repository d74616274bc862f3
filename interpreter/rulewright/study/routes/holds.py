"""Where a house rule takes hold of the book underneath."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rulewright.book.model import Entry, Value
from rulewright.check.records import FIGHTER
from rulewright.lints.subject import formulas_of, words_in
from rulewright.load.roles import PLAY
from rulewright.program.maneuvers import MOMENTS
from rulewright.report.changes import Difference
from rulewright.report.wiring import Owner, Part, Wiring

_VALUES = ("inputs", "steps", "result")

# How likely it is that such a hold was meant for more than the one route.
_SURE, _LIKELY, _MAYBE = 1.0, 0.85, 0.65


class Hold(NamedTuple):
    kind: Literal["value", "effect", "maneuver"]
    """A value is an input, a step or a result. A maneuver is held as a whole by a trigger, or a new effect."""
    owner: Owner
    part: Part | None
    """In the book underneath."""
    words: frozenset[str]
    """All the names in what the house rule wrote there, which tell what it is about."""
    weight: float = _SURE


class Holds(NamedTuple):
    on_routes: list[Hold]
    seams: set[str]
    """The tags that it modifies, and the fields that it waits on, each of which holds on every route."""


def holds_of(before: Wiring, after: Wiring, found: Sequence[Difference]) -> Holds:
    holds: list[Hold] = []
    seams: set[str] = set()
    for one in found:
        book = after if one.name in after.model[one.section] else before
        entry = book.model[one.section][one.name]
        if one.section == "modifiers":
            seams.update(word.text for word in entry.words("to") if "." not in word.text)
            holds += _of_modifier(
                before, book, entry, _SURE if one.action == "added" and not one.part else _MAYBE
            )
        elif one.is_trigger or (one.section == "maneuvers" and one.part in MOMENTS):
            watched = (
                book.program.watched.get(word.text) for moment in MOMENTS for word in entry.words(moment)
            )
            seams.update(place.path for field in filter(None, watched) for place in field.rests_on)
            holds += _of_trigger(book, entry)
        elif one.section in ("rules", "maneuvers") and one.name in before.model[one.section]:
            holds += _of_change(before, one, entry)
    new = _new_entries(after, found)
    events = (hold for hold in holds if _is_an_event(before, hold))
    return Holds([hold._replace(words=_with_those_behind(hold.words, new)) for hold in events], seams)


def _new_entries(after: Wiring, found: Sequence[Difference]) -> dict[str, frozenset[str]]:
    """The words in each entry and field that the house rule adds."""
    entries = ((one, after.model[one.section][one.name]) for one in found if one.only_stands_beside)
    return {one.part or one.name: _words(entry.children.get(one.part, entry)) for one, entry in entries}


def _with_those_behind(words: frozenset[str], new: dict[str, frozenset[str]]) -> frozenset[str]:
    fresh = words
    while fresh:
        fresh = frozenset(word for name in fresh for word in new.get(name, ())) - words
        words |= fresh
    return words


def _is_an_event(before: Wiring, hold: Hold) -> bool:
    """A turn or a round is not one of several routes to anything, and nor is a choice of fighters."""
    if hold.part and hold.part.type:
        return hold.part.type.innermost != FIGHTER
    if hold.part:
        return not (hold.part.effect and hold.part.effect.origin.book == PLAY)
    entry = before.model["maneuvers"].get(hold.owner.name)
    return entry is not None and entry.layer.id != PLAY


def _words(written: Entry | Value | None) -> frozenset[str]:
    values = formulas_of(written) if isinstance(written, Entry) else filter(None, [written])
    return frozenset(word for value in values for word in words_in(value.text))


def _of_modifier(before: Wiring, book: Wiring, modifier: Entry, weight: float) -> Iterator[Hold]:
    named = {word.text for word in modifier.words("to")}
    for target in book.adjusted_by(modifier.name):
        if target.path in named and (part := before.part(target.owner, target.name, *_VALUES)):
            yield Hold("value", part.owner, part, _words(modifier), weight)


def _of_trigger(book: Wiring, trigger: Entry) -> Iterator[Hold]:
    named = {word.text for moment in MOMENTS for word in trigger.words(moment)}
    for name, maneuver in book.program.maneuvers.items():
        if any(trigger.name in waiting.triggers for waiting in maneuver.listeners.values()):
            # Whoever waits on a tag has thought of more than one route already.
            yield Hold(
                "maneuver",
                Owner("maneuvers", name),
                None,
                _words(trigger),
                _SURE if name in named else _MAYBE,
            )


def _of_change(before: Wiring, one: Difference, entry: Entry) -> Iterator[Hold]:
    owner = Owner(one.section, one.name)
    kind, _, name = one.part.partition(".")
    group = entry.part(kind)
    words = _words(group.children.get(name) if group else entry.children.get(kind))
    if kind in _VALUES:
        part = before.part(owner, name or kind, *_VALUES)
        # To list one more step in a result alters none of those that were there.
        if part and not (kind == "result" and part.rule.result.type.name == one.name):
            yield Hold("value", owner, part, words)
    elif kind == "effects" and (part := before.part(owner, name, kind)):
        yield Hold("effect", owner, part, words)
    elif one.section == "maneuvers" and kind in ("effects", "requires", "costs", ""):
        yield Hold("maneuver", owner, None, words, _LIKELY if kind else _SURE)
