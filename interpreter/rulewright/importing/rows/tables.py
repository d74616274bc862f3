"""Takes the tables of all the files to drafts. Those of other sheets come first, so that a row can name theirs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError, Fault
from rulewright.base.positions import SourceFile, Span
from rulewright.base.wording import listed
from rulewright.check.records import FIGHTER
from rulewright.importing.drafts import Draft, Unfit, refuse
from rulewright.importing.files import Choices, Tables
from rulewright.importing.filling import Filler
from rulewright.importing.naming import spelt
from rulewright.importing.printed import is_absent
from rulewright.importing.rows.forms import Forms
from rulewright.importing.rows.headings import Column, Planner, heading_test, sheet_for
from rulewright.importing.rows.layout import Layout, find_layout
from rulewright.importing.rows.records import RowReader, Said
from rulewright.importing.rows.stand_ins import StandIns
from rulewright.importing.spelling import folded
from rulewright.importing.target import Sheet, Target
from rulewright.importing.trials import check_count
from rulewright.spreadsheet.grid import Row, filled, quoted, tell


class _Table(NamedTuple):
    sheet: Sheet
    layout: Layout
    columns: list[Column]


def read_tables(files: list[Tables], target: Target, choices: Choices, findings: Findings) -> list[Draft]:
    """Raises `Fault` if the first file has no table that fits the book."""
    check_count(sum(len(grid.rows) - 1 for file in files for grid in file.grids), "rows", target.limits)
    tables = list(_tables(files, target, choices, findings))
    reader = _Reader(target, findings)
    order = sorted(
        range(len(tables)),
        key=lambda at: (tables[at].sheet.name == FIGHTER.name, tables[at].sheet is tables[0].sheet),
    )
    read = {at: list(reader.drafts(tables[at])) for at in order}
    reader.stand_ins.tell()
    return [draft for at in sorted(read) for draft in read[at]] + reader.unclaimed()


def columns_of(files: list[Tables], target: Target, choices: Choices) -> list[Column]:
    """What each would be read as. In a table that cannot be read, those of its first row are all unknown."""
    with suppress(Fault):
        tables = _tables(files, target, choices, Findings())
        return [column for table in tables for column in sorted(table.columns, key=lambda one: one.at)]
    rows = files[0].grids[0].rows
    headings = [row[0] for row in rows] if choices.sideways else rows[0] if rows else []
    return [Column(at, cell, "unknown") for at, cell in enumerate(headings)]


def _tables(files: list[Tables], target: Target, choices: Choices, findings: Findings) -> Iterator[_Table]:
    is_first = True
    for file in files:
        faults = []
        for grid in file.grids:
            top = filled(grid.rows[0])[0].span if grid.rows else Span(SourceFile(file.label, ""), 0, 0)
            layout = find_layout(grid, heading_test(target), choices.sideways, choices.decimal, findings)
            sheet = layout and sheet_for(layout.headings, target, is_first=is_first)
            try:
                if not (layout and sheet):
                    raise _no_headings(target, bool(grid.rows))
                table = _planned(sheet, layout, target, findings)
            except Fault as fault:
                faults.append(fault.at(top))
                continue
            if is_first and sheet.name != FIGHTER.name and FIGHTER.name in target.sheets:
                message = f"by its headings, each entry of this table is a '{sheet.name}'"
                tell(
                    findings,
                    filled(layout.headings)[0].span,
                    message,
                    "if they are fighters, add a column that only they have",
                )
            is_first = False
            yield table
        if is_first:
            raise faults[0]
        for one in faults:
            assert one.span
            findings.warning(one.span, "left-out", f"{one.message}, so it is left out", one.hint)


def _no_headings(target: Target, has_rows: bool) -> Fault:
    if not has_rows:
        return Fault("unread-cell", "there is no table in this file", "save it again, with its rows")
    sheet = target.sheets.get(FIGHTER.name) or next(iter(target.sheets.values()))
    names = list(sheet.fields)
    hint = f"head its columns with 'Name' and fields such as {listed(names[:8])}; 'rulewright show' lists them all"
    return Fault("unread-cell", "no heading of this table names a field of the book", hint)


def _planned(sheet: Sheet, layout: Layout, target: Target, findings: Findings) -> _Table:
    """A row just above the headings, with several cells, may group them: `Weapon` over `Name` and `Damage`."""
    groups, group = [], ""
    over = layout.above[-1] if layout.above and len(filled(layout.above[-1])) > 1 else None
    for at in range(len(layout.headings)):
        groups.append(group := (over[at].text or group) if over else "")
    columns = Planner(sheet, target, findings).plan(layout.headings, groups, layout.rows)
    if not any(column.role in ("field", "from") for column in columns):
        raise _no_headings(target, True)
    if not any(column.role == "name" for column in columns):
        raise Fault("unread-cell", "no column of this table holds names", "add one, headed 'Name'")
    if not layout.rows:
        raise Fault("unread-cell", "this table has headings, but no rows", "save it again, with its rows")
    return _Table(sheet, layout, columns)


class _Reader:
    def __init__(self, target: Target, findings: Findings) -> None:
        self._filler = Filler(target, findings)
        self._forms = Forms(target, wrong := Findings())
        if wrong.errors:
            raise BookError("", wrong.errors)
        self.stand_ins = StandIns(target, self._forms, findings)
        self._rows = RowReader(self._filler, self._forms, self.stand_ins)
        self._findings = findings
        self._carried: dict[str, list[tuple[Draft, Said]]] = {}
        """Rows that name an owner, by the owner's name."""

    def drafts(self, table: _Table) -> Iterator[Draft]:
        self._filler.mark = table.layout.mark
        for rows in self._grouped(table):
            said = [self._said(table, row) for row in rows]
            name = next((one.cell for one in said[0] if one.column.role == "name"), None)
            draft = Draft(table.sheet.name, name.text if name else "", (name or filled(rows[0])[0]).span)
            if name and len(filled(rows[0])) == len(rows) == 1 and folded(draft.printed) not in self._carried:
                message = f"{quoted(rows[0])} stands alone in its row, and is left out"
                self._findings.warning(
                    draft.span, "left-out", message, "if it is an entry, fill in its cells"
                )
                continue
            owner = next((one for one in said[0] if one.column.role == "owner"), None)
            try:
                self._fill(draft, said)
            except Unfit as unfit:
                refuse(self._findings, draft.span, draft.printed, unfit)
                continue
            if owner and table.sheet.name != FIGHTER.name:
                self._carried.setdefault(folded(owner.cell.text), []).append((draft, owner))
                continue
            if owner:
                draft.leave_out(owner.where, owner.cell.text)
            self._rows.remember(draft)
            yield draft

    def _grouped(self, table: _Table) -> list[list[Row]]:
        """A row with no name that only adds records, such as a second weapon, goes on from the one above."""
        groups: list[list[Row]] = []
        for row in table.layout.rows:
            columns = [one.column for one in self._said(table, row)]
            is_more = all(
                one.within or (one.fills and one.fills.type.innermost.kind == "sheet") for one in columns
            )
            if groups and is_more:
                groups[-1].append(row)
            else:
                groups.append([row])
        return groups

    def _fill(self, draft: Draft, rows: list[list[Said]]) -> None:
        if not spelt(draft.printed):
            raise Unfit("it has no name")
        for said in rows:
            self._rows.fill(draft, said)
        fields = self._filler.target.sheets[draft.sheet].fields.values()
        for part, owner in (
            self._carried.pop(folded(draft.printed), []) if draft.sheet == FIGHTER.name else ()
        ):
            part.is_part = True
            draft.adopt(part)
            if holders := [one for one in fields if one.type.innermost.name == part.sheet]:
                self._rows.hand(draft, holders[:1], part, owner.where)
            else:
                draft.leave_out(part.sheet, part.printed)
        self._rows.fill_by_name(draft)
        given = list(draft.values)
        self._filler.finish(draft)
        self.stand_ins.for_refused(draft, given)
        self.stand_ins.for_new(draft)

    def unclaimed(self) -> list[Draft]:
        rows = [one for carried in self._carried.values() for one in carried]
        for draft, owner in rows:
            draft.leave_out(owner.where, f"{owner.cell.text} (nobody here is called so)")
        return [draft for draft, _ in rows]

    def _said(self, table: _Table, row: Row) -> list[Said]:
        described = {column.within for column in table.columns if not is_absent(row[column.at].text)}

        def says_something(column: Column, text: str) -> bool:
            """`None` may be a name or a ladder's word. A dash may have a meaning, but not in an unused slot."""
            fills = column.fills
            if text.isalpha() and (column.role == "name" or (fills and fills.type.kind == "ladder")):
                return True
            has_dash = text and fills and self._forms.short_word(column.sheet, fills.name, "-")
            return bool(has_dash and column.within in described) or not is_absent(text)

        return [Said(one, row[one.at]) for one in table.columns if says_something(one, row[one.at].text)]
