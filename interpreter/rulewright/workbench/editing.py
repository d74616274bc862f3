"""What the editor shows beside a draft: its findings, what it changes, and the entries that it could change."""

from pathlib import Path
from typing import Any

from rulewright.ask.browsing import look_up
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import InputError
from rulewright.report.changes import differences
from rulewright.report.changes_text import passages
from rulewright.study.changes import changes_between
from rulewright.workbench.calls import finding
from rulewright.workbench.outline import outline_of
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
    book = bench.drafted(Draft(file, text))
    for described in look_up(book.book, f"{section}.{name}"):
        return described.to_json()
    raise InputError(f"there is no entry called '{name}'")
