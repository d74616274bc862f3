"""Where books come from: the bundled ones, files, or a caller's own resolver."""

import os
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rulewright.base.data import data_folder
from rulewright.base.errors import Fault
from rulewright.base.limits import Limits, over_limit
from rulewright.base.wording import nearest

Resolver = Callable[[str], str | bytes | None]
"""Gives the text of the book with this name, or None if there is no such book."""

SUFFIXES = (".yaml", ".yml")
# Windows and macOS open any of these by the first name, so a book that works there has to work in CI.
_MAIN_NAMES = [
    stem + suffix for stem in ("book", "Book", "BOOK") for suffix in (*SUFFIXES, *map(str.upper, SUFFIXES))
]
BUNDLED = "bundled:"
"""How the key of a bundled book starts."""
COOKBOOK = "cookbook"
"""The folder, among the bundled books, of the short house rules."""


class Found(NamedTuple):
    name: str
    """What a reference inside it is relative to."""
    key: str
    """The same for every way of naming this book."""
    files: tuple[tuple[str, str | bytes], ...]
    """The name and content of its main file, then of each chapter."""
    bundled: bool = False


def bundled_books() -> dict[str, Path]:
    """By id: the games, then the cookbook's house rules."""
    folder = data_folder("rulebooks")
    games = [path for path in folder.iterdir() if path.suffix == ".yaml" or main_file(path)]
    return {
        path.stem: path
        for paths in (games, (folder / COOKBOOK).glob("*.yaml"))
        for path in sorted(paths, key=lambda path: path.stem)
    }


def main_file(folder: Path) -> Path | None:
    return next((path for name in _MAIN_NAMES if (path := folder / name).is_file()), None)


def could_be_a_book(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or main_file(path) is not None


def is_main_name(file: Path) -> bool:
    return file.name in _MAIN_NAMES


class Shelf:
    """Offers the bundled books alone. Its subclasses add another place to look."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    def find(self, reference: str, origin: Found | None) -> Found:
        """The book that `origin` extends by this name, or that a caller asked for. Raises `Fault`."""
        if path := bundled_books().get(reference):
            files = self._read(path, lambda file: file.relative_to(path.parent).as_posix())
            return Found(reference, BUNDLED + reference, files, bundled=True)
        return self._find_elsewhere(reference, origin)

    def _find_elsewhere(self, reference: str, origin: Found | None) -> Found:
        raise self._missing(reference, [], "only bundled books are at hand; pass a resolver for the others")

    def _missing(self, reference: str, nearby: list[str], hint: str) -> Fault:
        # Short names would all look alike if their endings counted.
        by_stem = {posixpath.splitext(name)[0]: name for name in [*bundled_books(), *nearby]}
        stem = posixpath.splitext(reference)[0]
        if close := stem if stem in by_stem else nearest(stem, by_stem):
            hint = f"did you mean '{by_stem[close]}'?" if by_stem[close] != reference else hint
        return Fault("missing-book", f"there is no book '{reference}'", hint)

    def _read(self, path: Path, name: Callable[[Path], str]) -> tuple[tuple[str, bytes], ...]:
        paths = [path]
        if main := main_file(path):
            files = [file for file in sorted(path.iterdir(), key=lambda file: file.name) if _is_yaml(file)]
            chapters = [file for file in files if not (file.samefile(main) or file.name.startswith("."))]
            paths = [main, *chapters]
        if len(paths) > self.limits.files:
            raise over_limit(self.limits, "files", "this book has too many chapters")
        return tuple((name(file), self._content(file)) for file in paths)

    def _content(self, file: Path) -> bytes:
        with file.open("rb") as stream:
            # Enough to be over the limit in any encoding, which decoding then reports.
            return stream.read(4 * self.limits.size + 8)


def _is_yaml(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and path.is_file()


class FileShelf(Shelf):
    """Reads `.yaml` files and book folders, within `root` if there is one."""

    def __init__(self, limits: Limits, root: Path | None = None) -> None:
        super().__init__(limits)
        self._root = root.resolve() if root else None

    def _find_elsewhere(self, reference: str, origin: Found | None) -> Found:
        if origin and reference.startswith(("//", "\\\\", "/\\", "\\/")):
            raise Fault(
                "missing-book", "a book cannot extend one on a network share", "copy it beside this one"
            )
        base = Path(origin.files[0][0]).parent if origin else Path()
        try:
            return self._open(reference, base, asked_for=origin is None)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or "its name cannot be used"
            raise Fault("missing-book", f"'{reference}' cannot be read: {cause}", "check the path") from None

    def _open(self, reference: str, base: Path, *, asked_for: bool) -> Found:
        path = base / (reference if asked_for else reference.replace("\\", "/"))
        if (tidy := Path(os.path.normpath(path))).resolve() == path.resolve():
            path = tidy
        self._confine(path)
        if path.is_file() and is_main_name(path):
            path = path.parent
        if main_file(path) or _is_yaml(path) or (asked_for and path.is_file()):
            return Found(str(path), str(path.resolve()), self._read(path, str))
        if path.is_dir():
            raise Fault("missing-book", f"the folder '{reference}' has no book.yaml", "name a file inside it")
        if path.exists():
            raise Fault("missing-book", f"'{reference}' is not a rulebook", "a book's name ends in .yaml")
        beside = [file for file in path.parent.iterdir() if _is_yaml(file)] if path.parent.is_dir() else []
        nearby = [posixpath.join(posixpath.dirname(reference), file.name) for file in beside]
        where = "the current folder" if asked_for else "this file"
        raise self._missing(
            reference, nearby, f"give a path from {where}, or an id that 'rulewright books' lists"
        )

    def holds(self, path: Path) -> bool:
        """Whether the file or folder is there, and may be read."""
        return os.path.exists(path) and (not self._root or path.resolve().is_relative_to(self._root))  # noqa: PTH110

    def _confine(self, path: Path) -> None:
        if self._root and not path.resolve().is_relative_to(self._root):
            raise Fault(
                "missing-book", f"'{path}' is outside the folder that books may come from", "move it inside"
            )

    def _content(self, file: Path) -> bytes:
        if not file.is_relative_to(data_folder("rulebooks")):
            self._confine(file)
        return super()._content(file)


class ResolverShelf(Shelf):
    """Asks a caller's function, and touches no file of the user's."""

    def __init__(self, limits: Limits, resolver: Resolver) -> None:
        super().__init__(limits)
        self._resolver = resolver

    def _find_elsewhere(self, reference: str, origin: Found | None) -> Found:
        name = posixpath.normpath(posixpath.join(posixpath.dirname(origin.name) if origin else "", reference))
        try:
            content = self._resolver(name)
        except (LookupError, OSError):
            content = None
        if content is None:
            raise self._missing(reference, [], f"the resolver has nothing called '{name}'")
        if not isinstance(content, str | bytes):
            message = f"the resolver gave no text for '{name}'"
            raise Fault("missing-book", message, "return text or bytes, or None if there is no such book")
        return Found(name, name, ((name, content),))
