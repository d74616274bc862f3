"""Triggers and `until`s that answer to every fighter's maneuver, where one fighter's was most likely meant."""

import re
from collections.abc import Iterable

from rulewright.book.model import Entry, Value
from rulewright.check.records import FIGHTER, holder_of
from rulewright.check.scope import MINE
from rulewright.lints.subject import Subject
from rulewright.program.maneuvers import ACTOR, EVENT, FIGHT, MOMENTS, Listeners

_NAME = re.compile(rf"(?<![\w.])(?:{EVENT}\.)?[^\W\d]\w*")
_IF_MEANT = "if it is meant, add # rulewright: ignore anyones-event"


def check(subject: Subject) -> None:
    program = subject.program
    nobodys = {name for name, one in program.maneuvers.items() if not one.has_actor}
    nobodys |= {name for name, one in program.watched.items() if one.sheet == FIGHT}
    moments = program.listeners().items()
    waiting = [(cause, each) for (cause, _), each in moments if cause not in nobodys]
    shared = [each for (cause, _), each in moments if cause in nobodys]
    triggers = {name: (cause, listeners) for cause, listeners in waiting for name in listeners.triggers}
    endings = {(one.condition, one.name): cause for cause, listeners in waiting for one in listeners.endings}
    # What also ends with the round is plainly meant for the whole table.
    for ending in (ending for listeners in shared for ending in listeners.endings):
        endings.pop((ending.condition, ending.name), None)
    for entry in subject.own("maneuvers"):
        if entry.name in triggers:
            _check_trigger(subject, entry, *triggers[entry.name])
    for (condition, name), cause in endings.items():
        _check_ending(subject, subject.model["conditions"][condition], name, cause)


def _check_trigger(subject: Subject, entry: Entry, cause: str, listeners: Listeners) -> None:
    # Picking the actor out of the fight's own lists is another way to name one fighter.
    parties = {FIGHT} | {
        f"{EVENT}.{name}" for name, read in listeners.reads.items() if (read.type.of or read.type).is_record
    }
    effects = entry.entries("effects").values()
    tests = [
        *(requirement["value"] for requirement in entry.entries("requires").values()),
        *(effect.get(key) for effect in effects for key in ("when", "for", "while")),
        *(given.get("from") for given in entry.entries("inputs").values()),
        entry.get("policy"),
    ]
    for test in filter(None, tests):
        names = _names_behind(test, entry)
        if MINE in names or (ACTOR in names and names & parties):
            return
    whose = f"whose '{cause}' changes" if cause in subject.program.watched else f"who makes the '{cause}'"
    message = f"'{entry.name}' is tried for every fighter, not only the one {whose}"
    hint = f"for that fighter alone, add 'own: mine' under 'requires'; {_IF_MEANT}"
    subject.findings.warning(entry.span, "anyones-event", message, hint)


def _check_ending(subject: Subject, condition: Entry, name: str, cause: str) -> None:
    until = condition.entries("until")[name]
    if until.layer is not subject.top or holder_of(condition) != FIGHTER.name:
        return
    when = until.get("when")
    if when and _names_in([when]) & {MINE, "holder", "source", *condition.entries("fields")}:
        return
    moment = next(moment for moment in MOMENTS if until.get(moment))
    fix = "'and mine' to its 'when'" if when else "'when: mine'"
    message = f"'{condition.name}' ends {moment} anyone's '{cause}', not only its holder's"
    subject.findings.warning(until.span, "anyones-event", message, f"add {fix}; {_IF_MEANT}")


def _names_in(values: Iterable[Value]) -> set[str]:
    return {name for value in values for one in value.history() for name in _NAME.findall(one.text)}


def _names_behind(test: Value, trigger: Entry) -> set[str]:
    """Those in the test, and in the steps and defaults that it rests on."""
    formulas = {name: step.get("value") for name, step in trigger.entries("steps").items()}
    formulas |= {name: given.get("default") for name, given in trigger.entries("inputs").items()}
    found: set[str] = set()
    fresh = _names_in([test])
    while fresh:
        found |= fresh
        fresh = _names_in(filter(None, map(formulas.get, fresh))) - found
    return found
