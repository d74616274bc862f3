"""What the editor shows beside a draft: its findings, what it changes, and the entries that it could change."""

from pathlib import Path
from typing import Any

from rulewright.ask.browsing import look_up
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import InputError
from rulewright.report.changes import differences, rules_reached
from rulewright.workbench.calls import finding
from rulewright.workbench.outline import outline_of
from rulewright.workbench.state import Draft, Workbench


def lint(bench: Workbench, file: str, text: str) -> dict[str, Any]:
    book, findings = bench.linted(Draft(file, text))
    told = [{**finding(found), "here": _is_in(found, file)} for found in findings]
    if book is None:
        return {"findings": told, "outline": None}
    changes, reached = None, []
    if before := bench.underneath(book):
        found = list(differences(before.book, book.book))
        changes = [one.to_json() for one in found]
        reached = list(rules_reached(before.book, book.book, found))
    return {"findings": told, "outline": outline_of(book.book), "changes": changes, "reached": reached}


def _is_in(found: Diagnostic, file: str) -> bool:
    return Path(found.file).resolve() == Path(file).resolve()


def entry(bench: Workbench, file: str, text: str, section: str, name: str) -> dict[str, Any]:
    book = bench.drafted(Draft(file, text))
    for described in look_up(book.book, f"{section}.{name}"):
        return described.to_json()
    raise InputError(f"there is no entry called '{name}'")
