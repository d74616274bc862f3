"""What the page asks for when a table is opened as a grid, filled from a spreadsheet, or put in the file."""

from collections.abc import Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path, PurePath
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.errors import BookError, Fault, InputError
from rulewright.base.limits import Limits
from rulewright.book.model import Entry
from rulewright.source.placing import Document
from rulewright.spreadsheet.files.reader import ZIP, read_grids
from rulewright.spreadsheet.grid import Row, filled
from rulewright.spreadsheet.layout import Choices
from rulewright.spreadsheet.notation import name_for
from rulewright.spreadsheet.table import read_table
from rulewright.workbench.calls import bytes_of, finding
from rulewright.workbench.editor.tables import writing
from rulewright.workbench.editor.tables.grids import WORDS, Grid, Ladders, check_size, ladder_with, read_grid
from rulewright.workbench.state import Draft, Workbench
from rulewright.workbench.wording import in_a_line, without_flags

_MOST_NOTES = 8
_ABOVE_THE_ROWS = 20
"""Room for a title and headings, in refusing a long file before it is worked through."""


def table(bench: Workbench, file: str, text: str, name: str | None) -> dict[str, Any]:
    """The grid of a table as it stands, or of a new one. `fixed` counts the columns that another book declares."""
    ladders = _ladders(bench, file, text)
    if name is None:
        blank = {"name": "", "doc": "", "key": "", "columns": [["", ""]], "rows": [["", ""]] * 4}
        return {"grid": blank, "fixed": 0, "ladders": ladders}
    book = bench.drafted(Draft(file, text))
    entry = _entry(book, name)
    home = Path(entry.span.source.name)
    if _is_own(book, entry) and home.resolve() != Path(file).resolve():
        return {"elsewhere": {"file": home.as_posix(), "line": entry.span.line}}
    under = None if _is_own(book, entry) else bench.underneath(book)
    rows = [[row.key, *row.cells] for row in writing.rows_of(book.book, name)]
    columns = writing.columns_of(entry)
    check_size(len(rows), len(columns))
    key = entry.text("key")
    words = tuple(row[0] for row in rows if row[0] != "else")
    has_own_words = key == name and not under and tuple(ladders[key]) == words
    has_own_words = has_own_words and Document(file, text).at(["ladders", key]) is not None
    grid = {"name": name, "doc": writing.doc_of(entry), "key": WORDS if has_own_words else key}
    return {
        "grid": {**grid, "columns": columns, "rows": rows},
        "fixed": len(writing.columns_of(_entry(under, name))) if under else 0,
        "ladders": ladders,
    }


def _entry(book: Engine, name: str) -> Entry:
    if name not in book.book.model["tables"]:
        raise InputError(f"there is no table called '{name}' any more")
    return book.book.model["tables"][name]


def _is_own(book: Engine, entry: Entry) -> bool:
    return entry.layer is book.book.model.layers[-1]


def _ladders(bench: Workbench, file: str, text: str) -> Ladders:
    book = bench.linted(Draft(file, text)).book
    return book.book.program.ladders if book else {}


def write_table(
    bench: Workbench,
    file: str,
    text: str,
    sound: str,
    is_new: bool,
    name: str,
    doc: str,
    key: str,
    columns: list[list[str]],
    rows: list[list[str]],
    was: list[str],
) -> dict[str, Any]:
    """The file's new `text`, or `errors` by field. `sound` is the last text without errors: a new table may mend one."""
    called = name_for(name, "table") if is_new else name
    if is_new:
        columns = [[part.lower() for part in column[:1]] + column[1:] for column in columns]
    grid = read_grid(
        Grid(called, " ".join(doc.split()), key), columns, rows, was, _ladders(bench, file, sound)
    )
    document, path = Document(file, text), ["tables", called]
    if is_new and not name.strip():
        grid.refuse("name", "the table needs a name")
    elif is_new and (document.at(path) or (grid.key == WORDS and document.at(["ladders", called]))):
        grid.refuse("name", f"this file has a '{called}' already", "choose another name")
    read = {"name": called, "key": grid.key, "types": [column.type for column in grid.columns]}
    if grid.errors:
        return {**read, "errors": grid.errors}
    if is_new:
        new = writing.with_new_table(document, grid)
    elif _is_own(book := bench.drafted(Draft(file, text)), _entry(book, name)):
        new = writing.with_own_table(document, grid, book.book)
    else:
        under, path = bench.underneath(book), ["change", *path]
        assert under
        new = writing.with_changed_table(document, grid, book.book, under.book)
    if not grid.errors:
        _check(bench, Draft(file, text), new, path, grid)
    if grid.errors:
        return {**read, "errors": grid.errors}
    written = new.at(path)
    return {**read, "errors": {}, "text": new.text, "line": written.span.line if written else None}


def _check(bench: Workbench, old: Draft, new: Document, path: list[str], grid: Grid) -> None:
    """Errors that the file had already are no concern of the grid's."""
    known = {found.message for found in bench.linted(old).findings}
    book, findings = bench.linted(Draft(old.file, new.text))
    places = list(writing.places_in(new, path, grid))
    for found in (found for found in findings if found.severity == "error"):
        is_here = Path(found.file).resolve() == Path(old.file).resolve()
        at = found.line, found.column
        spans = ((name, node.span) for name, node in places if is_here)
        place = next(
            (name for name, one in spans if one.source.locate(one.start) <= at <= one.source.locate(one.end)),
            None,
        )
        if place == "name" and found.code == "name-taken":
            grid.refuse(
                place, f"the book has a '{grid.name}' already", "choose another name, or change that one"
            )
        elif place:
            grid.refuse(place, found.message, finding(found)["hint"])
        elif found.message not in known:
            grid.refuse("rows", f"this would break {found.file}, line {found.line}: {found.message}")
    if book and not writing.says_the_same(grid, book.book):
        grid.refuse(
            "rows", "something else in this file changes the table too", "make this change in the text"
        )


def read_sheet(bench: Workbench, file: str, sound: str, name: str, content: str) -> dict[str, Any]:
    """The grid that a spreadsheet makes, with `notes` on what was guessed. `content` is in base64."""
    dropped = bytes_of(content)
    if dropped.startswith(ZIP) and not find_spec("python_calamine"):
        raise InputError(f"'{name}' cannot be read here; copy its cells and paste them in, or save it as CSV")
    findings, ladders = Findings(), _ladders(bench, file, sound)
    try:
        [cells] = read_grids(name, BytesIO(dropped), findings, Limits())
        check_size(len(cells.rows) - _ABOVE_THE_ROWS, 0)
        found = read_table(cells, Choices(), {}, None, findings)
    except Fault as fault:
        raise InputError(
            "; ".join(filter(None, [fault.message, without_flags(fault.hint, is_hint=True)]))
        ) from None
    except (InputError, BookError) as error:
        raise InputError("\n".join(_notes(error.diagnostics)) or without_flags(str(error))) from None
    by_row = zip(found.keys, *(column.cells for column in found.columns), strict=True)
    rows = [[key, *cells] for keys, *cells in by_row for key in keys]
    check_size(len(rows), len(found.columns))
    columns = [
        [
            column.name * (len(found.columns) > 1),
            (column.type == "text" and ladder_with(column.cells, ladders)) or column.type,
        ]
        for column in found.columns
    ]
    key = found.key if found.key in ("integer", "number") else ""
    grid = {"name": name_for(PurePath(name).stem, "table"), "doc": found.title, "key": key}
    return {"grid": {**grid, "columns": columns, "rows": rows}, "notes": _notes(findings.all, cells.rows)}


def _notes(findings: Sequence[Diagnostic], rows: Sequence[Row] = ()) -> list[str]:
    """A cell goes by its row's first cell and its column's, since the grid has no lines."""
    places: dict[tuple[int, int], str] = {}
    tops = next((row for row in rows if len(filled(row)) > 1), ())
    for row in rows if findings else ():
        for at, cell in enumerate(row):
            column = f", under '{tops[at].text}'" if 0 < at < len(tops) and tops[at].text else ""
            place = cell.span.source.locate(cell.span.start)
            places.setdefault(
                place, f"in row '{row[0].text}'{column}" if row[0].text and row is not tops else ""
            )
    notes = (
        f"{places.get((one.line, one.column)) or f'line {one.line}'}: {in_a_line(one)}" for one in findings
    )
    return list(dict.fromkeys(notes))[:_MOST_NOTES]
