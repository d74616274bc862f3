"""What the forms share in writing a file: changes made elsewhere are kept, and each write can be taken back."""

from collections.abc import Mapping
from typing import Any

from rulewright.source.placing import Document, in_brackets
from rulewright.workbench.files.folder import Folder, books_named, from_the_file

CALLED = "its name"
"""The path of the box for a member's or an entry's name, which no field can have."""


class Writes:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._read: dict[str, dict[str, str]] = {}
        self.undo: list[dict[str, str]] = []
        """The arguments for the job `save` that put each file back, last first."""

    def read(self, file: str) -> Document:
        if file not in self._read:
            self._read[file] = self._folder.read(file)
        return Document(file, self._read[file]["text"])

    def version(self, file: str) -> str:
        return self._read[file]["version"]

    def write(self, new: Document) -> None:
        old = self._read[new.name]
        if new.text != old["text"]:
            saved = self._folder.save(new.name, new.text, old["version"])
            self._read[new.name] = {"text": new.text, "version": saved["version"]}
            self.undo.insert(0, {"file": new.name, "text": old["text"], "version": saved["version"]})


def books_in(party: Document) -> list[str]:
    """As the page names them."""
    return books_named(party.at(["books"]), party.name)


def with_books(party: Document, books: list[str]) -> Document:
    return party if books == books_in(party) else party.changed([], {"books": books_for(party.name, books)})


def books_for(file: str, books: list[str]) -> str:
    """The YAML by which that file names them."""
    return in_brackets(from_the_file(book, file) for book in books)


def clashes(
    was: Mapping[str, str], now: Mapping[str, str], edits: Mapping[str, str | None]
) -> dict[str, Any]:
    """The answer for a form whose fields have been changed elsewhere too; empty if none has."""
    errors = {
        key: f"this has been {f'changed to {now[key]}' if key in now else 'cleared'} elsewhere since you opened it"
        for key, new in edits.items()
        if now.get(key) not in (was.get(key), new)
    }
    return {"errors": errors, "is_clash": True} if errors else {}
