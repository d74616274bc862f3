"""What a worker's jobs share: the folder, the books and fights in memory, and a way to report progress."""

import time
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, TypeVar

from rulewright import Book, BookError, Diagnostic, Limits, Progress
from rulewright.api.book import engine_of
from rulewright.api.engine import Engine
from rulewright.api.linting import Linter
from rulewright.api.loading import find, loaded
from rulewright.api.targets import Targets, book_of
from rulewright.base.errors import Fault
from rulewright.book.shelf import FileShelf, Found
from rulewright.web.calls import line
from rulewright.web.folder import Folder

_Kept = TypeVar("_Kept")

_MOST_KEPT = 8
_SECONDS_BETWEEN_REPORTS = 0.1


class Cancelled(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a fault."""


class Draft(NamedTuple):
    """A file's text as it stands in the editor."""

    file: str
    text: str


class Linted(NamedTuple):
    book: Book | None
    """None for an encounter, and if there are errors."""
    findings: list[Diagnostic]


class _Shelf(FileShelf):
    """Keeps within the folder, reads a draft in place of its file, and can tell if what it read has changed."""

    def __init__(self, root: Path, draft: Draft | None = None) -> None:
        super().__init__(Limits(), root)
        self._draft = draft
        self._read_so_far: list[tuple[str, Found | None, Found | None]] = []

    def find(self, reference: str, origin: Found | None) -> Found:
        found = None
        try:
            found = super().find(reference, origin)
            return found
        finally:
            self._read_so_far.append((reference, origin, found))

    def _content(self, file: Path) -> bytes:
        if self._draft and file.resolve() == Path(self._draft.file).resolve():
            return self._draft.text.encode("utf-8", "replace")
        return super()._content(file)

    def is_current(self) -> bool:
        return all(self._now(reference, origin) == found for reference, origin, found in self._read_so_far)

    def _now(self, reference: str, origin: Found | None) -> Found | None:
        try:
            return super().find(reference, origin)
        except Fault:
            return None


class Bench:
    def __init__(self, root: Path, say: Callable[[bytes], None]) -> None:
        self.folder = Folder(root)
        self.cancelled = Event()
        self._say = say
        self._reported = 0.0
        self._kept: dict[Hashable, tuple[Any, _Shelf]] = {}

    def report(self, what: str, done: int = 0, total: int = 0, partial: object = None) -> None:
        """Long work calls this often, since it is also where cancelled work stops."""
        if self.cancelled.is_set():
            raise Cancelled
        if partial or time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            self._say(line(progress={"what": what, "done": done, "total": total, "partial": partial}))

    def odds_progress(self, progress: Progress) -> None:
        self.report(progress.step)

    def keep(self, key: Hashable, make: Callable[[FileShelf], _Kept], draft: Draft | None = None) -> _Kept:
        """What `make` gave the last time, if the files that it read are still the same."""
        kept = self._kept.pop(key, None)
        if kept is None or not kept[1].is_current():
            shelf = _Shelf(self.folder.root, draft)
            kept = make(shelf), shelf
        self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        made: _Kept = kept[0]
        return made

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)

    def book(self, books: Sequence[str]) -> Book:
        def load(shelf: FileShelf) -> Book:
            found = [find(shelf, self.folder.reference(book)) for book in books]
            return Book(Engine(loaded(found, shelf)))

        return self.keep(("book", *books), load)

    def linted(self, draft: Draft) -> Linted:
        kind = self.folder.kind(draft.file)

        def lint(shelf: FileShelf) -> Linted:
            found = find(shelf, f"./{book_of(Path(draft.file)).as_posix()}")
            if kind == "encounter":
                return Linted(None, Linter(shelf, Targets([], [found])).run())
            linter = Linter(shelf, Targets([found]))
            checked = linter.book(found).book
            return Linted(checked and Book(Engine(checked)), linter.finish())

        return self.keep(draft, lint, draft)

    def drafted(self, draft: Draft) -> Book:
        book, findings = self.linted(draft)
        if book is None:
            raise BookError(
                "mend this file first", [found for found in findings if found.severity == "error"]
            )
        return book

    def underneath(self, book: Book) -> Book | None:
        """The same one from draft to draft, which keeps the work done for its odds."""
        below = tuple(layer.found for layer in engine_of(book).book.model.layers[:-1])
        return self.keep(("under", below), lambda _: book.underneath()) if below else None
