"""What a house rule changes, before any one question is asked of it."""

from collections.abc import Iterator
from dataclasses import replace

from rulewright.ask.engine import Engine
from rulewright.book.model import Entry
from rulewright.book.overlay import examples_of
from rulewright.report.changes import differences
from rulewright.report.changes_report import Changes, DifferingExample
from rulewright.report.reach import Reached, entries_reached
from rulewright.report.wiring import Wiring
from rulewright.roll.sources import Handful
from rulewright.study.changes_in_words import in_words
from rulewright.study.comparing import names_of
from rulewright.study.moved_odds import Pair, moved_odds
from rulewright.study.routes.search import other_routes
from rulewright.verify.examples import ExampleResult, run_example


def changes_between(before: Engine, after: Engine) -> Changes:
    """The entries that differ, what that reaches and what it does not, and what it does to the examples."""
    found = list(differences(before.book, after.book))
    old, new = Wiring(before.book), Wiring(after.book)
    reached = entries_reached(old, new, found)
    inherited = list(_examples(before, after, before)) if found else []
    differing = [_difference(before, was, after, now) for was, now in inherited]
    pairs = (
        [Pair(*entries, is_own=True, differs=False) for entries in _examples(before, after, after)]
        if found
        else []
    )
    pairs += [
        Pair(*entries, False, bool(differs)) for entries, differs in zip(inherited, differing, strict=True)
    ]
    near = {one.name: one.distance for one in reached if one.distance is not None}
    return Changes(
        books=names_of(before, after),
        entries=tuple(found),
        in_words=tuple(in_words(before.book, after.book, found)),
        rules={one.name: one.through for one in reached if one.section == "rules"},
        maneuvers={one.name: one.through for one in reached if one.section == "maneuvers"},
        nearest=_nearest(after, reached),
        not_reached=tuple(other_routes(old, new, found)),
        odds=tuple(moved_odds(before, after, pairs, near)),
        examples=tuple(filter(None, differing)),
        examples_run=len(inherited),
        notes=(*after.notes, *_notes_on_turns(before, after)),
    )


def _notes_on_turns(before: Engine, after: Engine) -> Iterator[str]:
    """What is meant for once a round is easily hung on the turn."""
    turn, maneuvers = after.book.program.maneuvers.get("turn"), after.book.program.maneuvers
    for waiting in turn.listeners.values() if turn else ():
        for name in waiting.triggers:
            if name not in before.book.program.maneuvers and not maneuvers[name].policy:
                yield (
                    f"'{name}' waits on a turn, which nobody has while they are out, and a game may give several"
                    " times a round; for everyone once a round, wait 'after: round'"
                )


def _nearest(after: Engine, reached: list[Reached]) -> dict[str, list[str]]:
    maneuvers = after.book.program.maneuvers
    found: dict[str, list[str]] = {"maneuvers": [], "rules": []} if maneuvers else {"rules": []}
    for one in sorted(reached, key=lambda one: one.distance or 0):
        is_book_keeping = one.section == "maneuvers" and maneuvers[one.name].quiet and (one.distance or 0) > 1
        if one.section in found and one.distance is not None and not is_book_keeping:
            found[one.section].append(one.name)
    return found


def _examples(before: Engine, after: Engine, of: Engine) -> Iterator[tuple[Entry, Entry]]:
    """All the examples of `before`, or those that only `after` has, as each of the two books reads them."""
    stacks = before.book.model.layers, after.book.model.layers
    shared = {layer.found.key for layer in stacks[0]} if of is after else set()
    for layer in of.book.model.layers:
        if layer.found.key not in shared:
            # An example sees the names of its own book, which must be one of the stack that runs it.
            old, new = (
                next((other for other in stack if other.found.key == layer.found.key), (stack or [layer])[-1])
                for stack in stacks
            )
            yield from zip(examples_of(layer, old), examples_of(layer, new), strict=True)


def _difference(before: Engine, was: Entry, after: Engine, example: Entry) -> DifferingExample | None:
    old_dice: list[Handful] = []
    new_dice: list[Handful] = []
    now, top = run_example(after, example, thrown=new_dice), before.book.model.layers[-1]
    # A bundled book is known to pass its own examples.
    if now.passed and top.found.bundled and was.span.source in top.sources and len(top.sees) == top.index + 1:
        return None
    then = run_example(before, was, thrown=old_dice)
    if _outcome(then) == _outcome(now):
        return None
    # One die more, early on, hands every later face to another throw.
    if not now.passed and any(old != new for old, new in zip(old_dice, new_dice, strict=False)):
        now = replace(now, throws_other_dice=True)
    # An example of a book further down may have failed before for that reason, and then says nothing.
    return DifferingExample(
        now.name, now.file, now.line, _outcome(now), now.throws_other_dice or then.throws_other_dice
    )


def _outcome(result: ExampleResult) -> str:
    if result.throws_other_dice:
        return f"'{result.name}' now throws other dice than it lists"
    return result.failure.message if result.failure else f"'{result.name}' failed before, and now passes"
