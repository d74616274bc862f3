"""Finds the table in a grid: what stands above it, which way it runs, its headings, and the column of its keys."""

import re
from statistics import median_low
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault, InputError
from rulewright.base.wording import counted, suggest
from rulewright.spreadsheet import keys, lists, notation
from rulewright.spreadsheet.columns import guess
from rulewright.spreadsheet.grid import Cell, Grid, Row, filled, quoted, tell, texts

# Guesses look no further than this, in rows or in columns.
_SAMPLE = 200
_MOST_ABOVE = 6
_ENDS = {("min", "max"), ("minimum", "maximum"), ("from", "to"), ("low", "high")}


class Choices(NamedTuple):
    """What the user has said. None leaves it to be guessed."""

    headings: bool | None = None
    sideways: bool | None = None
    key: str | None = None


class Layout(NamedTuple):
    title: str
    headings: list[str]
    """The key's comes first. They are empty texts if the table has none."""
    heading_cells: Row
    rows: list[Row]
    """Each starts with its key."""
    overfull: set[int]
    """The rows that had more cells than there are headings."""


def find_layout(grid: Grid, choices: Choices, findings: Findings) -> Layout:
    """Raises `Fault` if there is no table to be found."""
    if not grid.rows:
        raise Fault("unread-cell", "there is no table in this file", "save it again, with its rows")
    if not any(len(filled(row)) > 1 for row in grid.rows):
        return _of_a_list(grid, choices, findings)
    above, rows = _split(grid.rows, choices, findings)
    turned = _runs_sideways(rows, findings) if choices.sideways is None else choices.sideways
    if turned:
        rows = [list(column) for column in zip(*_without_notes(rows, False, findings), strict=True)]
    rows = _stacked(rows, findings)
    if choices.key is None:
        rows = _with_ends_joined(rows, findings)
    key = _key_column(rows, findings) if choices.key is None else _named_column(rows[0], choices.key)
    has_headings = choices.headings
    if has_headings is None:
        is_sure = turned or any(cell.span == grid.ruled for cell in rows[0])
        has_headings = _has_headings(rows, key, is_sure, findings)
    overfull: list[Row] = []
    if has_headings and not turned:
        rows, overfull = _cut_to_headings(rows, key, findings)
    rows = [[row[key], *row[:key], *row[key + 1 :]] for row in rows]
    headings = rows.pop(0) if has_headings else []
    rows = _without_repeats(rows, headings, findings)
    rows = _without_notes(rows, keys.are_numbers([row[0] for row in rows if len(filled(row)) > 1]), findings)
    if not rows or len(rows[0]) < 2:
        raise _no_rows()
    _check_headings(headings, rows, findings)
    marked = {row[key].span for row in overfull}
    return Layout(
        " ".join(texts(above)),
        texts(headings) or [""] * len(rows[0]),
        headings,
        rows,
        {place for place, row in enumerate(rows) if row[0].span in marked},
    )


def _no_rows() -> Fault:
    hint = "save it again, with its rows; if it has no headings, add --no-headings"
    return Fault("unread-cell", "this table has headings, but no rows", hint)


def _of_a_list(grid: Grid, choices: Choices, findings: Findings) -> Layout:
    if choices.key is not None or choices.sideways:
        raise InputError("this file is a list, with one cell to a row; leave out --key and --sideways")
    title, rows = lists.keyed(grid._replace(rows=list(map(filled, grid.rows))), choices.headings, findings)
    if not rows:
        raise _no_rows()
    return Layout(" ".join(texts(title)).strip("#: "), ["Roll", ""], [], rows, set())


def _column(rows: list[Row], place: int) -> Row:
    return [row[place] for row in rows[:_SAMPLE] if len(filled(row[:_SAMPLE])) > 1]


def _is_value(cell: Cell) -> bool:
    return notation.is_key(cell.text) or notation.is_dice(cell.text)


def _split(rows: list[Row], choices: Choices, findings: Findings) -> tuple[Row, list[Row]]:
    """The cells above the table, and the rows from its first on, less the columns that those leave empty."""
    left = min(next(at for at, cell in enumerate(row) if cell.text) for row in rows if len(filled(row)) > 1)
    start = _start([row[left:] for row in rows[: _SAMPLE + _count_lone(rows)]], choices.headings is False)
    above = [cell for row in rows[:start] for cell in filled(row)]
    for row in rows[:start]:
        if len(filled(row)) > 1:
            message = f"{quoted(row)} stands above the table, so it goes into the 'doc'"
            tell(
                findings,
                filled(row)[0].span,
                message,
                "if it belongs to the table, make it as wide as the rest",
            )
    rows = rows[start:]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell.text and at >= left})
    for row in rows:
        if stray := filled(row[:left]):
            _leave_out(stray[0], findings)
    return above, [kept for row in rows if filled(kept := [row[at] for at in used])]


def _count_lone(rows: list[Row]) -> int:
    return next(at for at, row in enumerate(rows) if len(filled(row)) > 1)


def _start(rows: list[Row], no_headings: bool) -> int:
    """Where the headings are, or the first row if there are none."""
    full = [at for at, row in enumerate(rows) if len(filled(row)) > 1]
    widths = [len(filled(row[1:])) for row in rows]
    if keys.are_numbers([rows[at][0] for at in full[1:] or full]):
        first = next(at for at in full if notation.is_key(rows[at][0].text))
        while first and _looks_like_a_key(rows[first - 1][0].text) and rows[first - 1][0].text[0].isdigit():
            first -= 1
        if no_headings:
            return min(first, full[0])
        # Rows whose keys cannot be read may come first, so the headings are a row as wide as any above.
        width = max(widths[:first], default=0)
        widest = [at for at in range(first) if width and widths[at] == width]
        widest = [at for at in widest if not _looks_like_a_key(rows[at][0].text)]
        rolled = [at for at in full if at < first and notation.names_a_throw(rows[at][0].text)]
        return (rolled or widest or [min(first, full[0])])[-1]
    usual = median_low(widths[at] for at in full)
    if no_headings:
        return full[0]
    for place, at in enumerate(full[:_MOST_ABOVE]):
        below = full[place + 1 : -1][:_MOST_ABOVE]
        words = texts(filled(rows[at]))
        is_remark = (
            words[0].endswith(":")
            and not words[-1].endswith(":")
            and not rows[full[-1]][0].text.endswith(":")
        )
        is_outdone = (
            widths[at] < usual
            and not notation.names_a_throw(words[0])
            and any(widths[other] >= usual and not any(map(_is_value, rows[other])) for other in below)
        )
        if not (below and (is_remark or is_outdone)):
            has_bare_corner = at and usual == 1 == widths[at - 1] and not rows[at - 1][0].text
            return at - 1 if has_bare_corner else at
    return full[0]


def _looks_like_a_key(text: str) -> bool:
    if notation.is_key(text):
        return True
    return bool(re.match(r"\W*[0-9]", text)) and not notation.names_a_throw(text) and len(text.split()) < 4


def _is_an_axis(cells: Row) -> bool:
    """Whether these headings are numbers or ranges, in order."""
    cells = cells[:_SAMPLE]
    if len(cells) < 2 or not all(map(notation.is_key, texts(cells))):
        return False
    firsts = [int(found[0]) for text in texts(cells) if (found := re.search("-?[0-9]{1,9}", text))]
    return keys.run_on(cells) or firsts == sorted(set(firsts))


def _runs_sideways(rows: list[Row], findings: Findings) -> bool:
    top, *below = [row[:_SAMPLE] for row in rows[:_SAMPLE] if len(filled(row)) > 1] or [[]]
    if not below or len(top) < 3:
        return False
    corner, side = top[0], [row[0] for row in below]
    kinds = [{_is_value(cell) for cell in row[1:] if not notation.is_nothing(cell.text)} for row in below]
    # Upright, each column would be of one kind, and not each row.
    rows_differ = all(len(kind) == 1 for kind in kinds) and len(set().union(*kinds)) > 1 and all(texts(side))
    if notation.is_key(corner.text):
        is_rolled = keys.run_on(top) and (keys.has_a_range(top[1:]) or not keys.are_numbers(side))
        turned = is_rolled and not keys.run_on([corner, *side])
    elif keys.are_numbers(side):
        turned = False
    elif notation.names_a_throw(corner.text) and keys.are_numbers(filled(top[1:])):
        turned = True
    elif _is_an_axis(filled(top[1:])):
        turned = rows_differ or (len(below) == 1 and keys.run_on(filled(top[1:])))
    else:
        turned = rows_differ and not any(map(_is_value, top))
    if turned:
        message = "this table runs sideways, so its keys are taken from this row"
        tell(findings, corner.span, message, "if they run down a column, add --upright")
    return turned


def _stacked(rows: list[Row], findings: Findings) -> list[Row]:
    """A long table is often printed in parts, side by side, each under the same headings."""
    top = texts(rows[0])
    width = top.index(top[0], 1) if top[0] and top[0] in top[1:] else 0
    if width < 2 or top != top[:width] * (len(top) // width) or notation.is_key(top[0]):
        return rows
    message = "the headings start again here, so what is under them goes below the first part"
    tell(findings, rows[0][width].span, message, "if these are other columns, rename them")
    parts = (row[at : at + width] for at in range(0, len(top), width) for row in rows[1:])
    return [rows[0][:width], *filter(filled, parts)]


def _with_ends_joined(rows: list[Row], findings: Findings) -> list[Row]:
    """Makes one column of ranges from two such as `From` and `To`."""
    top = [text.lower().rstrip(".") for text in texts(rows[0])]
    at = next((at for at in range(len(top) - 1) if (top[at], top[at + 1]) in _ENDS), None)
    if at is None or len(top) < 3:
        return rows

    def joined(low: Cell, high: Cell) -> Cell:
        if not high.text or high.text == low.text:
            return low
        return low._replace(text=f"{low.text} to {high.text}" if low.text else f"up to {high.text}")

    ranges = [joined(*row[at : at + 2]) for row in rows]
    if not rows[-1][at + 1].text and notation.is_number(ranges[-1].text):
        ranges[-1] = ranges[-1]._replace(text=f"{ranges[-1].text}+")
    new = [[*row[:at], cell, *row[at + 2 :]] for row, cell in zip(rows, ranges, strict=True)]
    if not keys.run_on(_column(new[1:], at)) or (at and keys.are_numbers(_column(rows[1:], 0))):
        return rows
    message = f"'{rows[0][at].text}' and '{rows[0][at + 1].text}' are read as the two ends of each key"
    tell(findings, rows[0][at].span, message, "to keep them apart, add --key 1")
    return new


def _named_column(top: Row, wanted: str) -> int:
    names = [notation.name_for(text, "column") for text in texts(top)]
    if wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(top):
        return int(wanted) - 1
    if (name := notation.name_for(wanted, "column")) in names:
        return names.index(name)
    otherwise = f"give a heading, or a number from 1 to {len(top)}"
    raise InputError(f"the table has no column '{wanted}'; {suggest(wanted, texts(filled(top)), otherwise)}")


def _key_column(rows: list[Row], findings: Findings) -> int:
    """The first, unless another is more like a column of keys."""
    top = rows[0]
    if _is_an_axis(top[1:]):
        return 0
    first = texts(_column(rows[1:], 0))
    repeats = len(set(first)) < len(first) and not any(map(notation.is_key, first))

    def likeness(place: int) -> int:
        cells = _column(rows if notation.is_key(top[place].text) else rows[1:], place)
        if not keys.are_numbers(cells):
            return 0
        is_rolled = notation.names_a_throw(top[place].text) and len(set(texts(cells))) == len(cells)
        runs_on = keys.run_on(cells)
        if not place:
            return 2 * (is_rolled + runs_on) + keys.has_a_range(cells)
        if is_rolled:
            return 2 + keys.has_a_range(cells) if runs_on or keys.has_a_range(cells) else 0
        return runs_on and (keys.has_a_range(cells) or repeats)

    key = max(range(min(len(top), _SAMPLE)), key=likeness)
    if key:
        message = f"the keys are taken from column {key + 1}, which starts with {quoted([top[key]])}"
        tell(findings, top[key].span, message, "for the first column, add --key 1")
    return key


def _has_headings(rows: list[Row], key: int, is_sure: bool, findings: Findings) -> bool:
    """Says so wherever the first row might be the other thing."""
    top, span = rows[0], filled(rows[0])[0].span
    others = [place for place in range(min(len(top), _SAMPLE)) if place != key]
    typed = [top[place] for place in others if guess(_column(rows[1:], place)) != "text"]
    named = [cell for cell in filled(typed) if guess([cell]) == "text" and not notation.is_nothing(cell.text)]
    has_numbers = keys.are_numbers(_column(rows[1:] or rows, key))
    if has_numbers and _looks_like_a_key(top[key].text):
        if named or (is_sure and not notation.is_key(top[key].text)):
            message = f"{quoted(top)} is read as a row, since it starts with a key"
            tell(findings, span, message, "if these are the headings, add --headings")
        return False
    is_axis = _is_an_axis([top[place] for place in others])
    if is_axis and not has_numbers and not is_sure:
        message = f"{quoted(top)} is taken for the headings, so the keys are the words below"
        hint = "if these are the keys, add --sideways; if they are a row, add --no-headings"
        tell(findings, span, message, hint)
    elif len(rows) == 2 and len(top) > 2 and not has_numbers:
        message = f"{quoted(top)} is taken for the headings, which leaves one row"
        tell(
            findings,
            span,
            message,
            "if these are the keys, add --sideways; if they are a row, add --no-headings",
        )
    elif not (is_sure or named or is_axis or not top[key].text or notation.names_a_throw(top[key].text)):
        if filled(typed) and not has_numbers:
            message = f"{quoted(top)} is read as a row, since it is like those below"
            tell(findings, span, message, "if these are the headings, add --headings")
            return False
        tell(
            findings,
            span,
            f"{quoted(top)} is taken for the headings",
            "if it is a row of the table, add --no-headings",
        )
    return True


def _cut_to_headings(rows: list[Row], key: int, findings: Findings) -> tuple[list[Row], list[Row]]:
    """And the rows that went on beyond them, whose last cell now holds the rest."""
    width = max(key + 1, sum(not cell.absent for cell in rows[0]))
    cut, overfull = [], []
    for row in rows:
        kept = row[:width]
        if extra := filled(row[width:]):
            count = max(at for at, cell in enumerate(row, 1) if cell.text)
            message = f"this row has {count} cells, but there {'is' if width == 1 else 'are'} {counted(width, 'heading')}"
            hint = "if a cell has the separator in it, put that cell in quotes (in Markdown, write \\|); or add a heading"
            findings.error(extra[0].span, "unread-cell", message, hint)
            kept[-1] = kept[-1]._replace(text=", ".join(texts(filled([kept[-1], *extra]))))
            overfull.append(kept)
        cut.append(kept)
    return cut, overfull


def _check_headings(headings: Row, rows: list[Row], findings: Findings) -> None:
    for place in range(1, len(rows[0])):
        cells = [row[place] for row in rows]
        if not (odd := filled(cells)):
            continue
        if headings and not headings[place].text:
            message = "this row has more cells than headings, so they get a column of their own"
        elif not headings and any(cell.absent for cell in cells) and place > 1:
            message = "this row has more cells than others, so they get a column of their own"
        else:
            continue
        tell(findings, odd[0].span, message, "give it a heading; if a cell was cut in two, put it in quotes")


def _without_repeats(rows: list[Row], headings: Row, findings: Findings) -> list[Row]:
    names, kept = texts(headings), []
    for row in rows:
        if texts(row) == names:
            findings.warning(
                row[0].span, "unread-cell", "this row is left out, since it repeats the headings", "delete it"
            )
        else:
            kept.append(row)
    return kept


def _without_notes(rows: list[Row], has_numbers: bool, findings: Findings) -> list[Row]:
    """A row with only its first cell is a note, unless that is like the other keys."""
    full = [at for at, row in enumerate(rows) if filled(row[1:])]
    most_words = max((len(rows[at][0].text.split()) for at in full), default=0)

    def is_a_key(at: int, row: Row) -> bool:
        if has_numbers:
            return notation.is_key(row[0].text)
        is_last = not full or at > full[-1]
        return len(row) == 2 and not row[1].absent and (not is_last or len(row[0].text.split()) <= most_words)

    kept = []
    for at, row in enumerate(rows):
        if filled(row[1:]) or is_a_key(at, row):
            kept.append(row)
        elif row[0].text:
            _leave_out(row[0], findings)
    return kept


def _leave_out(cell: Cell, findings: Findings) -> None:
    message = "this row is left out, since it has only one cell"
    findings.warning(cell.span, "unread-cell", message, "if it belongs to the table, fill it in")
