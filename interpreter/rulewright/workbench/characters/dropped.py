"""Reads dropped files through the importer, with the GM's say in which map is used and what each column is."""

import io
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import PurePath
from typing import Any

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.positions import SourceFile, Span
from rulewright.book.shelf import SUFFIXES, FileShelf, Found
from rulewright.importing.drafts import Draft
from rulewright.importing.files import Choices, Json, Tables, read_file
from rulewright.importing.filling import name_of
from rulewright.importing.maps.applying import listed_in
from rulewright.importing.maps.bundled import bundled_map
from rulewright.importing.maps.sources import map_files, maps_for
from rulewright.importing.printed import shown
from rulewright.importing.roster import checked_map
from rulewright.importing.rows.headings import Column, fields_for
from rulewright.importing.rows.tables import columns_of, read_tables
from rulewright.importing.target import Target, holds_records
from rulewright.importing.trials import check_count
from rulewright.source.kinds import kind_of
from rulewright.spreadsheet.files.delimited import SEPARATORS
from rulewright.spreadsheet.files.reader import ZIP
from rulewright.spreadsheet.grid import Cell, Grid, squared
from rulewright.workbench.calls import bytes_of
from rulewright.workbench.files.folder import Folder

BY_HEADINGS = "headings"
"""In place of a map's name."""
_MOST_FILES = 20
_MOST_KEYS = 1000


def contents_of(files: list[dict[str, str]]) -> list[tuple[str, bytes]]:
    if not 0 < len(files) <= _MOST_FILES:
        raise InputError(f"give from 1 to {_MOST_FILES} files at a time")
    return [(PurePath(one.get("name", "")).name, bytes_of(one.get("content", ""))) for one in files]


def kind_dropped(name: str, content: bytes, target: Target) -> str | None:
    return kind_of(content, target.limits) if name.lower().endswith(SUFFIXES) else None


class Dropped:
    """`how` has what the GM has said: `map`, `columns`, `decimal`, `separator` and `direction`."""

    def __init__(
        self, folder: Folder, target: Target, contents: list[tuple[str, bytes]], how: dict[str, Any]
    ) -> None:
        self._target, self._shelf = target, FileShelf(target.limits, folder.root)
        self.findings = Findings()
        self._choices = Choices(
            None,
            how["separator"] if how.get("separator") in tuple(SEPARATORS) else None,
            how["decimal"] if how.get("decimal") in (".", ",") else None,
            {"sideways": True, "upright": False}.get(str(how.get("direction"))),
        )
        self._renamed = how["columns"] if isinstance(how.get("columns"), dict) else {}
        self._were: dict[int, str] = {}
        self._own = [
            self._shelf.find(f"./{one['file']}", None) for one in folder.files() if one["kind"] == "map"
        ]
        self._files: list[Json | Tables] = []
        for name, content in contents:
            if (kind := kind_dropped(name, content, target)) == "map":
                self._own.insert(0, Found(name, name, ((name, content),)))
            elif kind:
                raise InputError(
                    f"'{name}' holds no stat blocks; to add it to your files, drop it on House rules"
                )
            else:
                self._files.append(self._read(name, content))
        if not self._files:
            raise InputError("a map only says how to read other files; give it together with them")
        self.top = Span(SourceFile(self._files[0].label, ""), 0, 0)
        fitting = [maps_for(file, target, self._choices, self._own) for file in self._files]
        given = [name for name, _ in contents if any(one.name == name for one in self._own)]
        likely = [*given, *(name for maps in fitting for name, fits in maps.items() if fits)]
        # The GM's own need not say what they fit.
        self.maps = list(dict.fromkeys([*likely, *(one.name for one in self._own if one.name in fitting[0])]))
        self.map = how["map"] if how.get("map") in (*self.maps, BY_HEADINGS) else [*likely, BY_HEADINGS][0]
        self.columns: list[dict[str, str]] = []

    def _read(self, name: str, content: bytes) -> Json | Tables:
        if content.startswith(ZIP) and not find_spec("python_calamine"):
            raise InputError(
                f"'{name}' is a workbook, which cannot be read here; in your spreadsheet program, "
                "save the sheet as CSV, or copy its rows and paste them"
            )
        return read_file(name, io.BytesIO(content), self.findings, self._target.limits, self._choices)

    def drafts(self) -> list[Draft]:
        """What stops the reading is among the findings."""
        target, choices, findings = self._target, self._choices, self.findings
        try:
            if self.map != BY_HEADINGS:
                found = next((one for one in self._own if one.name == self.map), None) or bundled_map(
                    self.map
                )
                return map_files(
                    self._files, checked_map(found, target, self._shelf, findings), target, choices, findings
                )
            tables = [_as_table(one, target) if isinstance(one, Json) else one for one in self._files]
            tables = [one._replace(grids=[*map(self._with_headings, one.grids)]) for one in tables]
            self.columns = [
                self._column(one) for one in columns_of(tables, target, choices) if one.heading.text
            ]
            return read_tables(tables, target, choices, findings)
        except Fault as fault:
            findings.add(fault.diagnostic(self.top))
            return []

    def _with_headings(self, grid: Grid) -> Grid:
        """The first cell that says what a column was headed now says what the GM has picked."""
        waiting = {old: new for old, new in self._renamed.items() if new and isinstance(new, str)}

        def renamed(cell: Cell) -> Cell:
            if cell.text not in waiting:
                return cell
            new = cell._replace(text=waiting.pop(cell.text))
            self._were[id(new)] = cell.text
            return new

        return grid._replace(rows=[[*map(renamed, row)] for row in grid.rows]) if waiting else grid

    def _column(self, column: Column) -> dict[str, str]:
        path = [*(name for name, _ in column.within), column.fills.name if column.fills else column.role]
        heading = self._were.get(id(column.heading), column.heading.text)
        return {
            "heading": heading,
            "read_as": "" if column.role == "unknown" else " ".join(path),
            "sheet": column.sheet,
        }


def _as_table(file: Json, target: Target) -> Tables:
    """JSON that no map fits has a row for each record, and a column for each key."""
    records = [one for one in listed_in(file.value) if isinstance(one, dict)]
    check_count(len(records), "records", target.limits)
    rows = [dict(_cells(record, target)) for record in records]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    if len(headings) > _MOST_KEYS:
        raise Fault(
            "limit", f"this has over {_MOST_KEYS:,} keys", "it should be a list of stat blocks", file.top
        )
    body = [
        [Cell(row.get(key, ""), file.places.get(id(record), file.top), exact=True) for key in headings]
        for row, record in zip(rows, records, strict=True)
    ]
    return Tables(file.label, file.size, [Grid(squared([[Cell(key, file.top) for key in headings], *body]))])


def _cells(record: dict[str, Any], target: Target) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        fields = (field for sheet in target.sheets.values() for field in fields_for(sheet, key))
        items = value if isinstance(value, list) else [value]
        if not any(holds_records(field, target) for field in fields):
            yield key, ", ".join(map(name_of, items))
            continue
        for number, item in enumerate(items, 1):
            parts = item.items() if isinstance(item, dict) else [("name", item)]
            yield from ((f"{key} {number} {inner}", shown(one)) for inner, one in parts)
