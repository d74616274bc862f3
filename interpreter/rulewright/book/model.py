"""A stack of books as one tree, in which every value remembers who set it and what it replaced.

The tree has the schema's shape, with each short form written out: a step is `{value: ...}`, an input
`{type: ...}`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rulewright.base.diagnostics import Diagnostic
from rulewright.base.positions import SourceFile, Span
from rulewright.book.shelf import Found
from rulewright.book.shown_values import MARK, filled
from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

SECTIONS = {
    "dice": "die",
    "ladders": "ladder",
    "constants": "constant",
    "tables": "table",
    "sheets": "sheet",
    "roster": "roster entry",
    "rules": "rule",
    "modifiers": "modifier",
    "conditions": "condition",
    "maneuvers": "maneuver",
}
"""Each section that books share, and what one of its entries is called."""

NOTES = ("doc", "tags")
"""The keys that any entry may carry."""
PRINTED_AS = "printed_as"
SAY, SAY_ENDED, LABEL = "say", "say_ended", "label"
LABELS, IF_NONE, WHO = "labels", "if_none", "who"

MOST_ITEMS = 10_000
"""In a list that `previous` adds to, which could otherwise double with each book."""

Path = tuple[str, ...]


@dataclass(slots=True, eq=False)
class Layer:
    """One book, as it was written."""

    index: int
    id: str
    title: str
    doc: str
    found: Found
    sources: tuple[SourceFile, ...]
    parts: tuple[Mapping, ...]
    """Its main file, then its chapters."""
    broken: frozenset[Path]
    """The entries that the schema refused."""
    sees: frozenset[int]
    """The indexes of itself and of all that it extends."""
    parents: tuple[int, ...] = ()
    """The index of each book in its `extends`."""
    diagnostics: tuple[Diagnostic, ...] = ()
    """Of reading its files."""


@dataclass(slots=True, eq=False)
class Value:
    """A formula, a word, a list, or the rows of a table."""

    key: Scalar
    node: Node
    layer: Layer
    changed: bool = False
    """Written under `change`."""
    previous: "Value | None" = None
    columns: tuple[str, ...] = ()
    """For rows, the table's columns as their book knew them."""
    is_printed: bool = False
    """A field's `aliases` or `printed_as`, or a key that words a question, such as `label`. None is a formula."""
    is_say: bool = False
    unfilled: "Value | None" = None
    """For a `doc` that has had constants' values written into it, what it was made from."""

    @property
    def as_written(self) -> "Value":
        return self.unfilled or self

    @property
    def is_prose(self) -> bool:
        return self.is_printed or self.is_say or self.key.text in NOTES

    @property
    def text(self) -> str:
        return text_of(self.node)

    @property
    def span(self) -> Span:
        return self.node.span

    def items(self) -> list[Node]:
        """As a list, in which `previous` stands for the old items."""
        found: list[Node] = []
        old = self.previous.items() if self.previous else []
        for item in self.node.items if isinstance(self.node, Sequence) else [self.node]:
            if self.changed and isinstance(item, Scalar) and item.text == "previous":
                found += old if len(found) <= MOST_ITEMS else []
            else:
                found.append(item)
        return found

    def words(self) -> list[Scalar]:
        return [item for item in self.items() if isinstance(item, Scalar)]

    def history(self) -> list["Value"]:
        """Itself, then each value that stood here before."""
        values = [self]
        while earlier := values[-1].previous:
            values.append(earlier)
        return values


@dataclass(slots=True, eq=False)
class Entry:
    """A mapping: a rule, its steps, one step."""

    key: Scalar
    layer: Layer
    """The book that added it."""
    children: dict[str, "Entry | Value"] = field(default_factory=dict)
    changes: list[tuple[Layer, Span]] = field(default_factory=list)
    """The books that changed it, and where."""
    broken: bool = False
    """Its fault has been reported: its name stands, and nothing more is said of it."""

    def copy(self) -> "Entry":
        """For changing. Stacks of books share the entries that they have in common."""
        return replace(self, children=dict(self.children), changes=list(self.changes))

    @property
    def name(self) -> str:
        return self.key.text

    @property
    def span(self) -> Span:
        return self.key.span

    @property
    def doc(self) -> str:
        return self.text("doc").strip()

    @property
    def tags(self) -> list[str]:
        return [word.text for word in self.words("tags")]

    def __getitem__(self, key: str) -> Value:
        value = self.children[key]
        assert isinstance(value, Value)
        return value

    def get(self, key: str) -> Value | None:
        value = self.children.get(key)
        return value if isinstance(value, Value) else None

    def text(self, key: str) -> str:
        return value.text if (value := self.get(key)) else ""

    def is_on(self, key: str) -> bool:
        return self.text(key).lower() in ("true", "yes")

    def words(self, key: str) -> list[Scalar]:
        return value.words() if (value := self.get(key)) else []

    def part(self, key: str) -> "Entry | None":
        part = self.children.get(key)
        return part if isinstance(part, Entry) else None

    def entries(self, key: str | None = None) -> dict[str, "Entry"]:
        """The mappings under a key, such as a rule's steps; with no key, its own."""
        return {name: child for name, child in self._under(key).items() if isinstance(child, Entry)}

    def values(self, key: str | None = None) -> dict[str, Value]:
        return {name: child for name, child in self._under(key).items() if isinstance(child, Value)}

    def formulas(self) -> Iterator[str]:
        """All that it says but its notes, with whatever that replaced, and the keys of its costs."""
        for key, child in self.children.items():
            if isinstance(child, Entry):
                yield from child.formulas()
            elif not child.is_prose:
                yield from (f"{key} {value.text}" if "." in key else value.text for value in child.history())

    def _under(self, key: str | None) -> dict[str, "Entry | Value"]:
        part = self if key is None else self.children.get(key)
        return part.children if isinstance(part, Entry) else {}


class Edit(NamedTuple):
    """One thing that a book did to those underneath."""

    layer: Layer
    action: str
    """`add`, `change` or `remove`."""
    path: Path
    span: Span


@dataclass(slots=True, eq=False)
class Model:
    layers: list[Layer]
    sections: dict[str, dict[str, Entry]] = field(default_factory=lambda: {name: {} for name in SECTIONS})
    examples: dict[str, Entry] = field(default_factory=dict)
    """Those of the top book alone."""
    edits: list[Edit] = field(default_factory=list)
    showing: dict[Path, None] = field(default_factory=dict)
    """Where the entries and parts stand, or once stood, whose `doc` shows a constant."""
    shown: dict[str, str] = field(default_factory=dict)
    """The values of those constants, in words."""
    indexes: dict[str, object] = field(default_factory=dict, init=False)
    """Look-ups that the checker has worked out from the rest. A copy starts without them."""

    def __getitem__(self, section: str) -> dict[str, Entry]:
        return self.sections[section]

    def at(self, path: Path) -> Entry | None:
        entry = self[path[0]].get(path[1])
        for key in path[2:]:
            entry = entry and entry.part(key)
        return entry

    def doc_of(self, layer: Layer) -> str:
        return filled(layer.doc, self.shown)

    def docs_with_values(self) -> Iterator[Scalar]:
        """Each that may show a constant, as it was written."""
        holders = filter(None, map(self.at, self.showing))
        docs = [holder["doc"].as_written.node for holder in holders if holder.get("doc")]
        docs += [layer.parts[0].values["doc"] for layer in self.layers if MARK in layer.doc]
        return (doc for doc in docs if isinstance(doc, Scalar))

    def word_formula(self, ladder: str, word: str) -> str:
        """A ladder's word needs its ladder's name where the book has something else of that name."""
        return f"{ladder}.{word}" if word in self["constants"] or word in self["roster"] else word

    def roster_of(self, sheet: str) -> list[str]:
        return [name for name, entry in self["roster"].items() if self.sheet_of(entry) == sheet]

    def original_of(self, entry: Entry) -> Value | None:
        """A roster entry's `from`, unless that is a field of its sheet."""
        sheet = self["sheets"].get(entry.text("sheet"))
        return None if sheet and sheet.part("from") else entry.get("from")

    def sheet_of(self, entry: Entry) -> str:
        """A roster entry's own, or else that of the entry that it starts from."""
        seen = set()
        while not entry.get("sheet") and entry.name not in seen:
            seen.add(entry.name)
            entry = self["roster"].get(entry.text("from"), entry)
        return entry.text("sheet")

    def copy(self) -> "Model":
        sections = {name: dict(section) for name, section in self.sections.items()}
        return Model(
            list(self.layers), sections, self.examples, list(self.edits), dict(self.showing), self.shown
        )


def words_of(node: Node | None) -> list[Scalar]:
    items = node.items if isinstance(node, Sequence) else [node]
    return [item for item in items if isinstance(item, Scalar) and item.text]


def text_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Mapping):
        return "{" + ", ".join(f"{key}: {text_of(value)}" for key, value in node.values.items()) + "}"
    return node.spelling.text if node.spelling else f"[{', '.join(map(text_of, node.items))}]"
