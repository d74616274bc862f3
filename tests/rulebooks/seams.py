"""For the tests of the games' seams: house rules that probe them, and a look through a lowered book."""

from functools import cache

import rulewright
from rulebooks.loaded import load
from rulewright.api.book import engine_of
from rulewright.lints.formulas import maneuvers_of, nodes_of, rules_and_roots
from rulewright.program.maneuvers import Set
from rulewright.program.nodes import Call


def house_rule(book, text):
    return rulewright.loads(f"format: 1\nid: mine\nextends: [{book}]\n{text}")


def section(name, entries):
    return "".join([f"{name}:\n", *(f"  {entry}\n" for entry in entries)])


def assert_passed(result):
    assert result.passed, f"{result.failure}\n{result.explanation}"


def probe(book, modifiers, fields, counters, routes, scene):
    """Each route's result. A probe pays 1 from a counter of its own, so these tell who set off what, and how often."""

    def counted(who, fired):
        assert set(fired.split()) <= set(counters)
        return ", ".join(f"{who}.n_{name}: {9 - fired.split().count(name)}" for name in counters)

    probes = [f"on_{name}: {{{modifier}, then: value}}" for name, modifier in modifiers.items()]
    triggers = [
        f"on_{name}: {{after: fighter.{name}, requires: {{own: mine}}, costs: {{actor.n_{name}: 1}}}}"
        for name in fields
    ]
    examples = [
        f"{name}: " + scene(*setting, f"{counted('A', first)}, {counted('B', second)}")
        for name, (*setting, first, second) in routes.items()
    ]
    declared = ", ".join(f"n_{name}: {{type: integer, default: 9}}" for name in counters)
    text = section("modifiers", probes) + section("maneuvers", triggers) + section("examples", examples)
    results = house_rule(book, f"{text}change: {{sheets: {{fighter: {{{declared}}}}}}}").test()
    return {result.name: result for result in results}


def on_purposes(purposes):
    return {word: f"to: rolled, when: purpose == {word}, costs: {{who.n_{word}: 1}}" for word in purposes}


def program(book):
    return engine_of(load(book)).book.program


@cache
def nodes(book):
    """Every node of the lowered program, with the name of its rule, maneuver or condition."""
    owners = {
        node: rule.name for rule, roots in rules_and_roots(program(book)) for node in nodes_of(rule, roots)
    }
    return [(owner, node) for node, owner in owners.items()]


def is_call(node, *rules):
    return isinstance(node, Call) and node.rule in [f"rule:{rule}" for rule in rules]


def calls(book, rule):
    """Each caller, with the arguments that it gives."""
    return [(owner, dict(node.arguments)) for owner, node in nodes(book) if is_call(node, rule)]


def callers(book, rule):
    return {owner for owner, _ in calls(book, rule)}


def setters(book, *fields):
    """Each effect that sets one of these, with its maneuver."""
    return [
        (made, effect)
        for made in maneuvers_of(program(book))
        for effect in made.effects
        if isinstance(effect.action, Set) and effect.action.place.name in fields
    ]


def setters_without(book, fields, seams):
    """The effects that set one of these fields, and do not get the value from one of these rules."""
    assert setters(book, *fields)
    return [
        f"{made.name}.{effect.name}"
        for made, effect in setters(book, *fields)
        if not any(is_call(node, *seams) for node in made.rule.reach(effect.action.value.node))
    ]
