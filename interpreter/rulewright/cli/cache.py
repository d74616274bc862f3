"""Keeps checked books from one run of the command line to the next.

An entry holds a book, and every file that was read for it. It is used only if the same code made it, and each
of those files is still found in the same place with the same content.
"""

import copyreg
import hashlib
import io
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.data import data_folder
from rulewright.base.positions import Span
from rulewright.base.wording import counted
from rulewright.book.model import Layer, Value
from rulewright.book.shelf import Found
from rulewright.cli.cache_folder import CacheFolder
from rulewright.load.checking import loaded_with_warnings
from rulewright.load.shelves import Lookup, NotingShelf, find
from rulewright.program.nodes import Mark, Origin
from rulewright.program.rules import Input
from rulewright.source.nodes import Mapping, Scalar

_NOT_BEHIND_A_CHECK = {"__pycache__", "handbook", "lsp", "rulebooks", "schemas", "site", "web", "workbench"}


def load_cached(references: Sequence[str]) -> Engine:
    """Its examples may be left out."""
    folder = CacheFolder.of_user() if references else None
    shelf = NotingShelf()
    books = [find(shelf, reference) for reference in references]
    if folder is None:
        return _opened(books, shelf)
    identity = ascii([code_version(), [(book.name, book.key) for book in books]])
    name = hashlib.sha256(identity.encode()).hexdigest()
    engine = _if_current(folder.read(name))
    if engine is None:
        engine = _opened(books, shelf)
        _keep(folder, name, shelf.lookups, engine)
    return engine


def load_afresh(references: Sequence[str]) -> Engine:
    """With its examples."""
    shelf = NotingShelf()
    return _opened([find(shelf, reference) for reference in references], shelf)


def _opened(books: Sequence[Found], shelf: NotingShelf) -> Engine:
    """With a note if `lint` has something to say of the user's own books."""
    checked, known = loaded_with_warnings(books, shelf)
    if all(book.bundled for book in books):
        return Engine(checked)
    from rulewright.verify.linting import Linter
    from rulewright.verify.targets import Targets

    warnings = Linter(shelf, Targets([], [])).warnings(checked, known, books[-1])
    notes = []
    for file in dict.fromkeys(found.file for found in warnings):
        first, *rest = (found for found in warnings if found.file == file)
        told = f"{file} has {counted(1 + len(rest), 'warning')} (line {first.line}: {first.message})"
        notes.append(f"{told}; 'rulewright lint' says how to mend {'them' if rest else 'it'}")
    return Engine(checked, None, tuple(notes))


def kept_tables(make: Callable[[], bytes]) -> bytes | None:
    from lark import __version__

    if (folder := CacheFolder.of_user()) is None:
        return None
    name = f"grammar-{__version__}-{code_version()}"
    if (tables := folder.read(name)) is None:
        folder.write(name, tables := make())
    return tables


@cache
def code_version() -> str:
    """A checkout changes while its version number stays, so this goes by its files, as Python's own cache does."""
    digest = hashlib.sha256(sys.version.encode())
    package = str(Path(__file__).parents[1])
    for folder, inner, files in os.walk(package):
        inner[:] = sorted(name for name in inner if name not in _NOT_BEHIND_A_CHECK)
        for name in sorted(files):
            status = os.stat(f"{folder}/{name}")  # noqa: PTH116 - three times as fast as Path
            digest.update(ascii([folder, name, status.st_size, status.st_mtime_ns]).encode())
    schemas = sorted(data_folder("schemas").glob("*.json"))
    for path in (*schemas, data_folder("rulebooks") / "later-names.txt"):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _if_current(entry: bytes | None) -> Engine | None:
    if entry is None:
        return None
    shelf = NotingShelf()
    shelf.lookups, checked, notes = pickle.loads(entry)
    return Engine(checked, None, notes) if shelf.is_current() else None


def _keep(folder: CacheFolder, name: str, lookups: list[Lookup], engine: Engine) -> None:
    checked = engine.book
    entry = io.BytesIO()
    pickler = pickle.Pickler(entry, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {
        **copyreg.dispatch_table,
        **dict.fromkeys([Span, Mark, Origin, Input], _as_a_tuple),
        **{kind: _by_its_fields(kind) for kind in (Scalar, Mapping, Value)},
        Layer: _without_examples,
    }
    try:
        pickler.dump((lookups, checked._replace(model=replace(checked.model, examples={})), engine.notes))
    except RecursionError:
        return
    folder.write(name, entry.getvalue())


def _without_examples(layer: Layer) -> tuple[Any, ...]:
    """They have been checked by now, and are a sixth of what would have to be read back."""
    parts = tuple(
        replace(part, values={key: node for key, node in part.values.items() if key != "examples"})
        for part in layer.parts
    )
    return _by_its_fields(Layer)(replace(layer, parts=parts))


def _as_a_tuple(named: tuple[object, ...]) -> tuple[Any, ...]:
    """Half of a book's objects are named tuples, and this way they are read back without running Python code."""
    return tuple.__new__, (type(named), tuple(named))


def _by_its_fields(kind: Any) -> Callable[[object], tuple[Any, ...]]:
    """Spares a dictionary for each of many objects. It suits only those that cannot lead back to themselves."""
    values = attrgetter(*(field.name for field in fields(kind)))
    return lambda thing: (kind, values(thing))
