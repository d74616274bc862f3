"""An input whose default is a blank sheet, `fighter()`, under a house rule that leaves no way to make one.

The house rule may have given the sheet a field with no default, or one whose default calls this very rule. It was
written before the rule had that input, and must still load.
"""

import re
from typing import Any, NoReturn

from rulewright.base.errors import Fault
from rulewright.check.modifiers import modifiers_of
from rulewright.check.state import Checker

_USED = re.compile(r"(?<![\w.])[^\W\d]\w*(?=\s*[(\[])")
_CALLED = ("rules", "tables", "roster", "sheets")


class _Nobody(tuple[Any, ...]):
    """It can be handed on, but not read."""

    def __getitem__(self, position: Any) -> NoReturn:
        hint = "give the rule that input by name; a blank one cannot be made in this book"
        raise Fault("missing-input", "this reads a field of an input that was left out", hint)


NOBODY = _Nobody()


def is_unmakeable(checker: Checker, sheet: str, rule: str) -> bool:
    entry = checker.model["sheets"].get(sheet)
    if entry is None or all(layer.found.bundled for layer, _ in entry.changes):
        return False
    if any(not (field.get("default") or field.get("is")) for field in entry.entries().values()):
        return True
    return rule in checker.index(f"behind {sheet}", lambda: _names_behind(checker, sheet))


def _names_behind(checker: Checker, sheet: str) -> set[str]:
    """The entries that a sheet's formulas name, and so on."""
    found: set[str] = set()
    waiting = [checker.model["sheets"][sheet]]
    while waiting:
        for name in set(_USED.findall(" ".join(waiting.pop().formulas()))) - found:
            found.add(name)
            waiting += filter(None, (checker.model[section].get(name) for section in _CALLED))
            waiting += [one.entry for adjusting in modifiers_of(checker, name).values() for one in adjusting]
    return found
