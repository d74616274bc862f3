"""A new name that is an old one but for its capitals was most likely meant to change the old one."""

import re
from collections import Counter

from rulewright.base.diagnostics import Findings
from rulewright.book.model import Entry, Layer, Model, Path

# Dice go by single letters of either case, and the others are reported when nothing uses them.
_PASSED_OVER = ("dice", "constants", "tables", "ladders")


def report_letter_case(model: Model, layer: Layer, findings: Findings) -> None:
    underneath: dict[Path, dict[str, Entry]] = {}
    words: Counter[str] = Counter()
    for edit in model.edits if layer.index else ():
        if edit.layer is not layer or edit.action != "add":
            continue
        holder, name = edit.path[:-1], edit.path[-1]
        if holder in [(section,) for section in _PASSED_OVER] or holder[2:] == ("steps",):
            continue
        if holder not in underneath:
            others = (other for other in _entries_at(model, holder) if other.layer is not layer)
            underneath[holder] = {other.name.casefold(): other for other in others}
        old = underneath[holder].get(name.casefold())
        if old is None or model[holder[0]][edit.path[1]].broken:
            continue
        message = f"this adds '{name}', and leaves '{old.name}' ({old.span.place}) as it is"
        where = ", under 'change:'" if len(holder) == 1 else ""
        hint = f"capitals count: to alter that one, write '{old.name}'{where}; or choose another name"
        words = words or Counter(word for source in layer.sources for word in re.findall(r"\w+", source.text))
        if len(holder) > 1 and words[name] == 1:
            findings.error(edit.span, "letter-case", message, hint)
        else:
            findings.warning(edit.span, "letter-case", message, hint)


def _entries_at(model: Model, path: Path) -> list[Entry]:
    entries = model[path[0]]
    for key in path[1:]:
        entries = entries[key].entries() if key in entries else {}
    return list(entries.values())
