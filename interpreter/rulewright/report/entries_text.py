"""A book's contents, and the description of one entry, as text for a terminal."""

import re
from collections.abc import Iterator
from itertools import groupby

from rulewright.book.model import Entry
from rulewright.check.queries import Checked
from rulewright.report.entries import Description, Item, tags_in
from rulewright.report.field_uses import FieldUses
from rulewright.report.grid import columns, one_line, wrapped

_MOST_SETTERS = 5


def first_sentence(doc: str) -> str:
    return re.split(r"(?<=[.!?]) (?=[A-Z])", " ".join(doc.split()), maxsplit=1)[0]


def contents_text(book: Checked, width: int) -> Iterator[str]:
    """The rules with what they must be given, then the names in the other sections."""
    *under, top = book.model.layers
    yield one_line(f"{top.id}: {top.title}" if top.title else top.id)
    if under:
        yield from wrapped(f"over {', '.join(layer.id for layer in under)}", width)
    yield from wrapped(top.doc, width, "  ")
    if rules := book.model["rules"]:
        yield from ("", "rules")
        for rule in rules.values():
            yield f"  {one_line(_signature(rule))}"
            yield from wrapped(first_sentence(rule.doc), width, "      ")
    others = [(name, ", ".join(entries)) for name, entries in book.model.sections.items() if entries]
    others.append(("tags", ", ".join(tags_in(book))))
    if others := [row for row in others if row[0] != "rules" and row[1]]:
        yield ""
        yield from columns(others, indent="", wrap_at=width)


def _signature(rule: Entry) -> str:
    inputs = rule.entries("inputs")
    needed = [name for name, given in inputs.items() if not given.get("default")]
    return f"{rule.name}({', '.join(needed + ['...'] * (len(needed) < len(inputs)))})"


def description_text(described: Description, width: int) -> Iterator[str]:
    tags = f"  [{', '.join(described.tags)}]" if described.tags else ""
    yield one_line(f"{described.noun} {described.name}{tags}")
    yield from wrapped(described.doc, width, "  ")
    if described.rows:
        yield from _table(described, width)
    else:
        for heading, items in described.parts.items():
            yield from [""] if heading == "details" else ["", heading]
            yield from _items(items, width, named=heading != "result")
    if len(described.uses) == 1:
        yield from _uses(described.uses[0], width)
    elif described.uses:
        yield from _uses_in_brief(described, width)
    yield from ("", "shaped by") if described.history else ()
    rows = []
    for book, shapings in groupby(described.history, key=lambda shaping: shaping.book):
        for number, shaping in enumerate(shapings):
            what = f"{shaping.action} {shaping.part or 'it'}"
            rows.append(("" if number else book, f"{shaping.file}:{shaping.line}", what))
    yield from columns(rows)


def _uses(uses: FieldUses, width: int) -> Iterator[str]:
    if uses.rests_on:
        rows = [
            (field, ", ".join(one.path for one in uses.set_by if one.how == field)) for field in uses.rests_on
        ]
        yield from ("", "set by way of", *columns(rows, wrap_at=width))
    else:
        rows = [(one.path, one.how) for one in uses.set_by] or [("nothing in a fight", "")]
        yield from ("", "set by", *columns(rows, wrap_at=width))
    readers = [
        (section, ", ".join(one.path for one in uses.read_by if one.section == section))
        for section in dict.fromkeys(one.section for one in uses.read_by)
    ]
    yield from ("", "read by", *columns(readers or [("nothing", "")], wrap_at=width))
    if uses.waited_on_by:
        yield from (
            "",
            "waited on by",
            *columns([(one.path, one.how) for one in uses.waited_on_by], wrap_at=width),
        )


def _uses_in_brief(described: Description, width: int) -> Iterator[str]:
    rows = []
    for uses in described.uses:
        names = list(dict.fromkeys(one.name for one in uses.set_by if one.section != "conditions"))
        more = f" and {len(names) - _MOST_SETTERS} more" * (len(names) > _MOST_SETTERS)
        rows += (
            [(uses.field.partition(".")[2], ", ".join(names[:_MOST_SETTERS]) + more)]
            if names and not uses.rests_on
            else []
        )
    if rows:
        yield from ("", f"set by (ask for {described.name}.FIELD to see how, and who reads it)")
        yield from columns(rows, wrap_at=width)


def _items(items: list[Item], width: int, *, named: bool) -> Iterator[str]:
    rows = []
    for item in items:
        lines = [f"{item.text} ({item.source})" if item.source else item.text]
        lines += [f"previous: {text}" for text in item.previous]
        lines += [f"# {item.doc}"] if item.doc else []
        first, *rest = [line for line in lines if line] or [""]
        rows += [(item.name if named else "", item.type, first), *(("", "", line) for line in rest)]
    yield from columns(rows, wrap_at=width)


def _table(described: Description, width: int) -> Iterator[str]:
    details = {item.name: item.text for item in described.parts["details"]}
    declared = described.parts.get("columns", [])
    heading = [f"key ({details['key']})", *([column.name for column in declared] or [details["value"]])]
    rows = [[*heading, ""], *([row.key, *row.cells, row.source or ""] for row in described.rows)]
    cited = any(row.source for row in described.rows)
    yield ""
    yield from columns([row if cited else row[:-1] for row in rows], wrap_at=0 if cited else width)
    if any(column.doc for column in declared):
        yield from ("", "columns")
        yield from _items(declared, width, named=True)
