"""What the editor shows beside a draft: its findings, what it changes, and the entries that it could change."""

import re
from pathlib import Path
from typing import Any

from rulewright.ask.browsing import look_up
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import InputError
from rulewright.check.queries import Checked
from rulewright.report.changes import differences
from rulewright.report.changes_text import passages
from rulewright.study.changes import changes_between
from rulewright.workbench.asking.outline import looking_up, outline_of
from rulewright.workbench.calls import finding
from rulewright.workbench.editor.changing import path_to
from rulewright.workbench.state import Draft, Workbench


def lint(bench: Workbench, file: str, text: str) -> dict[str, Any]:
    book, findings = bench.linted(Draft(file, text))
    told = [{**finding(found), "here": _is_in(found, file)} for found in findings]
    if book is None:
        return {"findings": told, "outline": None}
    before = bench.underneath(book)
    count = len(list(differences(before.book, book.book))) if before else None
    return {"findings": told, "outline": outline_of(bench, book.book), "changes": count}


def changes(bench: Workbench, file: str, text: str) -> dict[str, Any]:
    """The report that `compare` prints without a rule, both in brief and in full."""
    book = bench.drafted(Draft(file, text))
    before = bench.underneath(book)
    if before is None:
        raise InputError("no book lies under this one")
    with bench.reporting():
        found = changes_between(before, book)
    lengths = {"brief": False, "full": True}
    return {
        key: [one._asdict() for one in passages(found, in_full=in_full)] for key, in_full in lengths.items()
    }


def _is_in(found: Diagnostic, file: str) -> bool:
    return Path(found.file).resolve() == Path(file).resolve()


def entry(bench: Workbench, file: str, text: str, section: str, name: str) -> dict[str, Any]:
    """`changeable` has the path for Change this, by heading and item. A table comes with those that look it up."""
    book = bench.drafted(Draft(file, text)).book
    for described in look_up(book, f"{section}.{name}"):
        changeable = {
            heading: {item.name: path_to(book.model, section, name, heading, item.name) for item in items}
            for heading, items in described.parts.items()
        }
        more = _of_table(book, name) if section == "tables" else {}
        return {**described.to_json(), "changeable": changeable, **more}
    raise InputError(f"there is no entry called '{name}'")


def _of_table(book: Checked, name: str) -> dict[str, Any]:
    looks_up = re.compile(rf"(?<![\w.]){re.escape(name)} *\[")
    entries = (entry for section in book.model.sections.values() for entry in section.values())
    users = [entry.name for entry in entries if any(map(looks_up.search, entry.formulas()))]
    return {"used_by": list(dict.fromkeys(users)), "look_up": looking_up(book, name)}
