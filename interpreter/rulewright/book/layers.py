"""Reads a book and all that it extends into layers, lowest first."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from rulewright.base import keeping
from rulewright.base.diagnostics import Diagnostic, Findings
from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.positions import SourceFile, whole
from rulewright.book.later_names import give_way
from rulewright.book.model import Layer, Path, words_of
from rulewright.book.shelf import Found, Shelf
from rulewright.source.decode import decode
from rulewright.source.nodes import Mapping, Node, Scalar
from rulewright.source.shipped import shipped

if TYPE_CHECKING:
    from rulewright.source.schema import Validated

_HOLDS_SOMETHING = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_LOOKS_LIKE_A_BOOK = re.compile(r"""(^|[{,])\s*["']?format["']?\s*:""", re.MULTILINE | re.IGNORECASE)


@dataclass
class Stack:
    layers: list[Layer]
    whole: bool
    """False if a file could not be read, so that checking the rest would only report its absence."""


def read_stack(
    books: Iterable[Found], shelf: Shelf, findings: Findings, known: Sequence[Layer] = ()
) -> Stack:
    """The `known` layers were read whole under the same limits. Any that would come out the same is used again."""
    reader = _Reader(shelf, findings, known)
    for book in books:
        reader.read(book)
    return Stack(give_way(list(reader.layers.values()), findings), reader.whole)


def check_is_book(book: Found, limits: Limits) -> None:
    """A message quotes its line, so no other kind of file may be read on another file's say-so."""
    name, content = book.files[0]
    source = decode(name, content, Findings(), limits)
    if source and not _LOOKS_LIKE_A_BOOK.search(source.text):
        raise Fault("missing-book", f"'{name}' is not a rulebook", "a rulebook starts with 'format: 1'")


class _Reader:
    def __init__(self, shelf: Shelf, findings: Findings, known: Sequence[Layer]) -> None:
        self._known = known
        self.layers: dict[str, Layer] = {}
        self.whole = True
        self._shelf = shelf
        self._limits = shelf.limits
        self._findings = findings
        self._open: list[Found] = []
        self._files = 0

    def read(self, book: Found) -> Layer:
        if book.key in self.layers:
            return self.layers[book.key]
        self._files += len(book.files)
        # A bundled book's names may have been spelt another way, for a house rule that it is not under now.
        known = [one for one in self._known if one.found == book]
        old = known[0] if known and not book.bundled else None
        sources, parts, broken, diagnostics = (
            (old.sources, old.parts, old.broken, old.diagnostics) if old else self._parse(book)
        )
        self._findings.add(*diagnostics)
        head = parts[0].values if parts else {}
        under: set[int] = set()
        parents = []
        self._open.append(book)
        for reference in words_of(head.get("extends")):
            try:
                parent = self.read(self._parent(reference, book))
                under |= parent.sees
                parents.append(parent.index)
            except Fault as fault:
                self._findings.add(fault.diagnostic(reference.span))
                self.whole = False
        self._open.pop()
        index = len(self.layers)
        id_, title, doc = (
            node.text if isinstance(node := head.get(key), Scalar) else "" for key in ("id", "title", "doc")
        )
        id_, sees = id_ or book.name, frozenset({index, *under})
        layer = Layer(index, id_, title, doc, book, sources, parts, broken, sees, tuple(parents), diagnostics)
        layer = next((one for one in known if _standing(one) == _standing(layer)), layer)
        self.layers[book.key] = layer
        return layer

    def _parent(self, reference: Scalar, book: Found) -> Found:
        parent = self._shelf.find(reference.text, book)
        check_is_book(parent, self._limits)
        keys = [other.key for other in self._open]
        if parent.key in keys:
            chain = " -> ".join(other.name for other in [*self._open[keys.index(parent.key) :], parent])
            raise Fault("cycle", f"books extend one another in a circle: {chain}", "remove one of them")
        if len(self._open) >= self._limits.depth:
            raise over_limit(self._limits, "depth", "too many books extend one another")
        if parent.key not in self.layers and self._files + len(parent.files) > self._limits.files:
            raise over_limit(self._limits, "files", "this book extends too many files")
        return parent

    def _parse(
        self, book: Found
    ) -> tuple[tuple[SourceFile, ...], tuple[Mapping, ...], frozenset[Path], tuple[Diagnostic, ...]]:
        sources: list[SourceFile] = []
        parts: list[Mapping] = []
        broken: set[Path] = set()
        found: list[Diagnostic] = []
        for number, (name, content) in enumerate(book.files):
            file = shipped(name, content) if book.bundled else None
            read = _read_bundled_file if file else _read_file
            source, valid, diagnostics = read(name, file.text if file else content, number > 0, self._limits)
            found += diagnostics
            sources += filter(None, [source])
            if valid and valid.root:
                parts.append(valid.root)
                broken |= valid.broken
            else:
                self.whole = False
        return tuple(sources), tuple(parts), frozenset(broken), tuple(found)


def _standing(layer: Layer) -> object:
    return layer.index, layer.parents, layer.sees, layer.parts


class _File(NamedTuple):
    source: SourceFile | None
    valid: "Validated | None"
    diagnostics: tuple[Diagnostic, ...]


def _read_file(name: str, content: str | bytes, is_chapter: bool, limits: Limits) -> _File:
    # Their libraries are slow to import, and plain dice and cached books need neither.
    from rulewright.source.reader import read_yaml
    from rulewright.source.schema import validate

    findings = Findings()
    source = decode(name, content, findings, limits)
    node: Node | None = None
    if source and is_chapter and not _HOLDS_SOMETHING.search(source.text):
        node = Mapping({}, {}, whole(source))
    elif source:
        node = read_yaml(source, findings, limits)
    valid = validate(node, "chapter" if is_chapter else "rulebook", findings) if node else None
    return _File(source, valid, tuple(findings.all))


# Nodes are never changed, so books and saved fights can share those of a shipped file.
@lru_cache(maxsize=256)
def _read_bundled_file(name: str, content: str | bytes, is_chapter: bool, limits: Limits) -> _File:
    key = name, is_chapter, limits
    return keeping.kept_reading(key, lambda: _read_file(name, content, is_chapter, limits))
