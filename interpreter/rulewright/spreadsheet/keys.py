"""Reads a column of cells as the keys of a table's rows, and finds those that overlap or leave a gap."""

import re
from contextlib import suppress
from typing import NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.base.wording import listed
from rulewright.check import row_keys
from rulewright.program.nodes import Interval
from rulewright.source.nodes import Scalar
from rulewright.spreadsheet import notation
from rulewright.spreadsheet.grid import Cell, Row, quoted, tell, texts
from rulewright.spreadsheet.notation import UNREAD

_PAIR = re.compile(r"((?:[0-9]{1,9}[-–])?[0-9]{1,9})([,./])([0-9]{1,9}(?:[-–][0-9]{1,9}|\+)?)")
_HUNDRED = re.compile("(?<![0-9.,])00$")


class Keys(NamedTuple):
    type: str
    """`integer` or `number`; empty for words."""
    written: list[list[str]]
    """For each cell: `2, 12` makes two rows."""


def are_numbers(cells: Row) -> bool:
    return bool(cells) and 2 * sum(map(notation.is_key, texts(cells))) >= len(cells)


def has_a_range(cells: Row) -> bool:
    return any(notation.is_key(text) and not notation.is_number(text) for text in texts(cells))


def run_on(cells: Row) -> bool:
    """Whether they are all keys, with no overlap and no gap."""
    if len(cells) < 2 or not are_numbers(cells):
        return False
    findings = Findings()
    number_keys(cells, "", None, findings)
    return all(found.code == "import-guess" for found in findings.all)


def word_keys(cells: Row, findings: Findings) -> Keys:
    first: dict[str, Cell] = {}
    written = []
    for cell in cells:
        word = notation.name_for(cell.text, "row")
        if not re.search(r"\w", cell.text):
            findings.add(notation.unread(cell.text, "a word").diagnostic(cell.span))
            word = f"{UNREAD} {cell.text}".strip()
        elif (other := first.setdefault(word, cell)) is not cell:
            _report_repeat(cell, other, findings)
        elif word != re.sub("[- ]", "_", cell.text.lower()):
            message = f"{quoted([cell])} cannot be a ladder's word as it stands, so it becomes '{word}'"
            tell(findings, cell.span, message, "rename it if you like")
        written.append([word])
    return Keys("", written)


def number_keys(
    cells: Row, heading: str, mark: str | None, findings: Findings, given: str | None = None
) -> Keys:
    """`mark` is the file's decimal sign, and `given` the one that the user named."""
    pairs = _pairs(cells, heading, given, findings)
    parts = [pairs.get(cell.text) or notation.key_parts(cell.text) for cell in cells]
    marks = ["." if cell.exact else mark for cell in cells]
    whole = all(_is_whole(part, own) for some, own in zip(parts, marks, strict=True) for part in some)
    top = notation.top_of_throw(heading)
    if meant := _last_zero(cells, top, findings):
        parts[-1] = [meant]
    written, held = [], []
    for cell, some, own in zip(cells, parts, marks, strict=True):
        try:
            keys = [_key(part, own, whole, is_first=cell is cells[0] and len(some) == 1) for part in some]
            stretches = [
                row_keys.read_key(Scalar(key, cell.span), None, whole) for key in keys if key != "else"
            ]
        except Fault as fault:
            findings.add(fault.diagnostic(cell.span))
            keys, stretches = [f"{UNREAD} {cell.text}".strip()], []
        if len(stretches) > 1:
            stretches = _joined(stretches) if whole else stretches
            keys = [row_keys.label(stretch, None, whole) for stretch in stretches]
        written.append(keys)
        held += [(stretch, cell) for stretch in stretches]
    fallbacks = [cell for cell, keys in zip(cells, written, strict=True) if keys == ["else"]]
    for cell in fallbacks[1:]:
        _report_repeat(cell, fallbacks[0], findings)
    gaps = _compare(held, whole, findings)
    if top and held and all(keys.high is not None and keys.high < top for keys, _ in held):
        reached, cell = max(held, key=lambda pair: pair[0].high or 0)
        between = Interval(reached.high, top)
        gaps += [(gap, cell) for gap in row_keys.uncovered(between, [reached], whole)]
    if gaps and not fallbacks and not any(keys[0].startswith(UNREAD) for keys in written):
        message = f"there is no row for {listed((row_keys.label(gap, None, whole) for gap, _ in gaps), 'or')}"
        findings.warning(gaps[0][1].span, "row-gap", message, "add a row, widen one, or add an 'else' row")
    return Keys("integer" if whole else "number", written)


def _last_zero(cells: Row, top: int | None, findings: Findings) -> str | None:
    """The key that a 0 in the last row stands for, where it is a die's highest face."""
    if len(cells) < 2 or cells[-1].text != "0":
        return None
    if re.search(r"(?<!\d)99$", cells[-2].text):
        key, reason = "100", "since a spreadsheet makes 0 of 00"
    elif top == 10 and re.search(r"(?<!\d)9$", cells[-2].text):
        key, reason = "10", "as on the die"
    else:
        return None
    tell(findings, cells[-1].span, f"this 0 is read as {key}, {reason}", "if it is zero, put its row first")
    return key


def _pairs(cells: Row, heading: str, given: str | None, findings: Findings) -> dict[str, list[str]]:
    """Those cells like `4,5` that are two keys, and not one fraction. They are all one or all the other."""
    found = [(cell, pair) for cell in cells if (pair := _PAIR.fullmatch(cell.text))]
    # `1,000` is neither, but `99,100` is two keys.
    found = [(cell, pair) for cell, pair in found if _adjacent(pair) or not re.match(r"\d{3}(?!\d)", pair[3])]
    rolled = notation.names_a_throw(heading)
    found = [(cell, pair) for cell, pair in found if rolled or pair[2] == ","]
    pairs = {cell.text: [pair[1], pair[3]] for cell, pair in found}
    if not pairs or (given and not rolled):
        return pairs if given == "." else {}
    cell, pair = found[0]
    as_two = f"the two keys {pair[1]} and {pair[3]}"
    if rolled:
        if pair[2] != ",":
            message = f"'{cell.text}' is read as {as_two}, since the keys are rolled"
            tell(findings, cell.span, message, "if it is a fraction, give the column another heading")
        return pairs
    others = [other for other in cells if other.text not in pairs]
    split = [cell._replace(text=", ".join(pairs[cell.text])) for cell, _ in found]
    adjacent = all(_adjacent(pair) for _, pair in found)
    apart = not set(texts(others)) & {part for parts in pairs.values() for part in parts}
    if all(_is_whole(text, ",") for text in texts(others)) and (
        (adjacent and apart) or (has_a_range(others) and run_on(others + split))
    ):
        tell(
            findings, cell.span, f"'{cell.text}' is read as {as_two}", "if it is a fraction, add --decimal ,"
        )
        return pairs
    message = f"'{cell.text}' is read as {pair[1]}.{pair[3]}"
    tell(findings, cell.span, message, f"for {as_two}, add --decimal .")
    return {}


def _adjacent(pair: re.Match[str]) -> bool:
    return pair[1].isdigit() and pair[3].isdigit() and int(pair[1]) + 1 == int(_HUNDRED.sub("100", pair[3]))


def _is_whole(text: str, mark: str | None) -> bool:
    with suppress(Fault):
        return all(end.lstrip("-").isdigit() for end in notation.key(text, mark)[1])
    return True


def _key(text: str, mark: str | None, whole: bool, is_first: bool) -> str:
    form, ends = notation.key(text, mark)
    # A percentile table ends with 00, which is a hundred.
    if _HUNDRED.search(text) and (len(ends) > 1 or not is_first):
        ends[-1] = "100"
    if form == "up to {}":
        if not whole:
            hint = "write where the row starts too, as in '0 to 6.5'"
            raise Fault("unread-cell", f"'{text}' has no lower end, and the keys have fractions", hint)
        form, ends = "under {}", [str(int(ends[0]) + 1)]
    if form == "{} to {}" and not any(end.startswith("-") for end in ends):
        form = "{}-{}"
    return form.format(*ends)


def as_heading(cell: Cell, mark: str | None) -> str | None:
    """A heading that is a number or a range, written as a row's key would be."""
    findings = Findings()
    keys = number_keys([cell], "", mark, findings).written[0]
    return keys[0] if len(keys) == 1 and not findings.errors and keys != ["else"] else None


def _joined(stretches: list[Interval]) -> list[Interval]:
    joined: list[Interval] = []
    for stretch in sorted(stretches, key=row_keys.start):
        if joined and joined[-1].high is not None and joined[-1].high + 1 == stretch.low:
            stretch = Interval(joined.pop().low, stretch.high)
        joined.append(stretch)
    return joined


def _compare(
    held: list[tuple[Interval, Cell]], whole: bool, findings: Findings
) -> list[tuple[Interval, Cell]]:
    """Reports the overlaps, and gives the gaps, each with the cell after it."""
    gaps = []
    rising = sorted(held, key=lambda pair: row_keys.start(pair[0]))
    if not rising:
        return []
    reached, other = rising[0]
    for keys, cell in rising[1:]:
        first, second = sorted([other, cell], key=lambda one: one.span.start)
        if keys == reached:
            _report_repeat(second, first, findings)
        elif shared := row_keys.overlap(reached, keys, whole):
            rows = f"{quoted([first])} (line {first.span.line}) and {quoted([second])}"
            message = f"{row_keys.label(shared, None, whole)} has two rows, which overlap: {rows}"
            hint = "narrow one of them" + ("" if whole else "; 'over 6 to 12' leaves an end out")
            findings.error(second.span, "row-overlap", message, hint)
        else:
            between = Interval(reached.high, keys.low)
            gaps += [(gap, cell) for gap in row_keys.uncovered(between, [reached, keys], whole)]
        if row_keys.uncovered(keys, [reached], whole):
            reached, other = keys, cell
    return gaps


def _report_repeat(cell: Cell, other: Cell, findings: Findings) -> None:
    message = f"{quoted([cell])} has a row already, on line {other.span.line}"
    findings.error(
        cell.span, "unread-cell", message, "keep one of the two, or name another column with --key"
    )
