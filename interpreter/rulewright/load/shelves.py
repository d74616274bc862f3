"""Where the books that a caller names are looked for."""

from collections.abc import Mapping
from os import PathLike, fsdecode
from pathlib import Path
from typing import NamedTuple

from rulewright.base.errors import BookError, Fault, InputError
from rulewright.base.limits import Limits
from rulewright.book.shelf import FileShelf, Found, Resolver, ResolverShelf, Shelf

Reference = str | PathLike[str]


def checked_limits(limits: Limits | None) -> Limits:
    if not isinstance(limits, Limits | None):
        raise InputError("limits are given as rulewright.Limits(...)")
    return limits or Limits()


def shelf_for(resolver: Resolver | None, root: Reference | None, limits: Limits | None) -> Shelf:
    limits = checked_limits(limits)
    if resolver is None:
        return FileShelf(limits, None if root is None else Path(path_text(root)))
    if not callable(resolver):
        raise InputError("a resolver is a function from a book's name to its text, such as a dict's 'get'")
    return ResolverShelf(limits, resolver)


def path_text(reference: Reference) -> str:
    if not isinstance(reference, str | PathLike):
        raise InputError("each book is an argument of its own: a bundled id, or a path")
    return fsdecode(reference)


def find(shelf: Shelf, reference: Reference) -> Found:
    try:
        return shelf.find(path_text(reference), None)
    except Fault as fault:
        raise BookError(f"{fault.message}; {fault.hint}") from None


class Lookup(NamedTuple):
    reference: str
    origin: Found | None
    found: Found | None


class NotingShelf(FileShelf):
    """Can tell whether what it has read has changed since. `drafts` are texts to read in place of their files."""

    def __init__(self, root: Path | None = None, drafts: Mapping[Path, str] | None = None) -> None:
        super().__init__(Limits(), root)
        self.lookups: list[Lookup] = []
        self._drafts = {path.resolve(): text for path, text in (drafts or {}).items()}

    def find(self, reference: str, origin: Found | None) -> Found:
        found = None
        try:
            found = super().find(reference, origin)
            return found
        finally:
            self.lookups.append(Lookup(reference, origin, found))

    def _content(self, file: Path) -> bytes:
        draft = self._drafts.get(file.resolve()) if self._drafts else None
        return super()._content(file) if draft is None else draft.encode("utf-8", "replace")

    def is_current(self) -> bool:
        return all(self._now(reference, origin) == found for reference, origin, found in self.lookups)

    def _now(self, reference: str, origin: Found | None) -> Found | None:
        try:
            return super().find(reference, origin)
        except Fault:
            return None
