"""What sets one book apart from another, entry by entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rulewright.book.model import SECTIONS
from rulewright.check import row_keys
from rulewright.check.final_rows import FinalRow, final_rows
from rulewright.check.queries import Checked
from rulewright.check.state import entry_origin
from rulewright.report.entries import describe


@dataclass(frozen=True, slots=True)
class Difference:
    action: str
    """`added`, `changed` or `removed`."""
    section: str
    name: str
    part: str
    """Within the entry, such as `steps.aim`; empty for the whole of it."""
    before: str
    after: str
    source: str | None
    """The file and line that did it, where that is known."""
    is_trigger: bool = False

    @property
    def path(self) -> str:
        return ".".join(filter(None, [self.section, self.name, self.part]))

    @property
    def only_stands_beside(self) -> bool:
        """A new entry alters nothing that was there, unless it is a modifier or a trigger. Nor does a new field."""
        if self.action == "added" and self.section == "sheets":
            return "." not in self.part
        return (
            self.action == "added" and not self.part and self.section != "modifiers" and not self.is_trigger
        )

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("action", "path", "before", "after", "source")}


def differences(before: Checked, after: Checked) -> Iterator[Difference]:
    """Prose and tags are left out, since they change no answer."""
    for section in SECTIONS:
        old, new = before.model[section], after.model[section]
        for name in new | old:
            if name not in new:
                yield Difference("removed", section, name, "", "", "", _removal(after, section, name))
            elif name not in old:
                details = _parts(after, section, name) if section in ("modifiers", "constants") else {}
                told = ", ".join(f"{part} {text}".strip() for part, (text, _, _) in details.items())
                waits = section == "maneuvers" and after.program.maneuvers[name].is_trigger
                yield Difference("added", section, name, "", "", told, new[name].span.place, waits)
            else:
                yield from _within(before, after, section, name)


def _removal(book: Checked, *path: str) -> str | None:
    edits = (edit for edit in book.model.edits if edit.action == "remove" and edit.path == path)
    return next((edit.span.place for edit in edits), None)


def _parts(book: Checked, section: str, name: str) -> dict[str, tuple[str, tuple[str, ...], str | None]]:
    """By path: what is written, what its `previous` stands for, and where a house rule wrote it."""
    described = describe(book, section, name)
    parts = {}
    for heading, items in described.parts.items():
        for item in items if heading != "modifiers" else ():
            bare = heading in ("details", "result") or section in ("sheets", "roster")
            path = f"{heading}.{item.name}" if not bare else item.name
            is_declared = heading in ("inputs", "columns", "fields") and section != "roster"
            text = ", ".join(filter(None, [item.type if is_declared else "", item.text]))
            parts["" if (heading, path) == ("details", "value") else path] = text, item.previous, item.source
    return parts


def _within(before: Checked, after: Checked, section: str, name: str) -> Iterator[Difference]:
    old, new = _parts(before, section, name), _parts(after, section, name)
    fallback = entry_origin(after.model[section][name]).span.place
    for part in new | old:
        was, now = old.get(part), new.get(part)
        if was and now and was[:2] == now[:2]:
            continue
        action = "changed" if was and now else "added" if now else "removed"
        source = now[2] if now else _removal(after, section, name, *part.split(".", 1))
        texts = was[0] if was else "", now[0] if now else ""
        yield Difference(action, section, name, part, *texts, source or fallback)
    if section == "tables":
        key = after.model[section][name].text("key")
        old_rows, new_rows = final_rows(before, name), final_rows(after, name)
        yield from _rows(name, old_rows, new_rows, after.program.ladders.get(key), key != "number", fallback)


def _taken(row: FinalRow, old: FinalRow, words: Sequence[str] | None, whole: bool) -> str:
    """Which keys `row` has taken from an old one, unless the two are called alike."""
    if old.key == row.key:
        return ""
    shared = [keys for own in row.keys for other in old.keys if (keys := row_keys.overlap(own, other, whole))]
    is_part = old.key != "else" and tuple(shared) != old.keys
    return f"{' and '.join(row_keys.label(keys, words, whole) for keys in shared) if is_part else old.key}: "


def _rows(
    table: str,
    old: list[FinalRow],
    new: list[FinalRow],
    words: Sequence[str] | None,
    whole: bool,
    fallback: str,
) -> Iterator[Difference]:
    """Rows are matched by the keys that they hold, since a new row takes its keys from the old ones."""
    kept = {(row.key, row.cells) for row in old} & {(row.key, row.cells) for row in new}
    for row in new:
        if (row.key, row.cells) in kept:
            continue
        under = [other for other in old if row.overlaps(other)]
        replaced = [other for other in under if other.cells != row.cells]
        covered = sorted((keys for other in under for keys in other.keys), key=row_keys.start)
        if replaced or any(row_keys.uncovered(keys, covered, whole) for keys in row.keys):
            was = "; ".join(_taken(row, other, words, whole) + ", ".join(other.cells) for other in replaced)
            action, now = "changed" if replaced else "added", ", ".join(row.cells)
            yield Difference(action, "tables", table, f"rows.{row.key}", was, now, row.source or fallback)
    for row in old:
        if (row.key, row.cells) not in kept and not any(map(row.overlaps, new)):
            was = ", ".join(row.cells)
            yield Difference("removed", "tables", table, f"rows.{row.key}", was, "", fallback)
