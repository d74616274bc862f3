"""Finding one's way: the bundled books, a book's contents, and its entries by name."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from rulewright.ask.catalog import rules_of
from rulewright.base.errors import InputError
from rulewright.base.limits import Limits
from rulewright.base.wording import nearest
from rulewright.book.model import SECTIONS, Model, text_of, words_of
from rulewright.book.shelf import COOKBOOK, bundled_books, main_file
from rulewright.check.queries import Checked
from rulewright.report.entries import Description, Item, describe, describe_member, describe_tag, tags_in
from rulewright.report.field_uses import FieldUsers
from rulewright.report.wiring import Wiring
from rulewright.source.reader import glance_at
from rulewright.values.types import Type


@dataclass(frozen=True, slots=True)
class BundledBook:
    id: str
    title: str
    doc: str
    extends: tuple[str, ...]
    cookbook: bool
    """Whether it is one of the short house rules."""


def bundled() -> list[BundledBook]:
    """Reads each book's main file, and checks nothing."""
    found = []
    for name, path in bundled_books().items():
        head = glance_at((main_file(path) or path).read_bytes(), Limits())
        title, doc = (text_of(head[key]) if key in head else "" for key in ("title", "doc"))
        extends = tuple(word.text for word in words_of(head.get("extends")))
        found.append(BundledBook(name, title, doc.strip(), extends, path.parent.name == COOKBOOK))
    return found


def contents(book: Checked) -> dict[str, Any]:
    """The books in the stack, and the entries of each section, ready for `json.dumps`."""
    model = book.model
    sections: dict[str, Any] = {
        section: [{"name": name, "doc": entry.doc} for name, entry in entries.items()]
        for section, entries in model.sections.items()
    }
    sections["rules"] = [asdict(rule) for rule in rules_of(book).values()]
    top = {"id": book.top("id"), "title": book.top("title"), "doc": book.top("doc")}
    return {**top, "books": [layer.id for layer in model.layers], **sections, "tags": tags_in(book)}


def look_up(book: Checked, name: str) -> list[Description]:
    """Every entry or tag with this name. `section.name` picks one, and a section's own name gives all of it.

    `entry.member` gives one step, input, effect or field. A field comes with all that sets it and reads it.
    """
    found = _named(book, name)
    if not any(one.section in ("sheets", "conditions") for one in found):
        return found
    users = FieldUsers(Wiring(book))
    return [replace(one, uses=tuple(users.of(*field) for field in _fields(book, one, name))) for one in found]


def _fields(book: Checked, described: Description, asked: str) -> list[tuple[str, str]]:
    """Each with its sheet. A condition is a field of its holder."""
    name = described.name
    fields = book.program.records.get(Type("sheet", name), {})
    owner, _, member = asked.rpartition(".")
    if described.section not in ("sheets", "conditions"):
        return []
    if owner == name and member in fields:
        return [(name, member)]
    if described.section == "conditions":
        return [(book.program.conditions[name].kept_in.sheet, name)]
    return [(name, field) for field in fields]


def _named(book: Checked, name: str) -> list[Description]:
    model = book.model
    places = [(section, other) for section, entries in model.sections.items() for other in entries]
    tags = [tag for tag in tags_in(book) if name in (tag, f"tags.{tag}", f"tag.{tag}", "tags")]
    named = [
        (section, other)
        for section, other in places
        if name in (other, f"{section}.{other}", f"{SECTIONS[section]}.{other}")
    ]
    if (found := named or [place for place in places if place[0] == name]) or tags:
        return [*(describe(book, *place) for place in found), *(describe_tag(book, tag) for tag in tags)]
    owner, _, member = name.rpartition(".")
    for section in ("rules", "maneuvers", "sheets", "conditions"):
        if owner in model[section] and (part := describe_member(book, section, owner, member)):
            return [part]
    if member in book.program.conditions and book.program.conditions[member].kept_in.sheet == owner:
        held = Item(member, f"list of {member}", "", model["conditions"][member].doc)
        return [replace(describe(book, "sheets", owner), parts={"fields": [held]}, history=[])]
    if name in (*SECTIONS, "tags"):
        raise InputError(f"'{book.top('id')}' has no {name}")
    raise InputError(
        f"'{book.top('id')}' has no entry called '{name}'; {_hint(model, places, name, tags_in(book))}"
    )


def _hint(model: Model, places: list[tuple[str, str]], name: str, tags: list[str]) -> str:
    for edit in reversed(model.edits):
        if edit.action == "remove" and len(edit.path) == 2 and name in (edit.path[1], ".".join(edit.path)):
            return f"it is removed at {edit.span.place}"
    words = name.split(".")
    if owner := next((word for word in words if any(word == other for _, other in places)), None):
        entries = [model[section][other] for section, other in places if other == owner]
        parts = (None, "inputs", "steps", "effects")
        members = [member for entry in entries for part in parts for member in entry.entries(part)]
        members = [member for member in members if member not in parts]
        close = nearest(words[-1], members) if words[-1] != owner else None
        return f"did you mean '{owner}.{close}'?" if close else f"did you mean '{owner}'?"
    for section, other in places:
        for part in ("inputs", "steps", "effects"):
            if name in model[section][other].entries(part):
                return f"it is one of the {part} of '{other}': ask for {other}.{name}"
    if sheet := next((other for other, entry in model["sheets"].items() if entry.part(name)), None):
        return f"it is one of the fields of '{sheet}': ask for {sheet}.{name}"
    close = nearest(
        name, [f"{section}.{other}" if "." in name else other for section, other in places] + tags
    )
    alike = [other for _, other in places if name.casefold() in other.casefold()] if name else []
    guesses = [f"'{guess}'" for guess in dict.fromkeys(filter(None, [close, *alike]))]
    return f"did you mean {' or '.join(guesses[:5])}?" if guesses else "leave the name out to list them all"
