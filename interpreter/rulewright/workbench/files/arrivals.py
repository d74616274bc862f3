"""Finds places for files that come from elsewhere, among the GM's own, and keeps what they name of one another."""

import posixpath
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from rulewright.base.errors import BookError
from rulewright.base.wording import slug
from rulewright.book.shelf import SUFFIXES, is_main_name, main_file
from rulewright.source.decode import to_text
from rulewright.workbench.files import deleted
from rulewright.workbench.files.folder import ANY_KIND, Folder
from rulewright.workbench.files.names import is_portable, is_taken, numbered
from rulewright.workbench.files.references import mended, named_by, titled_as_copy
from rulewright.workbench.files.summaries import summary_of

_DEEPEST = 8


@dataclass
class Arrival:
    """A file, or a book's folder with its chapters."""

    name: str
    files: dict[str, bytes]
    """By the names that they came with; once it is placed, by their new ones."""
    place: str = ""
    fate: Literal["new", "same", "renamed", "replacing"] = "new"

    @property
    def main(self) -> str:
        return next((file for file in self.files if is_main_name(Path(file))), next(iter(self.files)))


def is_acceptable(name: str) -> bool:
    """Whether it leads only downwards, by names that are not hidden, to a kind of file that the workbench has."""
    parts = name.split("/")
    return len(parts) <= _DEEPEST and all(map(is_portable, parts)) and name.lower().endswith(ANY_KIND)


def placed(folder: Folder, files: dict[str, bytes], *, replace: bool = False) -> list[Arrival]:
    """Writes nothing. One whose name is held by other text gets a new name, unless it may `replace` that."""
    arrivals = _grouped(folder, files)
    needs = {one.name: {name for file in one.files.items() for name in named_by(*file)} for one in arrivals}
    waiting = {one.name: one for one in arrivals}
    moves = {name: name for name in waiting}
    promised: set[str] = set()
    while waiting:
        # What a file names is placed first, since its own text depends on that.
        ready = (name for name in waiting if needs[name].isdisjoint(waiting))
        one = waiting.pop(next(ready, next(iter(waiting))))
        wanted = _wanted(folder, one)
        for place in numbered(wanted):
            if place.casefold() in promised or (place != one.name and place in needs):
                continue
            homes = {
                file: place if file == one.name else f"{place}/{posixpath.basename(file)}"
                for file in one.files
            }
            new = {homes[file]: mended(file, content, moves | homes) for file, content in one.files.items()}
            if place != wanted and _has_title_of(one, _held(folder, wanted)):
                new[homes[one.main]] = titled_as_copy(new[homes[one.main]])
            if not is_taken(folder, place):
                one.fate = "new" if place == wanted else "renamed"
            elif (held := _held(folder, place)) and _texts(held) == _texts(new):
                one.fate = "same"
            elif replace and held and (place in held) == (place in new):
                one.fate = "replacing"
            else:
                continue
            one.place, one.files, moves[one.name] = place, new, place
            promised.add(place.casefold())
            break
    return arrivals


def _has_title_of(one: Arrival, held: dict[str, bytes]) -> bool:
    titles = {summary_of(content).title for file, content in held.items() if file.lower().endswith(SUFFIXES)}
    return bool(titles) and summary_of(one.files[one.main]).title in titles


def _grouped(folder: Folder, files: dict[str, bytes]) -> list[Arrival]:
    books = {posixpath.dirname(file) for file in files if is_main_name(Path(file))}
    # If the GM's files are together one book, these are its chapters.
    books -= {""} if main_file(folder.root) else set()
    grouped: dict[str, Arrival] = {}
    for file, content in files.items():
        is_chapter = posixpath.dirname(file) in books and file.lower().endswith(SUFFIXES)
        name = posixpath.dirname(file) or "." if is_chapter else file
        grouped.setdefault(name, Arrival(name, {})).files[file] = content
    return list(grouped.values())


def _wanted(folder: Folder, one: Arrival) -> str:
    """Never a place where it would join a book of the GM's, or make one of the GM's files."""
    if one.name == ".":
        title = slug(summary_of(one.files[one.main], "rulebook").title)
        return title if is_portable(title) else "my-book"
    path = PurePosixPath(one.name)
    above = [folder.root / parent for parent in path.parents]
    is_blocked = any(parent.is_symlink() or parent.is_file() for parent in above)
    would_join = one.name in one.files and path.suffix.lower() in SUFFIXES and main_file(above[0])
    return path.name if is_blocked or would_join else one.name


def _held(folder: Folder, place: str) -> dict[str, bytes]:
    """Empty unless a file of the GM's is there, or a book in chapters."""
    path = folder.root / place
    names = [f"{place}/{file.name}" for file in path.iterdir()] if main_file(path) else [place]
    wanted = SUFFIXES if path.is_dir() else ANY_KIND
    try:
        return {
            name: folder.content(name)
            for name in names
            if is_acceptable(name) and name.lower().endswith(wanted)
        }
    except BookError:
        return {}


def _texts(files: dict[str, bytes]) -> dict[str, str | bytes]:
    return {
        name: (to_text(content) or "").replace("\r\n", "\n") or content for name, content in files.items()
    }


def write(folder: Folder, arrivals: list[Arrival]) -> None:
    """What is replaced goes among the deleted files."""
    for one in (one for one in arrivals if one.fate != "same"):
        held = _held(folder, one.place) if one.fate == "replacing" else {}
        for file, content in one.files.items():
            if held.get(file) != content:
                if file in held:
                    deleted.keep_replaced(folder, file)
                folder.write(file, content, held.get(file))
        for file in held.keys() - one.files.keys():
            if not is_main_name(Path(file)):
                deleted.delete(folder, file)
