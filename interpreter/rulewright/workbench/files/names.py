"""Names for new files, which every system can hold and no other file has."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import PurePosixPath

from rulewright.base.wording import slug
from rulewright.book.shelf import is_main_name, main_file
from rulewright.verify.targets import book_of
from rulewright.workbench.calls import FieldError
from rulewright.workbench.files.folder import Folder, bundled_ids

_ENDING = re.compile(r"\.(ya?ml|fight)$", re.IGNORECASE)
_NOT_IN_A_NAME = re.compile(r'[/\\:*?"<>|]|^[. ]|[. ]$')
_LONGEST_NAME = 200
_KEPT_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")


def title_from(typed: str) -> str:
    return _ENDING.sub("", " ".join(typed.split()))


def stem_from(typed: str, field: str = "name") -> str:
    stem = slug(title_from(typed))
    if not stem:
        raise FieldError(field, "choose a name with some letters in it")
    if stem == "book" or _KEPT_BY_WINDOWS.fullmatch(stem):
        raise FieldError(field, f"'{stem}' has a special meaning as a file's name; add a word to it")
    return stem


def is_portable(part: str) -> bool:
    """Whether a file or a folder can be called so on any system, and is not hidden."""
    is_odd = _NOT_IN_A_NAME.search(part) or _KEPT_BY_WINDOWS.fullmatch(part.lower().partition(".")[0])
    return part.isprintable() and 0 < len(part.encode()) <= _LONGEST_NAME and not is_odd


def is_taken(folder: Folder, name: str) -> bool:
    """Capitals do not count, since they do not on every disk."""
    path = folder.root / name
    beside = path.parent.iterdir() if path.parent.is_dir() else ()
    return os.path.lexists(path) or any(other.name.casefold() == path.name.casefold() for other in beside)


def numbered(name: str) -> Iterator[str]:
    """`name`, and then the same with a number before its ending. None is a bundled book's."""
    path = PurePosixPath(name)
    stem, suffix = (path.stem, path.suffix) if _ENDING.search(name) else (path.name, "")
    names = (str(path.with_name(f"{stem}{f'-{number}' * (number > 1)}{suffix}")) for number in count(1))
    return (one for one in names if one not in bundled_ids())


def free_name(folder: Folder, name: str) -> str:
    return next(one for one in numbered(name) if not is_taken(folder, one))


def new_name(folder: Folder, title: str, field: str = "name") -> str:
    """For a file of that title, which was typed in `field`."""
    refuse_chapter(folder, field)
    return free_name(folder, f"{stem_from(title, field)}.yaml")


def name_beside(folder: Folder, file: str, word: str) -> str:
    """For another text of a file. That of a chapter goes beside its book, since inside it would be a chapter too."""
    book = PurePosixPath(book_of(folder.path(file)).relative_to(folder.root).as_posix())
    return str(book.parent / f"{PurePosixPath(whole_of(folder, file)).stem}-{word}.yaml")


def refuse_chapter(folder: Folder, field: str = "name") -> None:
    if main_file(folder.root):
        message = "your files are together one book, so a new one would become its chapter; start the workbench a folder higher"
        raise FieldError(field, message)


def whole_of(folder: Folder, file: str) -> str:
    """What is renamed, copied and deleted as one: the file, or the folder of which it is the `book.yaml`."""
    path = PurePosixPath(file)
    return str(path.parent) if is_main_name(folder.root / file) and path.parent.name else file
