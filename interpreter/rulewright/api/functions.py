"""The ways to get a book, or its findings."""

from rulewright.api.book import Book
from rulewright.api.engine import Engine
from rulewright.api.loading import Reference, find, loaded, shelf_for
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.limits import Limits
from rulewright.book.shelf import Found, Resolver, ResolverShelf, Shelf


def load(
    *books: Reference,
    resolver: Resolver | None = None,
    root: Reference | None = None,
    limits: Limits | None = None,
) -> Book:
    """Stacks bundled ids and paths, lowest first. With none, the book knows plain dice alone.

    A `resolver` takes the place of the file system, and `root` confines it to one folder.
    """
    shelf = shelf_for(resolver, root, limits)
    return Book(Engine(loaded([find(shelf, book) for book in books], shelf)))


def loads(
    text: str | bytes, *, name: str = "<text>", resolver: Resolver | None = None, limits: Limits | None = None
) -> Book:
    """A book from its text. It reads no file: it can extend bundled books, and those of the `resolver`."""
    limits = limits or Limits()
    shelf = ResolverShelf(limits, resolver) if resolver else Shelf(limits)
    return Book(Engine(loaded([Found(name, name, ((name, text),))], shelf)))


def lint(
    *books: Reference,
    resolver: Resolver | None = None,
    root: Reference | None = None,
    limits: Limits | None = None,
) -> list[Diagnostic]:
    """The errors and warnings of each book or encounter, with all that it extends. A folder is searched."""
    from rulewright.api.linting import Linter
    from rulewright.api.targets import find_targets, nothing_to_check

    shelf = shelf_for(resolver, root, limits)
    targets = find_targets(books, shelf)
    if not (targets.books or targets.encounters):
        raise nothing_to_check(books)
    return Linter(shelf, targets).run()
