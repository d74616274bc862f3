"""What sets one book apart from another, entry by entry, and the rules that this reaches."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rulewright.book.model import SECTIONS
from rulewright.check import row_keys
from rulewright.check.queries import Checked
from rulewright.check.state import entry_origin
from rulewright.program.nodes import Call, Const, Node, Throw
from rulewright.program.rules import Rule
from rulewright.report.entries import describe
from rulewright.report.final_rows import FinalRow, final_rows
from rulewright.values.dice import Pool

_Place = tuple[str, str]
"""A section, and the name of an entry."""

_SECTION_OF = {
    "rule": "rules", "constant": "constants", "roster": "roster", "table": "tables", "row": "tables",
    "sheet": "sheets", "derived": "sheets", "ladder": "ladders", "maneuver": "maneuvers", "condition": "conditions",
}  # fmt: skip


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

    @property
    def path(self) -> str:
        return ".".join(filter(None, [self.section, self.name, self.part]))

    @property
    def only_stands_beside(self) -> bool:
        """A new entry alters nothing that was there, unless it is a modifier. Nor does a sheet's new field."""
        if self.action == "added" and self.section == "sheets":
            return "." not in self.part
        return self.action == "added" and not self.part and self.section != "modifiers"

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
                yield Difference("added", section, name, "", "", told, new[name].span.place)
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
        whole = after.model[section][name].text("key") != "number"
        yield from _rows(name, final_rows(before, name), final_rows(after, name), whole, fallback)


def _rows(
    table: str, old: list[FinalRow], new: list[FinalRow], whole: bool, fallback: str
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
            was = "; ".join(
                ("" if other.key == row.key else f"{other.key}: ") + ", ".join(other.cells)
                for other in replaced
            )
            action, now = "changed" if replaced else "added", ", ".join(row.cells)
            yield Difference(action, "tables", table, f"rows.{row.key}", was, now, row.source or fallback)
    for row in old:
        if (row.key, row.cells) not in kept and not any(map(row.overlaps, new)):
            was = ", ".join(row.cells)
            yield Difference("removed", "tables", table, f"rows.{row.key}", was, "", fallback)


def rules_reached(before: Checked, after: Checked, found: list[Difference]) -> dict[str, list[str]]:
    """Each rule that both books have, with the differing entries that its answers can depend on."""
    changed = list(dict.fromkeys((one.section, one.name) for one in found if not one.only_stands_beside))
    uses: dict[_Place, set[_Place]] = {}
    for book in (before, after):
        for rule in book.program.rules.values():
            uses.setdefault(_place_of(rule.id), set()).update(_used_by(book, rule))
        for name, modifier in book.model["modifiers"].items():
            for target in modifier.words("to"):
                uses.setdefault(("rules", target.text.partition(".")[0]), set()).add(("modifiers", name))
    reached = {}
    for name in after.model["rules"]:
        seen, waiting = set(), [("rules", name)]
        while waiting:
            if (place := waiting.pop()) not in seen:
                seen.add(place)
                waiting += uses.get(place, ())
        if name in before.model["rules"] and (causes := [".".join(one) for one in changed if one in seen]):
            reached[name] = causes
    return reached


def _place_of(rule_id: str) -> _Place:
    kind, _, name = rule_id.partition(":")
    return _SECTION_OF.get(kind, kind), name.partition("@")[0].partition(".")[0]


def _used_by(book: Checked, rule: Rule) -> Iterator[_Place]:
    bodies: list[Node] = [slot.body for slot in rule.slots.values() if slot.body]
    takes_pools = any(given.type.kind == "pool" or given.type.is_record for given in rule.inputs.values())
    for node in rule.reach(*rule.roots(), *bodies):
        if isinstance(node, Call):
            yield _place_of(node.rule)
        if (type := node.type.of or node.type).kind in ("ladder", "sheet"):
            yield _SECTION_OF[type.kind], type.name
        if isinstance(node, Const) and isinstance(node.value, Pool):
            yield from (("dice", die.name) for die, _ in node.value.dice)
        if isinstance(node, Throw) and takes_pools and not isinstance(node.pool, Const):
            # A pool that is passed in may hold any die.
            yield from (("dice", name) for name in book.model["dice"])
