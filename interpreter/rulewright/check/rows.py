"""Works out which row of a table holds which keys, once every book's rows have been laid down."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rulewright.base.errors import Fault, Poisoned
from rulewright.base.wording import counted, listed, suggest
from rulewright.book.model import Entry, Value, text_of
from rulewright.book.signed_numbers import warn_of_sign
from rulewright.check import row_keys
from rulewright.check.declarations import declared_type
from rulewright.check.state import Checker, sound
from rulewright.program.nodes import Interval
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence
from rulewright.source.quoting import check_cells
from rulewright.values.types import INTEGER, NUMBER, Type


@dataclass(slots=True, eq=False)
class WrittenRow:
    key: Scalar
    keys: Interval | None
    """None for `else`."""
    rows: Value
    """The rows that it was written among."""
    cells: dict[str, Node]
    """By column; the one cell of a table without columns is under the empty name."""


_Held = list[tuple[Interval, WrittenRow]]
"""Stretches of keys, each with the row that holds it."""


class Piece(NamedTuple):
    """Keys that a written row still holds."""

    keys: Interval
    label: str
    row: WrittenRow


class Layout:
    def __init__(self, checker: Checker, entry: Entry) -> None:
        self._checker = checker
        self._entry = sound(entry)
        self.key: Type = declared_type(checker, entry["key"])
        if self.key not in (INTEGER, NUMBER) and self.key.kind != "ladder":
            message = f"a table's key cannot be {self.key.described}"
            raise Fault("type", message, "use integer, number or a ladder", entry["key"].span)
        self.words = checker.program.ladders[self.key.name] if self.key.kind == "ladder" else None
        self._whole = self.key != NUMBER
        self._domain = Interval(0, len(self.words) - 1) if self.words else row_keys.EVERYTHING
        self.versions: list[list[Piece]] = []
        """The rows as they stood after each book, oldest first."""
        self.written: list[WrittenRow] = []
        self._readable = True
        self._signed: set[str] = set()
        """The columns in which the rows so far write a plus, as a table of bonuses does."""
        held: _Held = []
        fallback = None
        for rows in reversed(entry["rows"].history()):
            written = self._read(rows)
            self.written += written
            fallback = next((row for row in written if row.keys is None), fallback)
            held = self._lay(held, self._without_overlaps(written))
            self.versions.append(self._pieces(held, fallback))
            self._signed.update(
                column for row in written for column, cell in row.cells.items() if text_of(cell)[:1] == "+"
            )
        if not self.versions[-1] and self._readable:
            raise Fault(
                "wrong-shape", f"the table '{entry.name}' has no rows", "give it some", entry["rows"].key.span
            )
        if self._readable:
            self._warn_of_gaps()

    def _label(self, keys: Interval) -> str:
        return row_keys.label(keys, self.words, self._whole)

    def _read(self, rows: Value) -> list[WrittenRow]:
        assert isinstance(rows.node, Mapping)
        written: list[WrittenRow] = []
        for name, node in rows.node.values.items():
            row = self._checker.attempt(node.span, self._row, rows, rows.node.keys[name], node)
            self._readable &= row is not None
            written += filter(None, [row])
        return written

    def _row(self, rows: Value, key: Scalar, node: Node) -> WrittenRow:
        keys = None
        if key.text.lower() != "else":
            written = row_keys.read_key(key, self.words, self._whole)
            keys = row_keys.overlap(written, self._domain, self._whole)
            if keys is None:
                raise Fault(
                    "row-key", f"the row '{key.text}' covers nothing", "the ladder ends there", key.span
                )
        columns, findings = len(rows.columns), self._checker.findings
        if columns and isinstance(node, Sequence) and not check_cells(node, columns, findings):
            raise Poisoned
        return WrittenRow(key, keys, rows, _cells(rows, node))

    def _without_overlaps(self, written: list[WrittenRow]) -> _Held:
        kept: _Held = []
        for keys, row in _rising([(row.keys, row) for row in written if row.keys]):
            if kept and (shared := row_keys.overlap(kept[-1][0], keys, self._whole)):
                first, second = sorted([kept[-1][1].key, row.key], key=lambda key: key.span.start)
                message = f"{self._label(shared)} has two rows: '{first.text}' (line {first.span.line}) and '{second.text}'"
                hint = "narrow one of them" + (
                    "" if self._whole else "; 'over 6 to 12' and '6 to under 12' leave an end out"
                )
                self._checker.findings.error(second.span, "row-overlap", message, hint)
                kept += [(rest, row) for rest in row_keys.uncovered(keys, [kept[-1][0]], self._whole)]
            else:
                kept.append((keys, row))
        return kept

    def _lay(self, old: _Held, new: _Held) -> _Held:
        covered = [keys for keys, _ in new]
        held = [keys for keys, _ in old]
        for keys, row in new if old else ():
            near = old[row_keys.near(keys, held)]
            under = [(taken, other) for taken, other in near if row_keys.overlap(keys, taken, self._whole)]
            self._warn_of_lost_change(keys, row, under)
            self._warn_of_sign(row, [other for _, other in under])
        kept = [(rest, row) for keys, row in old for rest in row_keys.uncovered(keys, covered, self._whole)]
        return _rising(kept + new)

    def _warn_of_sign(self, row: WrittenRow, under: list[WrittenRow]) -> None:
        columns = self._entry.entries("columns")
        for column, cell in row.cells.items():
            type = columns[column].text("type") if column in columns else self._entry.text("value")
            old = next((other.cells[column] for other in under if column in other.cells), None)
            if old is not None and type != "text" and column not in self._signed:
                warn_of_sign(cell, old, f"a cell of '{self._entry.name}'", self._checker.findings)

    def _warn_of_lost_change(self, keys: Interval, row: WrittenRow, under: _Held) -> None:
        findings, layer = self._checker.findings, row.rows.layer
        texts = {column: text_of(cell) for column, cell in row.cells.items()}
        if any("previous" in text for text in texts.values()):
            return
        differing = [
            other for _, other in under
            if any(column not in other.cells or text_of(other.cells[column]) != text for column, text in texts.items())
        ]  # fmt: skip
        for other in differing:
            is_rival = other.rows.changed and other.rows.layer.index not in layer.sees
            if is_rival and texts.keys() & other.cells.keys():
                message = f"this row and '{other.key.text}' at {other.key.span.place} both change '{self._entry.name}'; this one wins"
                hint = "build on the other with 'previous', or drop one of the two"
                findings.warning(row.key.span, "clash", message, hint)
        # Rows that are unchanged are often written out again beside those that do change.
        alone = isinstance(row.rows.node, Mapping) and len(row.rows.node.values) == 1
        if alone and not differing and not row_keys.uncovered(keys, [held for held, _ in under], self._whole):
            message = f"'{self._entry.name}' gives this already"
            findings.warning(row.key.span, "no-effect", message, "change it, or remove it")

    def _pieces(self, held: _Held, fallback: WrittenRow | None) -> list[Piece]:
        def label(keys: Interval, row: WrittenRow) -> str:
            return row.key.text if keys == row.keys else self._label(keys)

        pieces = [Piece(keys, label(keys, row), row) for keys, row in held]
        if fallback:
            rest = row_keys.uncovered(self._domain, [keys for keys, _ in held], self._whole)
            pieces += [Piece(keys, "else", fallback) for keys in rest]
        return sorted(pieces, key=lambda piece: row_keys.start(piece.keys))

    def _warn_of_gaps(self) -> None:
        pieces = self.versions[-1]
        gaps = [
            (gap, max(below.row, above.row, key=lambda row: (row.rows.layer.index, row.key.span.start)))
            for below, above in pairwise(pieces)
            for gap in row_keys.uncovered(
                Interval(below.keys.high, above.keys.low), [below.keys, above.keys], self._whole
            )
        ]
        if self.words and pieces:
            ends = row_keys.uncovered(
                self._domain, [Interval(pieces[0].keys.low, pieces[-1].keys.high)], True
            )
            gaps += [(gap, pieces[-1].row) for gap in ends]
        for gap, row in gaps:
            message = f"the table '{self._entry.name}' has no row for {self._label(gap)}"
            self._checker.findings.warning(
                row.key.span, "row-gap", message, "add a row, widen one, or add an 'else' row"
            )


def _rising(held: _Held) -> _Held:
    return sorted(held, key=lambda pair: row_keys.start(pair[0]))


def _cells(rows: Value, node: Node) -> dict[str, Node]:
    columns = rows.columns
    if not columns:
        return {"": node}
    if isinstance(node, Mapping):
        for name, key in node.keys.items():
            if name not in columns:
                message = f"this table has no column called '{name}'"
                raise Fault("unknown-name", message, suggest(name, columns), key.span)
        return dict(node.values)
    if isinstance(node, Scalar) and node.text == "previous" and rows.changed:
        return {}
    items = node.items if isinstance(node, Sequence) else (node,)
    if len(items) != len(columns):
        hint = f"write [{', '.join(columns)}]"
        message = f"this row has {counted(len(items), 'cell')}, but the columns are {listed(columns)}"
        raise Fault("row-cells", message, hint, node.span)
    return dict(zip(columns, items, strict=True))


def layout_of(checker: Checker, name: str) -> Layout:
    entry = checker.model["tables"][name]
    layout = checker.once(("layout", name), lambda: checker.attempt(entry.span, Layout, checker, entry))
    if layout is None:
        raise Poisoned
    return layout
