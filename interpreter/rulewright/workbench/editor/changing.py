"""Starts the `change` block for one part of an entry, inside whatever the file has under `change` already."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import InputError
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile, Span
from rulewright.book.model import Entry, Model, Value
from rulewright.book.shapes import OPERATIONS
from rulewright.check.final_rows import FinalRow, final_rows
from rulewright.check.queries import Checked
from rulewright.source.decode import decode
from rulewright.source.nodes import Mapping, Node, Scalar
from rulewright.source.reader import read_yaml
from rulewright.workbench.state import Draft, Workbench

_STEP = "  "
_FORMULAS = (*OPERATIONS, "when", "policy", "most", "lasts", "result", "while")
_FORMULAS_WITHIN = ("value", "default", "is", "to", "when")


class Line(NamedTuple):
    key: str
    value: str
    note: str = ""


def change(bench: Workbench, file: str, text: str, sound: str, path: list[str]) -> dict[str, Any]:
    """`path` is such as `rules, attack, steps, aim`. `sound` is the last text that had no errors.

    It gives where to `insert` what, if anything, and then what to `select`, in lines and columns from 1.
    """
    book = bench.drafted(Draft(file, sound)).book
    owner = _part_at(book, path[:3] if path[:1] == ["tables"] else path)
    if _is_own(book, path):
        span = owner.key.span
        return {"file": Path(span.source.name).as_posix(), "select": [_place(span), _place(span)]}
    if path[0] == "tables":
        entry = book.model["tables"][path[1]]
        row = next((row for row in final_rows(book, path[1]) if path[3:] == [row.key]), None)
        if row is None:
            raise InputError("that row is no longer there")
        line = Line(row.key, _cells(entry, row))
    else:
        was = owner.text if isinstance(owner, Value) else owner.text("value")
        line = Line(path[-1], "previous", f"previous is {' '.join(was.split())}")
    return {"file": file, **started(text, ["change", *path[:-1]], line)}


def path_to(model: Model, section: str, name: str, heading: str, item: str) -> list[str] | None:
    """Of the formula that stands for an item of an entry's description, if there is one to change."""
    if heading == "modifiers" or section in ("tables", "ladders", "dice"):
        return None
    entry: Entry | None = model[section][name]
    path = [section, name]
    if heading not in ("details", "result", "fields") or (heading, section) == ("fields", "conditions"):
        entry, path = entry and entry.part(heading), [*path, heading]
    part = entry.children.get(item) if entry else None
    if isinstance(part, Entry):
        key = next(
            (key for key in _FORMULAS_WITHIN if part.get(key) and (key != "to" or part.get("set"))), None
        )
        return [*path, item, *[key] * (key != "value")] if key else None
    if section == "constants":
        return path if item == "value" else None
    is_field = section == "roster" and item not in ("sheet", "from")
    return [*path, item] if part and (is_field or heading == "costs" or item in _FORMULAS) else None


def _part_at(book: Checked, path: list[str]) -> Entry | Value:
    part: Entry | Value | None = book.model.sections.get(path[0], {}).get(path[1]) if path[1:] else None
    for key in path[2:]:
        part = part.children.get(key) if isinstance(part, Entry) else None
    if part is None:
        raise InputError(f"there is no '{'.'.join(path)}' to change")
    return part


def _is_own(book: Checked, path: list[str]) -> bool:
    """What the top book added itself is edited where it stands."""
    top = book.model.layers[-1]
    longest = 2 if path[0] == "tables" else len(path)
    parts = [_part_at(book, path[:length]) for length in range(2, longest + 1)]
    return any(isinstance(part, Entry) and part.layer is top for part in parts)


def _cells(table: Entry, row: FinalRow) -> str:
    columns = table.entries("columns")
    if not columns:
        return _quoted(row.cells[0])
    cells = (f"{name}: {_quoted(cell)}" for name, cell in zip(columns, row.cells, strict=True))
    return "{" + ", ".join(cells) + "}"


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"(\w|-[0-9]|\+)[\w +*/().%<>=-]*(?<! )", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _place(span: Span, *, end: bool = False) -> tuple[int, int]:
    return span.source.locate(span.end if end else span.start)


def started(text: str, parents: Sequence[str], line: Line) -> dict[str, Any]:
    """Touches nothing that is written. If the line is there already, it only selects it."""
    source, root = _parsed(text)
    node: Node = root
    key: Scalar | None = None
    missing = list(parents)
    while missing and isinstance(node, Mapping) and missing[0] in node.values:
        key, node = node.keys[missing[0]], node.values[missing[0]]
        missing.pop(0)
    if not missing and isinstance(node, Mapping) and line.key in node.values:
        return {"select": _selection(node.values[line.key])}
    if isinstance(node, Mapping) and source.text[node.span.start] == "{":
        inner = f"{_quoted(line.key)}: {line.value}"
        written = "".join(f"{name}: {{" for name in missing) + inner + "}" * len(missing)
        row, column = _place(node.span)
        insert = (row, column + 1, written + ", " * bool(node.values))
    elif isinstance(node, Mapping) or (isinstance(node, Scalar) and not node.text and not node.quoted):
        insert = _as_a_block(source, key, node, missing, line)
    else:
        raise InputError(f"line {node.span.line} should hold names and their values; mend it first")
    written_now = _node_at(_inserted(text, *insert), [*parents, line.key])
    return {"insert": insert, "select": _selection(written_now)}


def _as_a_block(
    source: SourceFile, key: Scalar | None, node: Node, missing: list[str], line: Line
) -> tuple[int, int, str]:
    rows = source.text.split("\n")
    start, outer = _place(key.span) if key else (0, 0)
    first = next(iter(node.keys.values()), None) if isinstance(node, Mapping) else None
    indent = " " * (_place(first.span)[1] - 1) if first else " " * (outer - 1) + _STEP
    last = start
    for number, row in enumerate(rows[start:], start + 1):
        depth = len(row) - len(row.lstrip())
        if row.strip() and depth >= outer:
            last = number
        elif row.strip() and not row.lstrip().startswith("#"):
            break
    written = [""] * (key is None) + [f"{indent}{_STEP * depth}{name}:" for depth, name in enumerate(missing)]
    indent += _STEP * len(missing)
    written += [f"{indent}# {line.note}"] if line.note else []
    written.append(f"{indent}{_quoted(line.key)}: {line.value}")
    # A column beyond the end of a line means its end, whatever characters the reader has left out of it.
    return last, 2 * len(source.text), "".join(f"\n{row}" for row in written)


def _parsed(text: str) -> tuple[SourceFile, Mapping]:
    findings, limits = Findings(), Limits()
    source = decode("", text, findings, limits)
    root = source and read_yaml(source, findings, limits)
    if findings.errors or source is None or not isinstance(root, Mapping):
        raise InputError("the file cannot be read as it stands; mend its errors first")
    return source, root


def _inserted(text: str, row: int, column: int, written: str) -> str:
    rows = text.split("\n")
    rows[row - 1] = rows[row - 1][: column - 1] + written + rows[row - 1][column - 1 :]
    return "\n".join(rows)


def _node_at(text: str, path: Sequence[str]) -> Node:
    node: Node = _parsed(text)[1]
    for name in path:
        if not (isinstance(node, Mapping) and name in node.values):
            raise InputError(
                f"there is no telling where '{'.'.join(path)}' should go in this file; type it in"
            )
        node = node.values[name]
    return node


def _selection(node: Node) -> list[tuple[int, int]]:
    if isinstance(node, Mapping) and node.values:
        node = node.values.get("value") or next(iter(node.values.values()))
    return [_place(node.span), _place(node.span, end=True)]
