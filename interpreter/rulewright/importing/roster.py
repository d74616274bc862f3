"""From files to a book of roster entries."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from rulewright.base.collector import collector_paused
from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.errors import BookError, Fault, InputError
from rulewright.base.positions import SourceFile, Span
from rulewright.base.wording import listed, slug, suggest
from rulewright.book.shelf import SUFFIXES, Found, Shelf, bundled_books
from rulewright.importing.drafts import Draft
from rulewright.importing.files import Choices, Json, Tables, read_file
from rulewright.importing.maps.bundled import bundled_map, bundled_maps
from rulewright.importing.maps.reading import Map, books_of, check_map, read_map
from rulewright.importing.maps.sources import map_files, maps_for
from rulewright.importing.naming import Names, check_prefix, name_all
from rulewright.importing.rows.tables import read_tables
from rulewright.importing.target import Target
from rulewright.importing.writing import book_text, left_out_text
from rulewright.load.checking import loaded
from rulewright.load.shelves import find
from rulewright.source.nodes import Mapping


@dataclass(frozen=True, slots=True)
class ImportedRoster:
    text: str
    """A whole book."""
    left_out: dict[str, list[str]]
    """By the name of each record's entry, in the order of the files: what it could not carry."""
    diagnostics: list[Diagnostic]
    """All that there is to tell. An error is a record that was not imported."""


@collector_paused()
def import_roster(
    files: Iterable[tuple[str, BinaryIO]],
    books: Sequence[str],
    map: str | None,
    prefix: str,
    shelf: Shelf,
    choices: Choices,
) -> ImportedRoster:
    """Each file comes with its name. Raises `BookError` for the book or the map, and `InputError` for the rest."""
    check_prefix(prefix)
    findings = Findings()
    found_map = _find_map(map, shelf) if map is not None else None
    root = _read(found_map, shelf, findings) if found_map else None
    found = [find(shelf, book) for book in books] or _own_books(root, found_map, shelf)
    target = Target(loaded(found, shelf, examples=False))
    if not target.sheets:
        raise InputError(
            "this book has no sheets to fill; name a game with -b, as 'rulewright books' lists them"
        )
    checked = _checked(root, found_map, target, findings) if root and found_map else None
    read = [read_file(label, file, findings, shelf.limits, choices) for label, file in files]
    top = Span(SourceFile(read[0].label, ""), 0, 0)
    try:
        drafts = (
            map_files(read, checked, target, choices, findings)
            if checked
            else _without_a_map(read, target, shelf, choices, findings)
        )
    except Fault as fault:
        raise InputError("", [*findings.all, fault.diagnostic(top)]) from None
    if not drafts:
        raise InputError(f"nothing in '{read[0].label}' could be imported", findings.all)
    names = name_all(drafts, target, prefix, findings)
    left_out = {names.of[draft]: left_out_text(draft.left_out, in_full=False) for draft in drafts}
    for draft in drafts:
        if phrases := left_out[names.of[draft]]:
            findings.warning(
                draft.span, "left-out", f"left out of '{names.of[draft]}': {'; '.join(phrases)}", ""
            )
    text = roster_text(top, found, names, shelf, findings)
    # A record's own line says no more than its place does, and may be a whole file long.
    told = [one if one.hint else replace(one, source_line="") for one in findings.all]
    return ImportedRoster(text, left_out, told)


def _find_map(reference: str, shelf: Shelf) -> Found:
    if reference in bundled_maps():
        return bundled_map(reference)
    try:
        return shelf.find(reference, None)
    except Fault as fault:
        if os.path.exists(reference):  # noqa: PTH110
            raise BookError(f"{fault.message}; {fault.hint}") from None
        beside = [path.name for path in Path().iterdir() if path.suffix in SUFFIXES]
        hint = f"give the path of a map, or a bundled one: {listed(bundled_maps(), 'or')}"
        raise BookError(
            f"there is no map '{reference}'; {suggest(reference, [*bundled_maps(), *beside], hint)}"
        ) from None


def _read(found: Found, shelf: Shelf, findings: Findings) -> Mapping:
    if found.bundled and found.name not in bundled_maps():
        raise BookError(
            f"'{found.name}' is a book, which goes after -b; the bundled maps are {listed(bundled_maps())}"
        )
    root = read_map(found, findings, shelf.limits)
    if root is None:
        raise BookError("", findings.errors)
    return root


def _own_books(root: Mapping | None, map: Found | None, shelf: Shelf) -> list[Found]:
    if root is None:
        raise InputError("say which book the entries are for, as in: -b BOOK")
    found = []
    for book in books_of(root):
        try:
            found.append(shelf.find(book.text, map))
        except Fault as fault:
            raise BookError("", [fault.diagnostic(book.span)]) from None
    return found


def _checked(root: Mapping, found: Found, target: Target, findings: Findings) -> Map:
    ids = {layer.id for layer in target.model.layers}
    for book in books_of(root):
        if book.text in bundled_books() and book.text not in ids:
            raise InputError(
                f"the map '{found.name}' is for '{book.text}'; use -b {book.text}, or a book that extends it"
            )
    map = check_map(root, target, findings, is_bundled=found.bundled)
    if findings.errors:
        raise BookError("", findings.errors)
    return map


def checked_map(found: Found, target: Target, shelf: Shelf, findings: Findings) -> Map:
    return _checked(_read(found, shelf, findings), found, target, findings)


def _without_a_map(
    files: list[Json | Tables], target: Target, shelf: Shelf, choices: Choices, findings: Findings
) -> list[Draft]:
    first = next((file for file in files if isinstance(file, Json)), files[0])
    maps = maps_for(first, target, choices)
    fitting = [name for name, fits in maps.items() if fits]
    if isinstance(first, Json):
        hint = "no bundled map is for this book, so write one, as docs/maps.md shows, and name it with --map"
        if maps:
            hint = f"the bundled ones for this book are {listed(maps)}; name one, or a map of your own, with --map"
        raise InputError(
            f"'{first.label}' is JSON, which is read through a map; {f'add --map {fitting[0]}, which fits it' if fitting else hint}"
        )
    if fitting:
        message = f"this file is read through the bundled map '{fitting[0]}', which fits it"
        hint = "to read it another way, name a map of your own with --map"
        findings.warning(Span(SourceFile(first.label, ""), 0, 0), "import-guess", message, hint)
        return map_files(
            files, checked_map(bundled_map(fitting[0]), target, shelf, findings), target, choices, findings
        )
    return read_tables([file for file in files if isinstance(file, Tables)], target, choices, findings)


def roster_text(top: Span, books: list[Found], names: Names, shelf: Shelf, findings: Findings) -> str:
    stem = Path(top.source.name).stem.strip("<>")
    id = "-".join(filter(None, [slug(stem).encode("ascii", "ignore").decode().strip("-"), "roster"]))
    extends = [book.name if book.bundled else _path(book.name) for book in books]
    most = shelf.limits.size
    for in_full in (True, False):
        text = book_text(id, f"Imported from {Path(top.source.name).name}", extends, names, in_full=in_full)
        if len(text) <= most:
            break
    else:
        message = f"the book has {len(text):,} characters, and will not load with more than {most:,}"
        findings.error(
            top, "limit", message, f"split the file into {len(text) // most + 1} or more, and import each"
        )
        return text
    if not in_full:
        message = "to keep the book small enough to load, its docs name what is left out without its prose"
        findings.warning(top, "left-out", message, "split the file, and import each part")
    return text


def _path(name: str) -> str:
    """As it was typed, so that the book loads from the same folder."""
    path = Path(name).as_posix()
    return f"./{path}" if path in bundled_books() else path
