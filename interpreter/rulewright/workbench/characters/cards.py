"""A member at a glance: who they are, what they carry, and how they are doing."""

from typing import Any

from rulewright.check.records import FIGHTER
from rulewright.fight.sheets import Sheet
from rulewright.report.party import Glance
from rulewright.report.standing import each_once, written_words
from rulewright.values.words import in_words, name_words
from rulewright.workbench.characters.sheets import Sheets

_MOST_SCORES = 6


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
    counts = [
        name
        for name in groups["main"]
        if name not in status and not isinstance(sheet.fields[name], list | bool)
    ]
    scores = [name for name in counts if fields[name].type.kind not in ("text", "ladder")][:_MOST_SCORES]
    supplies = [
        name
        for name in counts
        if name not in scores and sheets.changes(FIGHTER.name, name)
        if sheet.fields[name] or name in glance.brought
    ]
    gear = [name for name in groups["gear"] if sheet.fields[name]]
    return {
        "standing": "dead" if glance.is_dead else "out" * glance.is_out,
        "status": [
            {
                "name": name_words(name),
                "value": in_words(value),
                "most": None if most is None else in_words(most),
            }
            for name, (value, most) in status.items()
        ],
        "spent": spent,
        "conditions": each_once(glance.conditions),
        "scores": [[name_words(name), in_words(sheet.fields[name])] for name in scores],
        "supplies": [[name_words(name), in_words(sheet.fields[name])] for name in supplies],
        "gear": [[name_words(name), _gear(name, glance, sheet)] for name in gear],
    }


def _gear(name: str, glance: Glance, sheet: Sheet) -> str:
    """What differs in the things of a list shows only in how the list is written."""
    value, written = sheet.fields[name], glance.brought.get(name, "")
    if isinstance(value, list) and "=" in written:
        return written_words(name, written).removeprefix(f"{name_words(name)} ")
    return ", ".join(each_once(map(in_words, value if isinstance(value, list) else [value])))
