"""Finds the rolls that a book keeps from its players, though the GM can always look them up."""

import re
from collections.abc import Iterable, Iterator

from rulewright.book.model import Entry
from rulewright.check.places import QUIET
from rulewright.check.queries import Checked
from rulewright.handbook.secrets import GM
from rulewright.program.maneuvers import Do, Give, Maneuver, Offer, Set, formulas_in
from rulewright.program.nodes import Call, Node, Ref, Throw, walk
from rulewright.program.rules import Rule
from rulewright.simulate.exact.blind import Secrets

_SAID_OF_AN_EFFECT = ("new", "value", "when", "thrown")


def rolled_in_secret(book: Checked) -> Secrets:
    """What is tagged `gm`; and what is tagged `quiet`, where a `say` takes the place of its dice in the log."""
    model, fields, steps = book.model, set[str](), set[str]()
    for owner in (*model["sheets"].values(), *model["conditions"].values()):
        members = owner.entries("fields") or owner.entries()
        fields.update(name for name, entry in members.items() if GM in entry.tags)
    actions = (one.action for maneuver in book.program.maneuvers.values() for one in maneuver.effects)
    fields &= {action.place.name for action in actions if isinstance(action, Set)}
    fields.update(name for name, entry in model["conditions"].items() if GM in entry.tags)
    for name, maneuver in book.program.maneuvers.items():
        if entry := model["maneuvers"].get(name):
            fields.update(_fields_set_quietly(book, maneuver, entry))
            # Only one that can wait on a player has steps to hide.
            if maneuver.rule.choice or any(isinstance(one.action, Offer | Do) for one in maneuver.effects):
                steps.update(_secret_steps(book, maneuver.rule, entry))
    for rule in book.program.rules.values():
        if rule.kind == "rule" and rule.choice and (entry := model["rules"].get(rule.name)):
            steps.update(_secret_steps(book, rule, entry))
    return Secrets(frozenset(fields), frozenset(steps))


def _secret_steps(book: Checked, rule: Rule, entry: Entry) -> Iterator[str]:
    for slot in rule.slots.values():
        step = entry.entries("steps").get(slot.label)
        # One that only reads other steps tells no more than they do.
        if step and slot.body and _throws(book, walk(slot.body)):
            is_untold = QUIET in step.tags and _is_left_out([entry, step], [slot.label])
            if GM in step.tags or is_untold:
                yield slot.label


def _fields_set_quietly(book: Checked, maneuver: Maneuver, entry: Entry) -> Iterator[str]:
    rule = maneuver.rule
    for effect in maneuver.effects:
        action, own = effect.action, entry.entries("effects").get(effect.name)
        if own and isinstance(action, Set) and (action.place.quiet or QUIET in own.tags):
            name = action.place.name
        elif (
            own
            and isinstance(action, Give)
            and (given := book.program.conditions.get(action.condition.node.type.name))
        ):
            name = given.name * (given.quiet or QUIET in own.tags)
        else:
            continue
        nodes = list(formulas_in(effect))
        read = [rule.slots[node.slot] for node in rule.reach(*nodes) if isinstance(node, Ref)]
        rolled = [slot.label for slot in read if slot.body and _throws(book, rule.reach(slot.body))]
        speakers = [entry, own, *filter(None, map(entry.entries("steps").get, rolled))]
        if (
            name
            and _throws(book, rule.reach(*nodes))
            and _is_left_out(speakers, [name, *rolled, *_SAID_OF_AN_EFFECT])
        ):
            yield name


def _throws(book: Checked, nodes: Iterable[Node]) -> bool:
    rules = book.program.rules
    return any(
        isinstance(node, Throw) or (isinstance(node, Call) and rules[node.rule].chance) for node in nodes
    )


def _is_left_out(speakers: Iterable[Entry], names: Iterable[str]) -> bool:
    """With no `say`, the log tells every die."""
    said = " ".join(one.text("say") for one in speakers).strip()
    return bool(said) and set(re.findall(r"\w+", " ".join(re.findall(r"\{[^}]*", said)))).isdisjoint(names)
