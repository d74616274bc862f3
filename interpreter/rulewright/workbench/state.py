"""What the jobs share: the folder, the books and fights in memory, and a way to report progress."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import BookError
from rulewright.base.progress import watching
from rulewright.book.shelf import FileShelf, Found
from rulewright.load.baselines import without_top
from rulewright.load.checking import load_books
from rulewright.load.shelves import NotingShelf, find
from rulewright.program.maneuvers import WHOLE_FIGHT
from rulewright.verify.linting import Linter
from rulewright.verify.targets import Targets, book_of
from rulewright.workbench.calls import FieldError
from rulewright.workbench.files.folder import Folder
from rulewright.workbench.files.summaries import kind_in

_Kept = TypeVar("_Kept")

_MOST_KEPT = 8


class Draft(NamedTuple):
    """A file's text as it stands in the editor."""

    file: str
    text: str


class Linted(NamedTuple):
    book: Engine | None
    """None for an encounter, and if there are errors."""
    findings: list[Diagnostic]


class TellProgress(Protocol):
    """Tells the page how far the work has come. Whoever runs the workbench may raise from it, to end the work."""

    def __call__(self, what: str, done: int = 0, total: int = 0, partial: object = None) -> None: ...


class Workbench:
    def __init__(self, root: Path, report: TellProgress, jobs: int | None = 1) -> None:
        """`jobs` is how many cores a simulation may use. With None it turns to all of them once there is much to do."""
        self.jobs = jobs
        self.folder = Folder(root)
        self.report = report
        self._kept: dict[Hashable, tuple[Any, NotingShelf]] = {}

    def reporting(self) -> AbstractContextManager[None]:
        return watching(lambda progress: self.report(progress.step))

    def keep(self, key: Hashable, make: Callable[[FileShelf], _Kept], draft: Draft | None = None) -> _Kept:
        """What `make` gave the last time, if the files that it read are still the same."""
        kept = self._kept.pop(key, None)
        if kept is None or not kept[1].is_current():
            shelf = NotingShelf(self.folder.root, {Path(draft.file): draft.text} if draft else None)
            kept = make(shelf), shelf
        self._kept[key] = kept
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        made: _Kept = kept[0]
        return made

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)

    def book(self, books: Sequence[str]) -> Engine:
        def load(shelf: FileShelf) -> Engine:
            return Engine(load_books([self.folder.reference(book) for book in books], shelf))

        return self.keep(("book", *books), load)

    def fighting_book(self, books: Sequence[str], field: str) -> Engine:
        engine = self.book(books)
        if WHOLE_FIGHT not in engine.book.program.maneuvers:
            raise FieldError(field, "this book has no rules for a fight; choose one that extends 'play'")
        return engine

    def linted(self, draft: Draft) -> Linted:
        path, name = self.folder.path(draft.file), Path(draft.file)
        saved = self.folder.kind(draft.file) if path.exists() else None
        kind = "rulebook" if book_of(path) != path else kind_in(draft.text) or saved or "rulebook"

        def lint(shelf: FileShelf) -> Linted:
            # A file may be deleted while its text is still in the editor.
            alone = Found(str(name), str(path), ((str(name), draft.text),))
            found = find(shelf, f"./{book_of(name).as_posix()}") if saved else alone
            if kind != "rulebook":
                targets = Targets(maps=[found]) if kind == "map" else Targets(encounters=[found])
                return Linted(None, Linter(shelf, targets).run())
            linter = Linter(shelf, Targets([found]))
            checked = linter.book(found).book
            return Linted(checked and Engine(checked), linter.finish())

        return self.keep(draft, lint, draft)

    def drafted(self, draft: Draft) -> Engine:
        book, findings = self.linted(draft)
        if book is None:
            errors = [found for found in findings if found.severity == "error"]
            raise BookError("mend this file first", errors)
        return book

    def underneath(self, book: Engine) -> Engine | None:
        """The same one from draft to draft, which keeps the work done for its odds."""
        below = tuple(layer.found for layer in book.book.model.layers[:-1])
        return self.keep(("under", below), lambda _: Engine(without_top(book.book))) if below else None
