"""Messages as the page shows them. It has controls for what the command line's flags do, so it names none of those."""

import re

from rulewright.base.diagnostics import Diagnostic, remedy_of

_COMMAND = re.compile(r"(?<!\S)(?:--[a-z]|-b\b)|'rulewright |: rulewright ")
_BETWEEN_CLAUSES = re.compile(r"(; |\. |\n|, (?:or|and) |, (?=as in|for example))")


def without_flags(text: str, *, is_hint: bool = False) -> str:
    """Drops each clause that names a flag or a command. A message keeps its first, which may quote what was typed."""
    pieces = ["", *_BETWEEN_CLAUSES.split(text)]
    kept = [
        piece
        for before, clause in zip(pieces[::2], pieces[1::2], strict=True)
        if not _COMMAND.search(clause) or not (before or is_hint)
        for piece in (before, clause)
    ]
    return "".join(kept[1:])


def hint_of(found: Diagnostic) -> str:
    return remedy_of(found).hint or without_flags(found.hint, is_hint=True)


def in_a_line(found: Diagnostic) -> str:
    return "; ".join(filter(None, [without_flags(found.message), hint_of(found)]))
