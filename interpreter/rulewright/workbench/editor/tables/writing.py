"""Writes a grid into a file's text. Only what differs is touched, so comments and spellings stay."""

from collections.abc import Iterator, Mapping, Sequence

from rulewright.book.model import Entry
from rulewright.check import row_keys
from rulewright.check.final_rows import FinalRow, final_rows
from rulewright.check.queries import Checked
from rulewright.program.nodes import Interval
from rulewright.source import nodes
from rulewright.source.placing import Document, Written
from rulewright.source.rewriting import in_braces
from rulewright.spreadsheet.entry import scalar
from rulewright.workbench.editor.tables.grids import ELSE, WORDS, Column, Grid, Row, domain_of, interval_of


def columns_of(table: Entry) -> list[Column]:
    columns = [Column(name, column.text("type")) for name, column in table.entries("columns").items()]
    return columns or [Column("", table.text("value"))]


def doc_of(table: Entry) -> str:
    doc = table.get("doc")
    return " ".join(doc.as_written.text.split()) if doc else ""


def rows_of(book: Checked, name: str) -> list[FinalRow]:
    rows = final_rows(book, name)
    return [row._replace(cells=tuple(" ".join(cell.split()) for cell in row.cells)) for row in rows]


def with_new_table(document: Document, grid: Grid) -> Document:
    rows = {row.key: _row_text(grid, row) for row in grid.rows}
    doc = {"doc": scalar(grid.doc)} if grid.doc else {}
    table = {**doc, "key": grid.name if grid.key == WORDS else grid.key, **_shape(grid), "rows": rows}
    return _with_ladder(document, grid).changed(["tables"], {grid.name: table})


def _shape(grid: Grid) -> dict[str, Written]:
    [first, *_] = grid.columns
    return {"columns": dict(grid.columns)} if first.name else {"value": first.type}


def _with_ladder(document: Document, grid: Grid) -> Document:
    if grid.key != WORDS:
        return document
    words = f"[{', '.join(map(scalar, grid.words or ()))}]"
    if isinstance(document.at(["ladders", grid.name]), nodes.Mapping):
        return document.changed(["ladders", grid.name], {"value": words})
    return document.changed(["ladders"], {grid.name: words})


def _row_text(grid: Grid, row: Row, only: Sequence[str] | None = None) -> str:
    """With `only`, as a mapping of those columns."""
    cells = {column.name: scalar(cell) for column, cell in zip(grid.columns, row.cells, strict=True)}
    if "" in cells:
        return cells[""]
    return (
        f"[{', '.join(cells.values())}]" if only is None else in_braces({name: cells[name] for name in only})
    )


def with_own_table(document: Document, grid: Grid, book: Checked) -> Document:
    """`book` is what the document holds so far."""
    table, path = book.model["tables"][grid.name], ["tables", grid.name]
    old, shown = columns_of(table), {row.key: row.cells for row in rows_of(book, grid.name)}
    if grid.words and tuple(grid.words) != book.program.ladders.get(grid.name):
        document = _with_ladder(document, grid)
    head: dict[str, Written | None] = {}
    if grid.doc != doc_of(table):
        head["doc"] = scalar(grid.doc) if grid.doc else None
    if (key := grid.name if grid.key == WORDS else grid.key) != table.text("key"):
        head["key"] = key
    is_reshaped = [column.name for column in old] != [column.name for column in grid.columns]
    if is_reshaped or (not old[0].name and old != grid.columns):
        head |= {key: None for key in ("value", "columns") if key in table.children}
        head |= _shape(grid)
    document = document.changed(path, head)
    for column in set(grid.columns) - set(old) if old[0].name and not is_reshaped else ():
        if isinstance(document.at([*path, "columns", column.name]), nodes.Mapping):
            document = document.changed([*path, "columns", column.name], {"type": column.type})
        else:
            document = document.changed([*path, "columns"], {column.name: column.type})
    path = [*path, "rows"]
    document, renamed = _renamed(document, path, grid.rows)
    shown = {renamed.get(key, key): cells for key, cells in shown.items()}
    names = [column.name for column in grid.columns]
    changes: dict[str, str | None] = dict.fromkeys(shown.keys() - {row.key for row in grid.rows})
    for row in grid.rows:
        if is_reshaped or shown.get(row.key) != row.cells:
            is_named = isinstance(document.at([*path, row.key]), nodes.Mapping)
            changes[row.key] = _row_text(grid, row, names if is_named else None)
    return document.changed(path, changes)


def _written_keys(document: Document, path: Sequence[str]) -> list[str]:
    rows = document.at(path)
    return list(rows.keys) if isinstance(rows, nodes.Mapping) else []


def _renamed(document: Document, path: list[str], rows: Sequence[Row]) -> tuple[Document, dict[str, str]]:
    """A row whose range has been altered keeps its line, and any comment on it."""
    written, renamed = _written_keys(document, path), {}
    free = set(written) - {row.key for row in rows}
    for row in rows:
        if row.was in free and row.key not in written:
            free.remove(row.was)
            document, renamed[row.was] = document.renamed(path, row.was, row.key), row.key
    return document, renamed


def with_changed_table(document: Document, grid: Grid, book: Checked, under: Checked) -> Document:
    """Under `change`, the rows that differ from those of the book `under`."""
    table, path = under.model["tables"][grid.name], ["change", "tables", grid.name]
    base, old = rows_of(under, grid.name), columns_of(table)
    _check_cover(grid, base)
    now = book.model["tables"][grid.name]
    if grid.doc != doc_of(now):
        document = document.changed(path, {"doc": None if grid.doc == doc_of(table) else scalar(grid.doc)})
    is_reshaped = grid.columns != columns_of(now)
    if is_reshaped:
        document = document.changed(path, {"columns": dict(grid.columns[len(old) :]) or None})
    # What the file says of untouched rows stays, since it may build on `previous`.
    edited = [row for row in rows_of(book, grid.name) if not any(row[:2] == one[1:3] for one in grid.rows)]
    rows = [*path, "rows"]
    written = {key: interval_of(key, grid) for key in _written_keys(document, rows)}
    kept = {
        key: keys
        for key, keys in written.items()
        if not is_reshaped and not any(_meets(grid, keys, row) for row in edited)
    }
    wanted = [
        (row, only)
        for row in _with_else_spelt_out(grid, base)
        if not any(_share(grid, row.keys, keys) for keys in kept.values())
        and (only := _differing(grid, row, base))
    ]
    document, _ = _renamed(document, rows, [row for row, _ in wanted if row.was not in kept])
    changes: dict[str, str | None] = {key: None for key in _written_keys(document, rows) if key not in kept}
    document = document.changed(rows, changes | {row.key: _row_text(grid, row, only) for row, only in wanted})
    for length in range(len(rows), 0, -1):
        if isinstance(node := document.at(rows[:length]), nodes.Mapping) and not node.keys:
            document = document.changed(rows[: length - 1], {rows[length - 1]: None})
    return document


def _share(grid: Grid, one: Interval | None, other: Interval | None) -> bool:
    return bool(row_keys.overlap(one, other, grid.whole)) if one and other else one is other


def _meets(grid: Grid, keys: Interval | None, row: FinalRow) -> bool:
    return any(_share(grid, keys, own) for own in row.keys) if keys else row.key == ELSE


def _gaps(grid: Grid, keys: Interval) -> list[Interval]:
    covered = sorted((row.keys for row in grid.rows if row.keys), key=row_keys.start)
    return row_keys.uncovered(keys, covered, grid.whole)


def _check_cover(grid: Grid, base: Sequence[FinalRow]) -> None:
    """Whatever a change leaves out, the old rows would go on covering."""
    if not any(row.key == ELSE for row in grid.rows):
        for gap in (gap for row in base for keys in row.keys for gap in _gaps(grid, keys)):
            message = f"no row covers {row_keys.label(gap, grid.words, grid.whole)} any more, though the game may look it up"
            grid.refuse("rows", message, "widen a row next to it, or add one")


def _with_else_spelt_out(grid: Grid, base: Sequence[FinalRow]) -> Iterator[Row]:
    """An `else` takes no keys from the old rows, so those that it should take get rows of their own."""
    for row in grid.rows:
        yield row
        for old in base if row.key == ELSE else ():
            for gap in (gap for keys in old.keys for gap in _gaps(grid, keys) if old.key != ELSE):
                yield row._replace(key=row_keys.label(gap, grid.words, grid.whole), was="", keys=gap)


def _differing(grid: Grid, row: Row, base: Sequence[FinalRow]) -> list[str]:
    """The columns in which the old rows do not give this one already."""
    under = [old for old in base if _meets(grid, row.keys, old)]
    covered = sorted((keys for old in under for keys in old.keys), key=row_keys.start)
    is_new = bool(row_keys.uncovered(row.keys, covered, grid.whole)) if row.keys else not under
    return [
        column.name
        for place, column in enumerate(grid.columns)
        if is_new or any(old.cells[place : place + 1] != (row.cells[place],) for old in under)
    ]


def says_the_same(grid: Grid, book: Checked) -> bool:
    """Whether the table now gives what the grid shows."""
    final = rows_of(book, grid.name)
    return all(
        cell == given or "previous" in cell
        for row in grid.rows
        for keys in ([row.keys] if row.keys else _gaps(grid, domain_of(grid)))
        for other in final
        if _meets(grid, keys, other)
        for cell, given in zip(row.cells, other.cells, strict=False)
    )


def places_in(document: Document, path: list[str], grid: Grid) -> Iterator[tuple[str, nodes.Node]]:
    """Each field of the page with what was written for it, the smallest first."""
    table, rows, columns = (document.at([*path, *more]) for more in ([], ["rows"], ["columns"]))
    for row in grid.rows:
        if isinstance(rows, nodes.Mapping) and row.key in rows.keys:
            cells = _cells(rows.values[row.key], grid)
            yield from ((f"cell.{row.number}.{place}", cell) for place, cell in cells.items())
            yield from ((f"cell.{row.number}.0", node[row.key]) for node in (rows.keys, rows.values))
    for place, column in enumerate(grid.columns, 1):
        if isinstance(columns, nodes.Mapping) and column.name in columns.keys:
            yield from ((f"column.{place}", node[column.name]) for node in (columns.keys, columns.values))
    if doc := document.at([*path, "doc"]):
        yield "doc", doc
    for section in (path[:-1], ["ladders"] * (grid.key == WORDS)):
        if (
            section
            and isinstance(entries := document.at(section), nodes.Mapping)
            and grid.name in entries.keys
        ):
            yield "name", entries.keys[grid.name]
            yield "rows", entries.values[grid.name]
    if table:
        yield "rows", table


def _cells(written: nodes.Node, grid: Grid) -> Mapping[int, nodes.Node]:
    if isinstance(written, nodes.Mapping):
        places = {column.name: place for place, column in enumerate(grid.columns, 1)}
        return {places[name]: cell for name, cell in written.values.items() if name in places}
    return dict(enumerate(written.items if isinstance(written, nodes.Sequence) else [written], 1))
