"""What the editor shows beside a draft: its findings, what it changes, and the entries that it could change."""

from pathlib import Path
from typing import Any

from rulewright import Book, Diagnostic, InputError
from rulewright.api.book import engine_of
from rulewright.api.browsing import look_up
from rulewright.report.changes import differences, rules_reached
from rulewright.web.bench import Bench, Draft
from rulewright.web.calls import finding
from rulewright.web.jobs.outline import outline_of


def lint(bench: Bench, file: str, text: str) -> dict[str, Any]:
    book, findings = bench.linted(Draft(file, text))
    told = [{**finding(found), "here": _is_in(found, file)} for found in findings]
    if book is None:
        return {"findings": told, "outline": None}
    return {"findings": told, "outline": outline_of(book), **_changes(bench.underneath(book), book)}


def _is_in(found: Diagnostic, file: str) -> bool:
    return Path(found.file).resolve() == Path(file).resolve()


def _changes(before: Book | None, after: Book) -> dict[str, Any]:
    if before is None:
        return {"changes": None, "reached": []}
    old, new = engine_of(before).book, engine_of(after).book
    found = list(differences(old, new))
    return {"changes": [one.to_json() for one in found], "reached": list(rules_reached(old, new, found))}


def entry(bench: Bench, file: str, text: str, section: str, name: str) -> dict[str, Any]:
    book = bench.drafted(Draft(file, text))
    for described in look_up(book, f"{section}.{name}"):
        return described.to_json()
    raise InputError(f"there is no entry called '{name}'")
