"""Writes a first book for a GM to edit: a house rule over other books, or a small game of its own."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rulewright.ask.engine import Engine
from rulewright.base.errors import InputError
from rulewright.base.limits import Limits
from rulewright.book.shelf import SUFFIXES, FileShelf, Found, bundled_books, main_file
from rulewright.cli.starter_rules import FRESH_GAME, Draft, drafts
from rulewright.load.checking import examine, loaded
from rulewright.load.shelves import find
from rulewright.source.schema import schema_file
from rulewright.verify.examples import run_examples

_HEAD = """\
# yaml-language-server: $schema=./rulebook.schema.json
# {kind}. After each edit, check it with 'rulewright lint' and 'rulewright test'.
format: 1
id: {id}
title: {title}
"""


class Written(NamedTuple):
    path: Path
    question: str
    """A rule and its inputs to try first, as the command line takes them."""


def write_starter(path: Path, parents: Sequence[str]) -> Written:
    """Never overwrites. What it writes has been linted, and its example run."""
    path = _checked_path(path)
    shelf = FileShelf(Limits())
    found = list({book.key: book for book in (find(shelf, parent) for parent in parents)}.values())
    under = Engine(loaded(found, shelf))
    name = path.resolve().parent.name if path.stem.lower() == "book" else path.stem
    identifier = _id_from(name, {layer.id for layer in under.book.model.layers})
    head = _HEAD.format(
        kind="A house rule" if found else "A small game",
        id=identifier,
        title=_scalar(re.sub("[-_]+", " ", identifier).strip().capitalize()),
    )
    if found:
        references = ", ".join(_scalar(_reference(book, path)) for book in found)
        head += f"\n# The books underneath: bundled ids, or paths from this file.\nextends: [{references}]\n"
    for draft in drafts(under) if found else [FRESH_GAME]:
        if _works(head, draft, path, shelf):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(head + draft.text)
            _write_schema(path.parent)
            return Written(path, draft.question)
    raise InputError(f"a book in '{path.parent}' cannot extend those books; choose a folder nearer to them")


def _write_schema(folder: Path) -> None:
    """For the line that tells an editor where it is."""
    schema = schema_file("rulebook")
    with suppress(FileExistsError), (folder / schema.name).open("xb") as file:
        file.write(schema.read_bytes())


def _checked_path(path: Path) -> Path:
    if path.is_dir():
        raise InputError(f"'{path}' is a folder; name a file, such as '{path / 'my-rules.yaml'}'")
    if path.suffix.lower() not in SUFFIXES:
        path = path.with_name(f"{path.name}.yaml")
    if os.path.lexists(path):
        raise InputError(f"'{path}' exists already; choose another name")
    if main_file(path.parent):
        raise InputError(
            f"'{path}' would become a chapter of the book in its folder; put it outside that folder"
        )
    if path.stem.lower() == "book" and any(any(path.parent.glob(f"*{suffix}")) for suffix in SUFFIXES):
        raise InputError(f"'{path}' would make chapters of the files beside it; choose another name")
    return path


def _id_from(name: str, taken: set[str]) -> str:
    plain = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    stem = re.sub(r"[^a-z0-9_]+", "-", plain.casefold()).strip("-_") or "my-rules"
    candidates: Iterator[str] = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _reference(parent: Found, path: Path) -> str:
    if parent.bundled:
        return parent.name
    try:
        relative = Path(os.path.relpath(parent.key, path.resolve().parent)).as_posix()
    except ValueError:  # On another drive.
        return Path(parent.key).as_posix()
    return f"./{relative}" if relative in bundled_books() else relative


def _scalar(text: str) -> str:
    return text if re.fullmatch(r"[\w.][\w./ -]*(?<! )", text) else json.dumps(text, ensure_ascii=False)


def _works(head: str, draft: Draft, path: Path, shelf: FileShelf) -> bool:
    name = str(path.resolve())
    examined = examine([Found(name, name, ((name, head + draft.text),))], shelf)
    if examined.book is None or any(found.file == name for found in examined.diagnostics):
        return False
    return all(result.passed for result in run_examples(Engine(examined.book)))
