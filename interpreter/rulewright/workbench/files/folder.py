"""The folder that the workbench was started in, and the only files in it that the page may read or write."""

import codecs
import os
import posixpath
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path, PurePath
from typing import Any

from rulewright.ask.browsing import bundled
from rulewright.base import keeping
from rulewright.base.errors import BookError, InputError, SaveError
from rulewright.base.limits import Limits
from rulewright.base.storage import move_over, replace_file
from rulewright.book.model import words_of
from rulewright.book.shelf import SUFFIXES, FileShelf, bundled_books, is_main_name, main_file
from rulewright.fight.encounter_file import encounter_listing
from rulewright.load.shelves import find
from rulewright.source.decode import to_text
from rulewright.source.nodes import Node
from rulewright.verify.targets import WORKBENCH_FOLDER, book_of
from rulewright.workbench.files.summaries import Summary, summary_of, summary_of_fight
from rulewright.workbench.files.summaries import version_of as version_of

FIGHT = ".fight"
ANY_KIND = (*SUFFIXES, FIGHT)
LARGEST_FILE = 4 * Limits().size

_MOST_ENTRIES = 5_000
"""How much of the folder is searched, nearest first: it may be someone's whole home."""


class Folder:
    def __init__(self, root: Path, start: Sequence[str] = (), in_browser: bool = False) -> None:
        """`start` holds the `reference` of each book that the page opens with."""
        self.root = root.resolve()
        self._in_browser = in_browser
        self._start = start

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

    def hidden(self, *parts: str) -> Path:
        """Among what the workbench keeps for itself, which every command passes over."""
        path = self.root.joinpath(WORKBENCH_FOLDER, *parts)
        if path.resolve() != path:
            raise SaveError(f"'{WORKBENCH_FOLDER}' holds a link to somewhere else; delete it")
        return path

    def write_hidden(self, path: Path, content: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not (ignore := self.hidden(".gitignore")).exists():
            ignore.write_bytes(b"*\n")
        unfinished = path.with_name(f".{os.urandom(8).hex()}")
        unfinished.write_bytes(content)
        move_over(unfinished, path)

    def kind(self, file: str, suffixes: tuple[str, ...] = SUFFIXES) -> str:
        path = self.path(file, suffixes)
        if not path.is_file():
            raise BookError(f"there is no file '{file}'")
        if kind := self._summary(path).kind:
            return kind
        raise BookError(f"'{file}' is neither a rulebook nor an encounter, a party or a map")

    def _summary(self, path: Path) -> Summary:
        summary = _summary_at(path, _stamp(path), bool(main_file(path.parent)))
        return (
            summary._replace(kind="rulebook") if not summary.kind and self._mark(path).exists() else summary
        )

    def _mark(self, path: Path) -> Path:
        """A file that is being rewritten may for a while look like another tool's. This says that it is not."""
        return self.hidden("ours", version_of(os.fsencode(path.relative_to(self.root))))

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
        start = [book for book in self._start if book in bundled_ids() or (self.root / book).exists()]
        about = {"folder": str(self.root), "start": start, "in_browser": self._in_browser}
        return {**about, "files": self.files(), **_bundled()}

    def files(self) -> list[dict[str, Any]]:
        """`book` is the one that a file is, or is a chapter of. `uses` are the books that it names."""
        files = []
        for path in self._candidates():
            with suppress(OSError, InputError, BookError):
                file = path.relative_to(self.root).as_posix()
                kind, title, books, version = self._summary(self.path(file, ANY_KIND))
                if kind:
                    book = self.reference(f"./{file}") if kind == "rulebook" else None
                    about = {
                        "title": title,
                        "version": version,
                        "uses": [book_named(one, file) for one in books],
                    }
                    files.append({"file": file, "kind": kind, "book": book, "stamp": _stamp(path), **about})
        return files

    def _candidates(self) -> Iterator[Path]:
        waiting, seen = deque([self.root]), 0
        while waiting and seen < _MOST_ENTRIES:
            with suppress(OSError), os.scandir(waiting.popleft()) as scan:
                # A file comes before its copies, whose names go on where its own ends.
                entries = sorted(scan, key=lambda entry: entry.name.rsplit(".", 1))
                seen += len(entries)
                if any(entry.name in ("pyvenv.cfg", "CACHEDIR.TAG") for entry in entries):
                    continue
                for entry in entries:
                    if entry.name.startswith(".") or entry.name == "node_modules":
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(Path(entry))
                    elif entry.name.lower().endswith(ANY_KIND) and entry.is_file():
                        yield Path(entry)

    def content(self, file: str) -> bytes:
        self.kind(file, ANY_KIND)
        return _content(self.path(file, ANY_KIND))

    def read(self, file: str) -> dict[str, str]:
        kind, content = self.kind(file), _content(self.path(file))
        if (text := to_text(content)) is None:
            raise BookError(f"'{file}' is not a plain text file")
        return {"text": text.replace("\r\n", "\n"), "version": version_of(content), "kind": kind}

    def look(self, file: str) -> dict[str, str] | None:
        """As `read`, but None if it is not there."""
        return self.read(file) if self.path(file).exists() else None

    def save(self, file: str, text: str, version: str | None) -> dict[str, str]:
        """Only over the `version` that was read; None makes a new file. Line ends and a byte order mark are kept."""
        path = self.path(file)
        held = _content(path) if path.is_file() else None
        if held is not None and version_of(held) != version:
            why = "has been changed elsewhere, and was left as it is" if version else "exists already"
            raise SaveError(f"'{file}' {why}")
        if held is not None:
            self.kind(file)
        if held and 2 * held.count(b"\r\n") > held.count(b"\n"):
            text = text.replace("\n", "\r\n")
        encoding = "utf-8-sig" if held and held.startswith(codecs.BOM_UTF8) else "utf-8"
        content = text.encode(encoding, "replace")
        if len(content) > LARGEST_FILE:
            raise SaveError(f"'{file}' would be too long to be read again; split it")
        self.write(file, content, held)
        return {"version": version_of(content)}

    def write(self, file: str, content: bytes, held: bytes | None = None) -> None:
        """Whole or not at all, and only over what it `held`. Whatever it holds now, it stays in the listing."""
        path = self.path(file, ANY_KIND)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, content, held)
        self.claim(path)

    def claim(self, path: Path) -> None:
        """Keeps a file in the listing that was the workbench's under another text or name."""
        if _summary_at(path, _stamp(path), bool(main_file(path.parent))).kind is None:
            self.write_hidden(self._mark(path), b"")
        elif self.root.joinpath(WORKBENCH_FOLDER).is_dir():
            self._mark(path).unlink(missing_ok=True)


def book_named(word: str, file: str) -> str:
    """The book that `file` means by this word, as `Folder.reference` would name it, whether or not it is there."""
    if word in bundled_ids():
        return word
    name = posixpath.normpath(posixpath.join(posixpath.dirname(file), word.replace("\\", "/")))
    name = posixpath.dirname(name) or "." if is_main_name(Path(name)) else name
    return f"./{name}" if name in bundled_ids() else name


def books_named(node: Node | None, file: str) -> list[str]:
    return [book_named(word.text, file) for word in words_of(node)]


def from_the_file(book: str, file: str) -> str:
    """The word by which `file` would name it."""
    if book in bundled_ids():
        return book
    path = posixpath.relpath(f"/{book}", f"/{posixpath.dirname(file)}")
    return f"./{path}" if path in bundled_ids() else path


def _is_plain(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    """Relative, of the right kind, and with no part that is hidden or leads upwards."""
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not (path.anchor or is_hidden) and path.suffix.lower() in suffixes


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_mtime_ns} {status.st_size}"


def _content(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise BookError(f"'{path.name}' is too long to open")
    return path.read_bytes()


@lru_cache(maxsize=_MOST_ENTRIES)
def _summary_at(path: Path, stamp: str, is_in_book: bool) -> Summary:
    if path.suffix.lower() == FIGHT:
        with path.open("rb") as stream:
            return summary_of_fight(stream.read(8_000))
    content = _content(path)
    if is_in_book and not is_main_name(path):
        return Summary("rulebook", version=version_of(content))
    return summary_of(content, "rulebook" if is_in_book else None)


@cache
def bundled_ids() -> frozenset[str]:
    return frozenset(bundled_books())


@cache
def _bundled() -> dict[str, Any]:
    return keeping.kept_reading(
        "listing", lambda: {"books": [*map(asdict, bundled())], "encounters": encounter_listing()}
    )
