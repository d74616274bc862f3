"""Lowers a table to rules that take a key: one for a whole row, and one for each column.

They are named `harm`, `harm.column` and, for any column, `harm.*`. With `@N`, they give what stood there before a book changed it.
"""

from rulewright.base.errors import Fault
from rulewright.base.wording import listed
from rulewright.book.model import Value
from rulewright.check.conversions import alike, apply, convert, fixed, poison
from rulewright.check.declarations import declared_type
from rulewright.check.frames import Frame
from rulewright.check.lookups import ANY_COLUMN
from rulewright.check.records import fields_of
from rulewright.check.rows import Layout, WrittenRow, layout_of
from rulewright.check.scope import Scope
from rulewright.check.state import Checker, Use, entry_origin
from rulewright.program import operations as ops
from rulewright.program.nodes import Apply, Call, Const, Interval, Node, Origin, Ref, Row, Switch
from rulewright.program.rules import Rule, Slot
from rulewright.source.nodes import Scalar
from rulewright.values.types import INTEGER, TEXT, Type


def lower_table(checker: Checker, name: str) -> Rule:
    current, _, version = name.partition("@")
    table, _, column = current.partition(".")
    entry, layout = checker.model["tables"][table], layout_of(checker, table)
    use = Use(entry.span)
    if entry.entries("columns"):
        types = {name: field.type for name, field in fields_of(checker, Type("row", table), use).items()}
    else:
        types = {"": declared_type(checker, entry["value"])}
    whole_row = not column and "" not in types
    frame = checker.once(("frame", "table", name), lambda: _TableFrame(checker, name, table, layout))
    if column == ANY_COLUMN:
        frame.declare_given("key", Scalar("column", entry.span), None, INTEGER, None)
        del frame.members["column"]
        samples = [
            Ref(type, part.span, "")
            for part, type in zip(entry.entries("columns").values(), types.values(), strict=True)
        ]
        type = alike(samples, f"for a second key to pick among them, the columns of '{table}'")[0].type
    else:
        type = Type("row", table) if whole_row else types[column]

    def value(row: WrittenRow) -> Node:
        if column == ANY_COLUMN:
            return frame.any_cell(row, types, type)
        cells = [frame.cell(row, name, types[name]) for name in (types if whole_row else [column])]
        if not whole_row:
            return cells[0]
        span = row.key.span
        return checker.attempt(span, apply, type, span, ops.gather, *cells) or poison(span)

    pieces = layout.versions[int(version or -1)]
    values = {row: value(row) for row in dict.fromkeys(piece.row for piece in pieces)}
    rows = tuple(
        Row(keys, label, Origin(row.key.span, row.rows.layer.id, row.rows.changed), values[row])
        for keys, label, row in pieces
    )
    key = Ref(layout.key, entry.span, "key")
    labels = [row.label for row in rows]
    described = listed(labels) if len(labels) <= 6 else f"{labels[0]} and on to {labels[-1]}"
    for_the_message = (fixed(entry.span, part) for part in (table, described, layout.words))
    missing = Apply(type, entry.span, ops.no_row, (key, *for_the_message))
    return frame.finish(Switch(type, entry.span, key, rows, missing))


class _TableFrame(Frame):
    def __init__(self, checker: Checker, name: str, table: str, layout: Layout) -> None:
        entry = checker.model["tables"][table]
        super().__init__(checker, "table", name, entry_origin(entry), f"table '{table}'")
        self._table = table
        self._history = entry["rows"].history()[::-1]
        self._cells: dict[Value, tuple[WrittenRow, str]] = {}
        self.declare_given("key", Scalar("key", entry.span), None, layout.key, None)
        self._key = self.members.pop("key").read

    def cell(self, row: WrittenRow, column: str, type: Type) -> Node:
        return self.checker.attempt(row.key.span, self._cell, row, column, type) or poison(row.key.span)

    def any_cell(self, row: WrittenRow, types: dict[str, Type], type: Type) -> Node:
        span, origin = row.key.span, Origin(row.key.span, row.rows.layer.id, False)
        cells = [
            Row(Interval(at, at), column, origin, convert(self.cell(row, column, types[column]), type))
            for at, column in enumerate(types)
        ]
        never = Apply(
            type, span, ops.fail, tuple(fixed(span, part) for part in ("no-row", "no such column", ""))
        )
        return Switch(type, span, Ref(INTEGER, span, "column"), tuple(cells), never)

    def _cell(self, row: WrittenRow, column: str, type: Type) -> Node:
        use = Use(row.key.span, row.rows.layer)
        written = row.cells.get(column)
        if written is None or (
            type == TEXT and row.rows.changed and isinstance(written, Scalar) and written.text == "previous"
        ):
            return self._old_cell(row, column, use)
        value = Value(row.key, written, row.rows.layer, row.rows.changed)
        self._cells[value] = row, column
        body = self.lower(value, type, {"key": self._key})
        if isinstance(body, Const):
            return body
        key = f"{row.key.span.place}:{row.key.span.start} {column}"
        origin = Origin(row.key.span, row.rows.layer.id, False)
        self.slots[key] = Slot(type, "step", column or self._table, body, origin, value.text)
        return Ref(type, written.span, key)

    def previous(self, scope: Scope, use: Use) -> Node:
        row, column = self._cells[scope.value]
        if not row.rows.changed:
            return super().previous(scope, use)
        return self._old_cell(row, column, use)

    def _old_cell(self, row: WrittenRow, column: str, use: Use) -> Node:
        age = self._history.index(row.rows)
        if not age or (column and column not in self._history[age - 1].columns):
            hint = f"add {column}: ..." if column else "give it a value"
            message = f"the row '{row.key.text}' of '{self._table}' has no cell for '{column or 'value'}'"
            raise Fault("row-cells", message, hint, use.span)
        name = f"{self._table}{'.' * bool(column)}{column}@{age - 1}"
        old = self.checker.rule("table", name, use)
        call = Call(old.result.type, use.span, old.id, (("key", self._key(use)),))
        self.slots.setdefault(
            name, Slot(call.type, "previous", "previous", call, old.origin._replace(overrides=False))
        )
        return Ref(call.type, use.span, name)
