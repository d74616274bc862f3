"""Reads books as plain YAML, and lays one over another."""

import re
from fractions import Fraction
from functools import cached_property

from ruamel.yaml import YAML

from rulewright.base.limits import Limits
from rulewright.formula.parser import parse
from rulewright.source.nodes import typed_scalar

SECTIONS = ("dice", "ladders", "constants", "tables", "sheets", "roster", "rules", "modifiers")


class Written:
    """A scalar or a list, the book it stands in, and what it replaced."""

    def __init__(self, raw, book=0, previous=None):
        self.raw, self.book, self.previous = raw, book, previous

    @cached_property
    def tree(self):
        text = self.raw if isinstance(self.raw, str) else f"[{', '.join(self.raw)}]"
        return parse(typed_scalar("formula", text), Limits())

    @cached_property
    def items(self):
        items = self.raw if isinstance(self.raw, list) else [self.raw]
        return [old for item in items for old in (self.previous.items if item == "previous" else [item])]

    def before(self, book):
        return self if self.book < book else self.previous.before(book)


def stack(*texts):
    """The sections of the finished book. A table's `rows` are a list, with the newest book's first."""
    finished = {section: {} for section in SECTIONS}
    for number, text in enumerate(texts):
        book = YAML(typ="base").load(text)
        for path in book.get("remove", []):
            *holders, name = path.split(".")
            holder = finished
            for step in holders:
                holder = holder[step]
            del holder[name]
        for part in (book, book.get("change", {})):
            _merge(finished, {name: part[name] for name in SECTIONS if name in part}, number, ())
    return finished


def _merge(old, new, book, path):
    for name, value in new.items():
        is_input = (path[::2], len(path)) in ((("sheets",), 2), (("rules", "inputs"), 3))
        if is_input and isinstance(value, str):
            value = {"type": value}
        if name == "rows" and path[0] == "tables":
            old[name] = [_rows(value, list(old.get("columns", [""])), book), *old.get(name, [])]
        elif isinstance(value, dict):
            _merge(old.setdefault(name, {}), value, book, (*path, name))
        else:
            old[name] = Written(value, book, old.get(name))


def _rows(rows, columns, book):
    def cells(row):
        if not isinstance(row, dict):
            row = dict(zip(columns, [row] if columns == [""] else row, strict=True))
        return {column: Written(cell, book) for column, cell in row.items()}

    return {key: cells(row) for key, row in rows.items()}


def covers(row, key):
    """Whether a row's key, as written, takes in this number or word."""
    if isinstance(key, str):
        return row == key
    number = r"(-?[0-9.]+)"
    forms = {
        "N": lambda n: key == n,
        r"N\+": lambda n: key >= n,
        "under N": lambda n: key < n,
        "over N": lambda n: key > n,
        "N-N": lambda low, high: low <= key <= high,
        "N to N": lambda low, high: low <= key <= high,
        "over N to N": lambda low, high: low < key <= high,
        "N to under N": lambda low, high: low <= key < high,
    }
    for form, holds in forms.items():
        if found := re.fullmatch(form.replace("N", number), row):
            return holds(*map(Fraction, found.groups()))
    assert row == "else", row
    return False


def row_for(versions, key):
    """The cells for a key, and the older rows beneath them. None if no row has it."""
    for wanted in (lambda row: covers(row, key), lambda row: row == "else"):
        for age, rows in enumerate(versions):
            for row, cells in rows.items():
                if wanted(row):
                    return cells, versions[age + 1 :]
    return None
