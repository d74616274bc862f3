"""A member at a glance: who they are, what they carry, and how they are doing."""

from itertools import groupby, islice
from typing import Any

from rulewright.check.records import FIGHTER
from rulewright.fight.sheets import Sheet
from rulewright.importing.target import TOTALS, Field
from rulewright.report.party import Glance
from rulewright.report.standing import each_once, written_words
from rulewright.values.words import in_words, name_words
from rulewright.workbench.characters.sheets import Sheets

_LEAST_SCORES, _MOST_SCORES = 3, 6
"""Fields at the head of a sheet that all start alike are taken for those that sum someone up."""


def card_of(sheets: Sheets, glance: Glance, sheet: Sheet) -> dict[str, Any]:
    fields, groups = sheets.fields(FIGHTER.name), sheets.groups(FIGHTER.name)
    status = {name: pair for name, pair in glance.status.items() if name not in groups["gear"]}
    spent = [
        written_words(key, text)
        for key, text in glance.brought.items()
        for name, _, inner in [key.partition(".")]
        if name in groups["state"]
        or (inner and name in fields and sheets.changes(fields[name].type.name, inner))
    ]
    counts = [name for name in groups["main"] if fields[name].type in TOTALS and name not in status]
    mosts = {name: _most(fields, name) for name in (*status, *counts) if sheets.changes(FIGHTER.name, name)}
    counts = [name for name in counts if name not in mosts.values()]
    runs = (list(run) for _, run in groupby(counts, key=lambda name: fields[name].default))
    steady = [name for name in counts if name not in mosts]
    scores = next((run for run in islice(runs, 2) if len(run) >= _LEAST_SCORES), steady)[:_MOST_SCORES]

    def most(name: str, known: Any = None) -> str | None:
        value = sheet.fields.get(mosts.get(name, "")) if known is None else known
        return in_words(value) if value else None

    return {
        "standing": "dead" if glance.is_dead else "out" * glance.is_out,
        "status": [
            {"name": name_words(name), "value": in_words(value), "most": most(name, full)}
            for name, (value, full) in status.items()
        ],
        "spent": spent,
        "conditions": each_once(glance.conditions),
        "scores": [[name_words(name), in_words(sheet.fields[name])] for name in scores],
        "supplies": [
            [name_words(name), " of ".join(filter(None, [in_words(sheet.fields[name]), most(name)]))]
            for name in counts
            if name in mosts and name not in scores and (sheet.fields[name] or name in glance.brought)
        ],
        "gear": [
            [name_words(name), _gear(name, glance, sheet)] for name in groups["gear"] if sheet.fields[name]
        ],
    }


def _most(fields: dict[str, Field], name: str) -> str:
    """The field that says how much of it there is when none is spent: one of the two starts as the other."""
    if name not in fields:
        return ""
    followers = [other for other, field in fields.items() if field.default == name]
    return (
        fields[name].default
        if fields[name].default in fields
        else followers[0]
        if len(followers) == 1
        else ""
    )


def _gear(name: str, glance: Glance, sheet: Sheet) -> str:
    """What differs in the things of a list shows only in how the list is written."""
    value, written = sheet.fields[name], glance.brought.get(name, "")
    if isinstance(value, list) and "=" in written:
        return written_words(name, written).removeprefix(f"{name_words(name)} ")
    return ", ".join(each_once(map(in_words, value if isinstance(value, list) else [value])))
