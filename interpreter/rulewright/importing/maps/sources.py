"""Gives a map the records of all the files, and finds the bundled maps that would take a file."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.positions import SourceFile, Span
from rulewright.book.shelf import Found, bundled_books
from rulewright.importing.drafts import Draft, Unfit, clipped, refuse
from rulewright.importing.files import Choices, Json, Tables
from rulewright.importing.maps.applying import Mapper, listed_in
from rulewright.importing.maps.bundled import bundled_map, bundled_maps
from rulewright.importing.maps.reading import Map, books_of, check_map, read_map
from rulewright.importing.rows.layout import find_layout
from rulewright.importing.spelling import folded
from rulewright.importing.target import Target
from rulewright.importing.trials import check_count
from rulewright.spreadsheet.grid import filled, quoted


class _Record(NamedTuple):
    value: Any
    span: Span
    number: int
    """Its place among the file's records, from 1."""


def map_files(
    files: list[Json | Tables], map: Map, target: Target, choices: Choices, findings: Findings
) -> list[Draft]:
    """The files that the map `fits` hold the records, or else the first does. The others hold what those refer to."""
    mapper = Mapper(map, target, findings, sum(file.size for file in files))
    records: list[_Record] = []
    further: list[tuple[str, list[_Record]]] = []
    for file in files:
        own = []
        with suppress(Unfit):
            own = list(_records(file, mapper, choices, findings, is_own=True))
        if _fits(own, mapper) if map.fits else file is files[0]:
            records += own
        else:
            further.append((file.label, list(_records(file, mapper, choices, findings, is_own=False))))
    if not records:
        test = f" for which '{clipped(map.fits.written.text)}' holds" if map.fits else ""
        raise Fault(
            "bad-record",
            f"the map finds no records{test} in this file",
            "see that it is the map for this file",
        )
    check_count(len(records), "records", target.limits)
    mapper.further = [record.value for _, listed in further for record in listed]
    drafts = []
    for value, span, number in records:
        try:
            drafts.append(mapper.draft(value, span))
        except Unfit as unfit:
            refuse(findings, span, mapper.printed, unfit, number)
    for label, listed in further:
        if not any(id(record.value) in mapper.used for record in listed):
            hint = "a further file holds what the first refers to; import a file of other records by itself"
            findings.warning(
                Span(SourceFile(label, ""), 0, 0),
                "left-out",
                "no record refers to anything in this file",
                hint,
            )
    mapper.warn_of_idle_queries([record.value for record in records])
    return drafts


def _fits(records: list[_Record], mapper: Mapper) -> bool:
    return any(mapper.fits(record.value) for record in records)


def _records(
    file: Json | Tables, mapper: Mapper, choices: Choices, findings: Findings, *, is_own: bool
) -> Iterator[_Record]:
    if isinstance(file, Json):
        values = mapper.records_in(file.value) if is_own else listed_in(file.value)
        yield from (
            _Record(value, file.places.get(id(value), file.top), at) for at, value in enumerate(values, 1)
        )
        return
    keys = {folded(key) for key in mapper.keys} | {"name"}
    for grid in file.grids[:1]:
        layout = find_layout(
            grid, lambda text: folded(text) in keys, choices.sideways, choices.decimal, findings
        )
        if not layout:
            return
        mapper.filler.mark = layout.mark
        headings: list[str] = []
        for at, cell in enumerate(layout.headings, 1):
            headings.append(
                f"{cell.text or 'column'} {at}" if not cell.text or cell.text in headings else cell.text
            )
        places, rows = {}, []
        for row in layout.rows:
            if len(filled(row)) == 1:
                message = f"{quoted(row)} stands alone in its row, and is left out"
                findings.warning(
                    filled(row)[0].span, "left-out", message, "if it is an entry, fill in its cells"
                )
                continue
            rows.append({heading: cell.text or None for heading, cell in zip(headings, row, strict=True)})
            places[id(rows[-1])] = filled(row)[0].span
        mapper.interpreter.rows.update((id(row), row) for row in rows)
        for at, value in enumerate(mapper.records_in(rows) if is_own else rows, 1):
            yield _Record(value, places.get(id(value), layout.headings[0].span), at)
    for grid in file.grids[1:]:
        message = "a map reads only the first table of a file, so this one is left out"
        findings.warning(
            filled(grid.rows[0])[0].span,
            "left-out",
            message,
            "choose one with --sheet, or save each as a file",
        )


def maps_for(
    file: Json | Tables, target: Target, choices: Choices, own: Sequence[Found] = ()
) -> dict[str, bool]:
    """The maps for this book, among those that are bundled and the user's `own`, each with whether it fits the file."""
    ids, fitting = {layer.id for layer in target.model.layers}, {}
    for found in (*own, *map(bundled_map, bundled_maps())):
        root = read_map(found, findings := Findings(), target.limits)
        if root and ids.issuperset(book.text for book in books_of(root) if book.text in bundled_books()):
            fitting[found.name] = False
            with suppress(Fault, Unfit):
                checked = check_map(root, target, findings, is_bundled=found.bundled)
                mapper = Mapper(checked, target, findings, file.size)
                if not findings.errors:
                    fitting[found.name] = _fits(
                        list(_records(file, mapper, choices, findings, is_own=True)), mapper
                    )
    return fitting
