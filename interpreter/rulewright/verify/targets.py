"""Finds the books and encounters among the files and folders that `lint` and `test` are given."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from rulewright.base.errors import BookError
from rulewright.base.wording import listed
from rulewright.book.shelf import SUFFIXES, FileShelf, Found, Shelf, bundled_books, main_file
from rulewright.fight.encounter_file import bundled_encounters
from rulewright.importing.maps.bundled import bundled_maps
from rulewright.load.shelves import Reference, find
from rulewright.source.kinds import has_format, kind_of

WORKBENCH_FOLDER = ".rulewright"
"""Where the workbench keeps deleted files and unsaved text."""

_TOOLS_FOLDERS = (".git", ".hg", ".svn", "node_modules", WORKBENCH_FOLDER)
_TOOLS_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")


@dataclass
class Targets:
    books: list[Found] = field(default_factory=list)
    encounters: list[Found] = field(default_factory=list)
    """With the parties, each of which is checked as an encounter of one side."""
    maps: list[Found] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """YAML files that are neither, each with the reason."""
    doubtful: list[str] = field(default_factory=list)
    """Those of the books and encounters that have no `format`, and may be other tools' files."""


def find_targets(paths: Iterable[Reference], shelf: Shelf, exclude: Sequence[str] = ()) -> Targets:
    """A chapter stands for its book. Raises `BookError` for a path that is not there or cannot be read."""
    targets = Targets()
    seen = set()
    references = (found for path in paths for found in _references(os.fspath(path), shelf, exclude))
    for reference, is_hidden in references:
        found = find(shelf, reference)
        if found.key in seen:
            continue
        seen.add(found.key)
        name, content = found.files[0]
        is_whole_book = found.bundled or name != found.name
        kind = "rulebook" if is_whole_book else kind_of(content, shelf.limits)
        is_doubtful = not (is_whole_book or has_format(content, shelf.limits))
        if kind is None:
            targets.skipped[name] = "it has none of the keys of a book or an encounter"
        elif is_doubtful and is_hidden:
            targets.skipped[name] = "it is hidden, and has no 'format'"
        else:
            targets.doubtful += [name] * is_doubtful
            {"rulebook": targets.books, "map": targets.maps}.get(kind, targets.encounters).append(found)
    return targets


def nothing_to_check(paths: Sequence[Reference], hint: str = "") -> BookError:
    where = listed([f"'{path}'" for path in paths], "or")
    hint = hint or "a book is a .yaml file that starts with 'format: 1'"
    return BookError(f"found nothing to check in {where}; {hint}")


def book_of(file: Path) -> Path:
    """The folder of the book that a file is a chapter of; otherwise the file."""
    is_chapter = file.suffix.lower() in SUFFIXES and not file.name.startswith(".")
    return file.parent if is_chapter and main_file(file.parent) else file


def _references(reference: str, shelf: Shelf, exclude: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether a search found it under a hidden name, where other tools keep their settings."""
    path = Path(reference)
    if isinstance(shelf, FileShelf) and not shelf.holds(path) and reference in bundled_encounters():
        path = bundled_encounters()[reference]
    if isinstance(shelf, FileShelf) and not shelf.holds(path):
        path = bundled_maps().get(reference, path)
    if reference in bundled_books() or not (isinstance(shelf, FileShelf) and shelf.holds(path)):
        yield reference, False
        return
    for file in _yaml_under(path, exclude) if path.is_dir() else [path]:
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        # An editor's lock file is a hidden link to nowhere.
        if not (_is_excluded(file, exclude) or (is_hidden and not file.is_file())):
            # The dot keeps a folder from being taken for a bundled book of the same name.
            yield os.path.join(os.curdir, book_of(file)), is_hidden  # noqa: PTH118


def _yaml_under(top: Path, exclude: Sequence[str]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for folder, inner, files in os.walk(top, onerror=refuse):
        here = Path(folder)
        folders = (here / name for name in sorted(inner))
        inner[:] = [path.name for path in folders if not (_is_a_tools(path) or _is_excluded(path, exclude))]
        paths = (here / name for name in sorted(files))
        yield from (path for path in paths if path.suffix.lower() in SUFFIXES)


def _is_a_tools(folder: Path) -> bool:
    return folder.name in _TOOLS_FOLDERS or any((folder / marker).exists() for marker in _TOOLS_MARKERS)


def _is_excluded(path: Path, patterns: Sequence[str]) -> bool:
    names = {name for part in (path, *path.parents) for name in (part.as_posix(), part.name)} - {"."}
    return any(fnmatch(name, Path(pattern).as_posix()) for pattern in patterns for name in names)
