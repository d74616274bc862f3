"""Sorts a book's rules and maneuvers, with what a GM is likeliest to want first."""

import re
from collections import Counter
from typing import NamedTuple

from rulewright.ask.catalog import maneuvers_of
from rulewright.book.overlay import examples_of
from rulewright.check.queries import Checked
from rulewright.check.records import FIGHTER
from rulewright.program.maneuvers import Do, Maneuver, Offer
from rulewright.program.rules import rule_id

_MOST_FAVOURITES = 3
_SHORT = 12
_TURN, _REST, _AFTERCARE, _TARGET = "turn", "rest", "aftercare", "target"


class Menu(NamedTuple):
    groups: dict[str, list[str]]
    main: str | None
    """The rule that the game is played by: it throws dice, and is what the examples ask about."""


def menu_of(book: Checked) -> Menu:
    model, maneuvers = book.model, book.program.maneuvers
    asked, made = _uses(book, "formula"), _uses(book, "do")
    rules = sorted(model["rules"], key=lambda name: -asked[name])
    rolls = [name for name in rules if book.program.rules[rule_id("rule", name)].chance]
    own = sorted(maneuvers_of(book), key=lambda name: -made[name])
    in_a_turn = _offered_within(book, _TURN)
    offered = {name for one in maneuvers.values() for name in _offers(one)}
    chosen = [name for name in own if name in offered or _REST in model["maneuvers"][name].tags]
    actions = [name for name in own if name in in_a_turn]
    attacks = [name for name in actions if _is_attack(book, name)]
    is_long = len(rules) + len(own) > _SHORT
    groups = {
        "Your own": _added_at_home(book, [*rolls, *chosen, *rules]),
        "Most used": [*rolls[:_MOST_FAVOURITES], *attacks[:_MOST_FAVOURITES]] * is_long,
        "Rolls": sorted(rolls),
        "Actions in a fight": sorted(actions),
        "Other choices, and rests": sorted(chosen),
        "Rules without dice": sorted(rules),
        "Parts of other maneuvers": sorted(own),
    }
    listed: set[str] = set()
    for group, names in groups.items():
        groups[group] = [name for name in dict.fromkeys(names) if name not in listed]
        listed.update(names)
    return Menu(
        {group: names for group, names in groups.items() if names},
        next(iter([*rolls, *rules, *attacks]), None),
    )


def _uses(book: Checked, key: str) -> Counter[str]:
    """How many examples start by calling each name."""
    examples = (example for layer in book.model.layers for example in examples_of(layer, layer))
    calls = (re.match(r"\W*(\w+)\(", example.text(key)) for example in examples if not example.get("error"))
    return Counter(call[1] for call in calls if call)


def _added_at_home(book: Checked, names: list[str]) -> list[str]:
    """By the GM's own books, unless the whole game is theirs."""
    entries = book.model["rules"] | book.model["maneuvers"]
    own = [name for name in names if not entries[name].layer.found.bundled]
    return own if 2 * len(own) < len(names) else []


def _offers(maneuver: Maneuver) -> list[str]:
    actions = (effect.action for effect in maneuver.effects)
    return [name for action in actions if isinstance(action, Offer) for name in action.maneuvers]


def _offered_within(book: Checked, name: str) -> set[str]:
    """By a maneuver, or by those that it does."""
    maneuvers, offered = book.program.maneuvers, set()
    for one in (seen := [name] * (name in maneuvers)):
        offered.update(_offers(maneuvers[one]))
        done = (effect.action for effect in maneuvers[one].effects)
        seen += {action.maneuver for action in done if isinstance(action, Do)} - set(seen)
    return offered


def _is_attack(book: Checked, name: str) -> bool:
    """It is made at another, is no first aid, and throws dice or sets something else off."""
    maneuver = book.program.maneuvers[name]
    inputs = maneuver.rule.inputs.items()
    has_target = any(given.type == FIGHTER and key == _TARGET for key, given in inputs)
    goes_on = maneuver.rule.chance or any(isinstance(effect.action, Do) for effect in maneuver.effects)
    return has_target and goes_on and _AFTERCARE not in book.model["maneuvers"][name].tags
