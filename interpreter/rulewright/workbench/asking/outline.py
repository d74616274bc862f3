"""All that the page needs to know of a book to make its forms and menus."""

from dataclasses import asdict
from typing import Any

from rulewright.ask.catalog import RuleInfo, maneuvers_of, rules_of
from rulewright.book.model import Entry
from rulewright.check.final_rows import final_rows
from rulewright.check.queries import Checked
from rulewright.program.rules import rule_id
from rulewright.report.entries_text import first_sentence
from rulewright.workbench.asking.menu import menu_of
from rulewright.workbench.asking.questions import parties_for
from rulewright.workbench.state import Workbench

_MOST_DICE = 4


def outline(bench: Workbench, books: list[str]) -> dict[str, Any]:
    return outline_of(bench, bench.book(books).book)


def outline_of(bench: Workbench, checked: Checked) -> dict[str, Any]:
    model, menu = checked.model, menu_of(checked)
    rules = [_askable(checked, "rules", rule) for rule in rules_of(checked).values()]
    maneuvers = [_askable(checked, "maneuvers", maneuver) for maneuver in maneuvers_of(checked).values()]
    return {
        "id": checked.top("id"),
        "title": checked.top("title"),
        "stack": [layer.id for layer in model.layers],
        "askable": rules + maneuvers,
        "menu": [{"group": group, "options": names} for group, names in menu.groups.items()],
        "main": menu.main,
        "tables": {name: looking_up(checked, name) for name in sorted(model["tables"])},
        "parties": parties_for(bench, checked),
        "roster_sheets": [name for name in model["sheets"] if name == "fighter" or model.roster_of(name)],
        "own": [name for name, entry in model["roster"].items() if _is_own(entry)],
        "conditions": {name: one.kept_in.sheet for name, one in checked.program.conditions.items()},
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


def looking_up(book: Checked, name: str) -> str:
    """A formula that tries a table out."""
    rows = final_rows(book, name)
    words = book.program.ladders.get(book.model["tables"][name].text("key"))
    ends = [int(end) for row in rows for keys in row.keys for end in keys[:2] if end is not None] or [1]
    low, high = min(ends), max(ends)
    # Keys from 2 to 12 are meant for two dice.
    dice = f"{low}d{high // low}" if 0 < low <= _MOST_DICE and high > low and not high % low else str(low)
    return f"{name}[{words[low] if words else dice}]"


def fighters_in(book: Checked) -> dict[str, str]:
    return {name: first_sentence(book.model["roster"][name].doc) for name in book.model.roster_of("fighter")}


def _is_own(entry: Entry) -> bool:
    return not entry.layer.found.bundled


def _askable(book: Checked, section: str, rule: RuleInfo) -> dict[str, Any]:
    entry = book.model[section][rule.name]
    return {
        "name": rule.name,
        "section": section,
        "book": entry.layer.id,
        "doc": rule.doc,
        "inputs": [asdict(given) for given in rule.inputs],
        "fields": [name for name, _ in rule.fields],
        "steps": list(entry.entries("steps")),
        "chance": bool(section == "rules" and book.program.rules[rule_id("rule", rule.name)].chance),
    }
