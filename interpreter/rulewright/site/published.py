"""The GM's own books that go into a site, under names that say nothing of the computer that they came from."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rulewright.base.errors import BookError, RulewrightError
from rulewright.base.limits import Limits
from rulewright.book.shelf import FileShelf, bundled_books
from rulewright.load.checking import loaded
from rulewright.load.shelves import find
from rulewright.workbench.files.folder import Folder


class Published(NamedTuple):
    texts: dict[str, str]
    """By each file's path from the folder that holds them all."""
    start: list[str]
    """The books that the page opens with."""


def published(references: Sequence[str]) -> Published:
    """These books, and all that they extend. Raises `BookError` if they have errors."""
    shelf = FileShelf(Limits())
    books = [find(shelf, reference) for reference in references]
    layers = [layer for layer in loaded(books, shelf).model.layers if not layer.found.bundled]
    if not layers:
        return Published({}, [book.name for book in books])
    root = os.path.commonpath([_absolute(layer.found.name).parent for layer in layers])

    def inside(name: str) -> str:
        return _absolute(name).relative_to(root).as_posix()

    texts = {inside(source.name): source.text for layer in layers for source in layer.sources}
    with TemporaryDirectory() as scratch:
        start = [book.name if book.bundled else f"./{inside(book.name)}" for book in books]
        return Published(texts, _tried(Path(scratch), texts, start))


def _absolute(name: str) -> Path:
    """Links are not followed, since a book names its neighbours from where it seems to be."""
    return Path(os.path.normpath(Path(name).absolute()))


def _tried(scratch: Path, texts: dict[str, str], start: list[str]) -> list[str]:
    """Opens the books as a visitor will, with nothing beside them. Gives their names as the page knows them."""
    for name, text in texts.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(text.encode())
    folder, shelf = Folder(scratch), FileShelf(Limits(), scratch)
    try:
        start = [*map(folder.reference, start)]
        loaded(
            [find(shelf, book if book in bundled_books() else str(scratch / book)) for book in start], shelf
        )
    except RulewrightError:
        raise BookError(
            "these books would not open away from this computer. Give each a name that ends in .yaml, in no hidden"
            " folder, and let each 'extends' be a path from its own file, such as ../game.yaml"
        ) from None
    return start
