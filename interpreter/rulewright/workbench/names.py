"""Names for new files, which every system can hold and no other file has."""

import os
import re
from collections.abc import Container
from itertools import count
from pathlib import PurePosixPath

from rulewright.base.wording import slug
from rulewright.book.shelf import bundled_books, is_main_name, main_file
from rulewright.workbench.calls import FieldError
from rulewright.workbench.folder import Folder

_ENDING = re.compile(r"\.(ya?ml|fight)$", re.IGNORECASE)
_KEPT_BY_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")


def title_from(typed: str) -> str:
    return _ENDING.sub("", " ".join(typed.split()))


def stem_from(typed: str) -> str:
    """Raises for the field `name`."""
    stem = slug(title_from(typed))
    if not stem:
        raise FieldError("name", "choose a name with some letters in it")
    if stem == "book" or _KEPT_BY_WINDOWS.fullmatch(stem):
        raise FieldError("name", f"'{stem}' has a special meaning as a file's name; add a word to it")
    return stem


def is_taken(folder: Folder, name: str) -> bool:
    """Capitals do not count, since they do not on every disk."""
    path = folder.root / name
    beside = path.parent.iterdir() if path.parent.is_dir() else ()
    return os.path.lexists(path) or any(other.name.casefold() == path.name.casefold() for other in beside)


def free_name(folder: Folder, name: str, promised: Container[str] = ()) -> str:
    """`name`, or else the first free one with a number before its ending."""
    path = PurePosixPath(name)
    stem, suffix = (path.stem, path.suffix) if _ENDING.search(name) else (path.name, "")
    names = (str(path.with_name(f"{stem}{f'-{number}' * (number > 1)}{suffix}")) for number in count(1))
    return next(
        one
        for one in names
        if one not in promised and not is_taken(folder, one) and one not in bundled_books()
    )


def refuse_chapter(folder: Folder) -> None:
    if main_file(folder.root):
        message = "your files are together one book, so a new one would become its chapter; start the workbench a folder higher"
        raise FieldError("name", message)


def whole_of(folder: Folder, file: str) -> str:
    """What is renamed, copied and deleted as one: the file, or the folder of which it is the `book.yaml`."""
    path = PurePosixPath(file)
    return str(path.parent) if is_main_name(folder.root / file) and path.parent.name else file
