"""Runs the checks. Each is a module with one function, `check`."""

from collections.abc import Callable

from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.check.queries import Checked
from rulewright.lints import (
    comparisons,
    conditions,
    idle_maneuvers,
    idle_modifiers,
    lost_changes,
    unreached_rows,
    unused,
)
from rulewright.lints.subject import Subject

_OF_ROWS = (unreached_rows.check,)
_ALL = (
    unused.check,
    idle_modifiers.check,
    lost_changes.check,
    comparisons.check,
    conditions.check,
    idle_maneuvers.check,
    *_OF_ROWS,
)


def further_warnings(
    book: Checked, known: list[Diagnostic], used_above: Callable[[str], bool]
) -> list[Diagnostic]:
    """What `known`, the findings of loading, leaves out."""
    errors = {found.code for found in known if found.severity == "error"}
    findings = Findings()
    subject = Subject(book, findings, used_above)
    # Overlapping rows leave the program whole, so all the faults of a table can be told at once.
    for check in _ALL if not errors else _OF_ROWS if errors == {"row-overlap"} else ():
        check(subject)
    told = {(found.file, found.line, found.column) for found in known if found.code == "no-effect"}
    return [found for found in findings.all if (found.file, found.line, found.column) not in told]
