"""The folder that the workbench was started in, and the only files in it that the page may read or write."""

import codecs
import hashlib
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache, lru_cache
from itertools import count
from pathlib import Path, PurePath
from typing import Any

from rulewright.ask.browsing import bundled
from rulewright.base.errors import BookError, InputError, SaveError
from rulewright.base.limits import Limits
from rulewright.base.storage import replace_file
from rulewright.base.wording import slug
from rulewright.book.shelf import SUFFIXES, FileShelf, bundled_books, main_file
from rulewright.fight.encounter_file import encounter_listing
from rulewright.load.shelves import find
from rulewright.source.decode import to_text
from rulewright.source.kinds import kind_of
from rulewright.source.quoting import as_yaml
from rulewright.verify.targets import book_of
from rulewright.workbench.calls import FieldError, blaming

FIGHT = ".fight"

_MOST_ENTRIES = 5_000
"""How much of the folder is searched, nearest first: it may be someone's whole home."""
_LARGEST_FILE = 4 * Limits().size


def version_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


class Folder:
    def __init__(self, root: Path, books: Sequence[str] = (), in_browser: bool = False) -> None:
        """`books` are those that the page opens with."""
        self.root = root.resolve()
        self._in_browser = in_browser
        # A book that is being rewritten may for a while look like no book at all.
        self._written: dict[Path, str] = {}
        self._start = [*map(self.reference, books)]

    def path(self, file: str, suffixes: tuple[str, ...] = SUFFIXES) -> Path:
        """Judged both by its name and by where its links lead."""
        # The name is looked at first, since on Windows even resolving a share's name reaches the network.
        with suppress(OSError, ValueError, RuntimeError):
            if _is_plain(PurePath(file), suffixes):
                real = (self.root / file).resolve()
                if _is_plain(real.relative_to(self.root), suffixes):
                    return self.root / file
        raise InputError(
            f"'{file}' is not a {suffixes[0]} file inside the folder that the workbench was started in"
        )

    def kind(self, file: str) -> str:
        path = self.path(file)
        if not path.is_file():
            raise BookError(f"there is no file '{file}'")
        if kind := self._kind(path):
            return kind
        raise BookError(f"'{file}' is neither a rulebook nor an encounter")

    def _kind(self, path: Path) -> str | None:
        if path.suffix == FIGHT:
            return "fight"
        if main_file(path.parent):
            return "rulebook"
        return _kind_at(path, _stamp(path)) or self._written.get(path)

    def reference(self, book: str) -> str:
        """A book's name as the page knows it: a bundled id, or a path from the folder."""
        if book in bundled_books():
            return book
        with suppress(ValueError):
            path = self.root / Path(os.path.normpath(self.root / book)).relative_to(self.root)
            if not path.exists():
                find(FileShelf(Limits(), self.root), book)
            self.kind((main_file(path) or path).relative_to(self.root).as_posix())
            name = book_of(path).relative_to(self.root).as_posix()
            return f"./{name}" if name in bundled_books() else name
        raise BookError(f"'{book}' is outside this folder; start the workbench in a folder that holds it")

    def listing(self) -> dict[str, Any]:
        files = []
        for path in self._candidates():
            with suppress(OSError, InputError, BookError):
                file = path.relative_to(self.root).as_posix()
                if kind := self._kind(self.path(file, (*SUFFIXES, FIGHT))):
                    book = self.reference(f"./{file}") if kind == "rulebook" else None
                    files.append({"file": file, "kind": kind, "book": book, "stamp": _stamp(path)})
        about = {"folder": str(self.root), "start": self._start, "in_browser": self._in_browser}
        return {**about, "files": files, **_bundled()}

    def _candidates(self) -> Iterator[Path]:
        waiting, seen = deque([self.root]), 0
        while waiting and seen < _MOST_ENTRIES:
            with suppress(OSError), os.scandir(waiting.popleft()) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
                seen += len(entries)
                if any(entry.name in ("pyvenv.cfg", "CACHEDIR.TAG") for entry in entries):
                    continue
                for entry in entries:
                    if entry.name.startswith(".") or entry.name == "node_modules":
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(Path(entry))
                    elif entry.name.lower().endswith((*SUFFIXES, FIGHT)) and entry.is_file():
                        yield Path(entry)

    def read(self, file: str) -> dict[str, str]:
        kind, content = self.kind(file), _content(self.path(file))
        if (text := to_text(content)) is None:
            raise BookError(f"'{file}' is not a plain text file")
        return {"text": text.replace("\r\n", "\n"), "version": version_of(content), "kind": kind}

    def save(self, file: str, text: str, version: str | None) -> dict[str, str]:
        """Only over the `version` that was read; None makes a new file. Line ends and a byte order mark are kept."""
        path = self.path(file)
        held = _content(path) if path.is_file() else None
        if held is not None and version_of(held) != version:
            why = "has been changed elsewhere, and was left as it is" if version else "exists already"
            raise SaveError(f"'{file}' {why}")
        kind = kind_of(text, Limits()) if held is None else self.kind(file)
        if kind in (None, "map"):
            raise SaveError(
                f"'{file}' would be neither a rulebook nor an encounter; start it with 'format: 1'"
            )
        if held and 2 * held.count(b"\r\n") > held.count(b"\n"):
            text = text.replace("\n", "\r\n")
        encoding = "utf-8-sig" if held and held.startswith(codecs.BOM_UTF8) else "utf-8"
        content = text.encode(encoding, "replace")
        if len(content) > _LARGEST_FILE:
            raise SaveError(f"'{file}' would be too long to be read again; split it")
        replace_file(path, content, held)
        self._written[path] = kind
        return {"version": version_of(content)}

    def save_copy(self, file: str, text: str) -> dict[str, str]:
        """Beside the file, or beside its book if it is a chapter, since a copy inside would be one too."""
        path = self.path(file)
        if book_of(path) == self.root:
            raise SaveError(
                "this folder is itself a book, so a copy cannot go in it; keep your text elsewhere"
            )
        paths = (book_of(path).with_name(f"{path.stem}-copy{f'-{n}' * (n > 1)}.yaml") for n in count(1))
        copy = next(path for path in paths if not os.path.lexists(path)).relative_to(self.root).as_posix()
        self.save(copy, text, None)
        return {"file": copy}

    def create(self, name: str, extends: list[str]) -> dict[str, str]:
        """An empty house rule."""
        title = re.sub(r"\.ya?ml$", "", " ".join(name.split()))
        stem = slug(title)
        if not stem or stem.lower() == "book" or stem in bundled_books():
            raise FieldError("name", "choose a name with some letters in it, which no bundled book has")
        if main_file(self.root):
            raise FieldError(
                "name", "this folder is itself a book; start the workbench in the folder above it"
            )
        parents = ", ".join(as_yaml(self.reference(book)) for book in extends)
        identifier = re.sub(r"[^a-z0-9_-]", "", stem).strip("-") or "house-rules"
        text = f"format: 1\nid: {identifier}\ntitle: {as_yaml(title)}\n"
        text += f"extends: [{parents}]\n" if extends else ""
        with blaming("name"):
            self.save(f"{stem}.yaml", text, None)
        return {"file": f"{stem}.yaml"}


def _is_plain(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    """Relative, of the right kind, and with no part that is hidden or leads upwards."""
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not (path.anchor or is_hidden) and path.suffix.lower() in suffixes


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_mtime_ns} {status.st_size}"


def _content(path: Path) -> bytes:
    if path.stat().st_size > _LARGEST_FILE:
        raise BookError(f"'{path.name}' is too long to open")
    return path.read_bytes()


@lru_cache(maxsize=_MOST_ENTRIES)
def _kind_at(path: Path, stamp: str) -> str | None:
    content = _content(path)
    kind = kind_of(content, Limits()) if content.strip() else "rulebook"
    return None if kind == "map" else kind


@cache
def _bundled() -> dict[str, Any]:
    return {"books": [*map(asdict, bundled())], "encounters": encounter_listing()}
