"""All that the page needs to know of a book to make its forms and menus."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from rulewright.ask.catalog import InputInfo, RuleInfo, maneuvers_of, rules_of
from rulewright.base.errors import Fault
from rulewright.book.overlay import examples_of
from rulewright.check.queries import Checked
from rulewright.formula.parser import parse
from rulewright.formula.syntax import Call, children
from rulewright.program.rules import rule_id
from rulewright.report.entries_text import first_sentence
from rulewright.source.nodes import typed_scalar
from rulewright.workbench.state import Workbench

_LONGEST_EXAMPLE = 400

_Arguments = list[tuple[str | None, str]]
"""Each with its name, if it was given one."""


def outline(bench: Workbench, books: list[str]) -> dict[str, Any]:
    return outline_of(bench.book(books).book)


def outline_of(checked: Checked) -> dict[str, Any]:
    model, calls = checked.model, _calls_in_examples(checked)
    rules = [_askable(checked, "rules", rule, calls[name]) for name, rule in rules_of(checked).items()]
    maneuvers = [_askable(checked, "maneuvers", maneuver, []) for maneuver in maneuvers_of(checked).values()]
    # The rule that a game is played by throws dice, and is what its examples ask about.
    main = max(rules, key=lambda rule: (rule["chance"], len(calls[rule["name"]])), default=None)
    return {
        "id": checked.top("id"),
        "title": checked.top("title"),
        "stack": [layer.id for layer in model.layers],
        "askable": rules + maneuvers,
        "main": main and main["name"],
        "dice": {name: [word.text for word in die.words("aliases")] for name, die in model["dice"].items()},
        "constants": {name: entry.text("value") for name, entry in model["constants"].items()},
        "fields": {
            name: {key: field.text("type") for key, field in sheet.entries().items() if not field.get("is")}
            for name, sheet in model["sheets"].items()
        },
        "fighters": fighters_in(checked),
        "entries": [
            {"section": section, "name": name, "doc": first_sentence(entry.doc)}
            for section, entries in model.sections.items()
            for name, entry in entries.items()
        ],
    }


def fighters_in(book: Checked) -> dict[str, str]:
    return {name: first_sentence(book.model["roster"][name].doc) for name in book.model.roster_of("fighter")}


def _askable(book: Checked, section: str, rule: RuleInfo, calls: list[_Arguments]) -> dict[str, Any]:
    is_rule = section == "rules"
    return {
        "name": rule.name,
        "section": section,
        "doc": rule.doc,
        "inputs": [asdict(given) for given in rule.inputs],
        "fields": [name for name, _ in rule.fields],
        "steps": list(book.model[section][rule.name].entries("steps")),
        "chance": bool(is_rule and book.program.rules[rule_id("rule", rule.name)].chance),
        "sample": _sample(book, rule, calls),
    }


def _calls_in_examples(book: Checked) -> defaultdict[str, list[_Arguments]]:
    """The arguments of each call, with those of the examples that give odds first: they are the typical ones."""
    examples = [example for layer in book.model.layers for example in examples_of(layer, layer)]
    calls = defaultdict(list)
    for example in sorted(examples, key=lambda example: "odds" not in example.children):
        text = "" if example.get("error") else example.text("formula")[:_LONGEST_EXAMPLE]
        with suppress(Fault):
            tree = parse(typed_scalar("formula", text), book.program.limits)
            while not isinstance(tree, Call) and (first := next(children(tree), None)):
                tree = first
            if isinstance(tree, Call):
                given = [
                    (one.name.name if one.name else None, text[one.value.start : one.value.end])
                    for one in tree.arguments
                ]
                calls[tree.callee.name].append(given)
    return calls


def _sample(book: Checked, rule: RuleInfo, calls: list[_Arguments]) -> dict[str, str]:
    """Values for the inputs that must be given, so that a form has an answer before anything is typed."""
    needed = [given for given in rule.inputs if given.required]
    for arguments in calls:
        pairs = zip(rule.inputs, arguments, strict=False)
        given = {name or declared.name: text for declared, (name, text) in pairs}
        if all(one.name in given for one in needed):
            return {one.name: given[one.name] for one in needed}
    return {one.name: _guess(book, one) for one in needed}


def _guess(book: Checked, given: InputInfo) -> str:
    if given.choices:
        return given.choices[0]
    if given.type == "pool":
        return f"3{next(iter(book.program.dice), 'd6')}"
    if given.type in ("integer", "number"):
        return given.max or given.min or "10"
    return "false" if given.type == "boolean" else ""
