"""Finds out whether a book or an encounter that builds on another uses one of its names."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from rulewright.base.diagnostics import Findings
from rulewright.base.errors import Fault
from rulewright.book.model import words_of
from rulewright.book.shelf import FileShelf, Found, Shelf, bundled_books, could_be_a_book
from rulewright.lints.subject import words_in
from rulewright.source.decode import decode
from rulewright.source.reader import glance_at


class Dependents:
    """Looks among the files of the run and beside the book, so that it hardly matters which were named."""

    def __init__(self, shelf: Shelf, run: Sequence[Found]) -> None:
        self._shelf = shelf
        self._run = run
        self._folders: dict[Path | None, list[Found]] = {}
        self._words: dict[str, set[str]] = {}
        self._under: dict[str, set[str]] = {}

    def use(self, book: Found, name: str) -> bool:
        key = _identity(book)
        return any(
            _identity(other) != key and name in self._words_of(other) and key in self._books_under(other)
            for other in (*self._run, *self._beside(book))
        )

    def _beside(self, book: Found) -> list[Found]:
        if not (book.bundled or isinstance(self._shelf, FileShelf)):
            return []
        folder = None if book.bundled else Path(book.name).parent
        if folder not in self._folders:
            self._folders[folder] = []
            with suppress(OSError):
                names = (
                    map(str, filter(could_be_a_book, folder.absolute().iterdir()))
                    if folder
                    else bundled_books()
                )
                self._folders[folder] = [found for name in names for found in self._find(name, None)]
        return self._folders[folder]

    def _find(self, reference: str, origin: Found | None) -> Iterator[Found]:
        with suppress(Fault):
            yield self._shelf.find(reference, origin)

    def _words_of(self, found: Found) -> set[str]:
        if found.key not in self._words:
            sources = (decode(*file, Findings(), self._shelf.limits) for file in found.files)
            self._words[found.key] = {word for source in sources if source for word in words_in(source.text)}
        return self._words[found.key]

    def _books_under(self, found: Found) -> set[str]:
        """Reads only the head of each book, which is all that it takes."""
        if found.key not in self._under:
            under = self._under[found.key] = set()
            waiting = [found]
            while waiting and len(under) < self._shelf.limits.files:
                for parent in self._parents(waiting.pop()):
                    if _identity(parent) not in under:
                        under.add(_identity(parent))
                        waiting.append(parent)
        return self._under[found.key]

    def _parents(self, found: Found) -> list[Found]:
        head = glance_at(found.files[0][1], self._shelf.limits)
        references = words_of(head.get("extends") or head.get("books"))
        return [parent for word in references for parent in self._find(word.text, found)]


def _identity(book: Found) -> str:
    """A bundled book may be named by its id or by its path."""
    return str(bundled_books()[book.name].resolve()) if book.bundled else book.key
