"""Adds an entry to a roster, or changes one, in a book of the GM's own or in the text that the editor holds."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.errors import BookError, InputError, RulewrightError
from rulewright.base.wording import id_from
from rulewright.book.model import NOTES, Entry, Layer, text_of
from rulewright.fight.party import LiveParty
from rulewright.importing.filling import NAME
from rulewright.importing.naming import obstacle_to, spelt
from rulewright.load.checking import load_books
from rulewright.load.shelves import NotingShelf
from rulewright.source.nodes import Mapping, Node
from rulewright.source.placing import Document
from rulewright.source.quoting import as_yaml
from rulewright.values.types import TEXT
from rulewright.workbench.characters.filled import Filled, edits_between, filled_from, filled_in, keys_of
from rulewright.workbench.characters.making import Standing
from rulewright.workbench.characters.parties import party_of
from rulewright.workbench.characters.saving import CALLED, Writes, books_for, books_in, clashes, with_books
from rulewright.workbench.characters.sheets import Sheets, sheets_of
from rulewright.workbench.characters.trying import Trial
from rulewright.workbench.files.names import free_name, refuse_chapter
from rulewright.workbench.state import Draft, Workbench

ROSTER = ["roster"]
_TITLE = "Foes and gear"
_PROSE = (*NOTES, "say", "id", "title", "party", "encounter", "books", "extends", "fights")


class Home:
    """The books that a form is for, and the file among them that its entries go in.

    `where` has the `books`, and perhaps the `party` that lists them; or else the `file` and `text` in the editor.
    """

    def __init__(self, bench: Workbench, where: dict[str, Any]) -> None:
        self._bench, self.writes = bench, Writes(bench.folder)
        self._draft = self._party = None
        match where:
            case {"file": str(file), "text": str(text)}:
                self._draft, self.books = Draft(file, text), []
            case {"party": str(file)}:
                self._party = self.writes.read(file)
                self.books = books_in(self._party)
            case {"books": list(books)}:
                self.books = [*map(str, books)]
            case _:
                raise InputError("the request does not fit: it names no book")
        self.sheets = sheets_of(bench, bench.drafted(self._draft) if self._draft else bench.book(self.books))

    def layer(self, entry: Entry | None = None) -> Layer | None:
        """The topmost of the GM's own that can see the entry, or all the other books."""
        layers = self.sheets.model.layers
        wanted = {entry.layer.index} if entry else {one.index for one in layers}
        own = (one for one in layers[::-1] if not one.found.bundled and wanted <= one.sees)
        return layers[-1] if self._draft else next(own, None)

    def standing(self, name: str) -> Standing:
        if (entry := self.sheets.model["roster"].get(name)) is None:
            raise InputError(f"there is no roster entry '{name}'; it may have been removed elsewhere")
        return Standing(entry, self.layer(entry))

    def file(self, standing: Standing | None = None) -> str | None:
        """None if it is yet to be made."""
        layer = standing.layer if standing else self.layer()
        if layer is None:
            return None
        places = [(standing.entry.layer, standing.entry.span), *standing.entry.changes] if standing else []
        usual = self._draft.file if self._draft else layer.sources[0].name
        name = next((span.source.name for one, span in places if one is layer), usual)
        return posixpath.normpath(Path(name).as_posix())

    def document(self, standing: Standing | None = None) -> Document:
        file = self.file(standing) or self._new_book()
        if self._draft and file != self._draft.file:
            raise InputError(f"this entry is written in '{file}'; open that file to change it")
        return Document(*self._draft) if self._draft else self.writes.read(file)

    def _new_book(self) -> str:
        """Or the one that was made before for just these books."""
        folder, top = self._bench.folder, self.sheets.engine.book.top("id")
        stem, books = (
            id_from(f"{top}-{_TITLE.lower().replace(' ', '-')}"),
            [*map(folder.reference, self.books)],
        )
        made = (one for one in folder.files() if one["kind"] == "rulebook" and one["file"].startswith(stem))
        file: str = next((one["file"] for one in made if one["uses"] == books), "")
        if not file:
            refuse_chapter(folder)
            file = free_name(folder, f"{stem}.yaml")
            head = f"format: 1\nid: {Path(file).stem}\ntitle: {as_yaml(f'{_TITLE} for {top}')}\n"
            folder.save(file, f"{head}extends: {books_for(file, books)}\n", None)
        self.books = [*self.books, file]
        return file

    def check(self, book: Document) -> Sheets:
        """With that text in place of the file's. Raises `BookError`."""
        bench = self._bench
        if self._draft:
            return sheets_of(bench, bench.drafted(Draft(book.name, book.text)))
        shelf = NotingShelf(bench.folder.root, {Path(book.name): book.text})
        return Sheets(Engine(load_books([*map(bench.folder.reference, self.books)], shelf)))

    def save(self, book: Document | None, party: Document | None = None, **more: Any) -> dict[str, Any]:
        """A party comes to list the book."""
        if book and self._draft:
            return {"text": book.text, **more}
        if book:
            self.writes.write(book)
        if party := party or self._party:
            self.writes.write(with_books(party, self.books))
        return {"books": self.books, "file": book and book.name, "undo": self.writes.undo, **more}


def describe(bench: Workbench, where: dict[str, Any], entry: str | None) -> dict[str, Any]:
    """The book's forms; and the one for that entry, as its file has it."""
    home = Home(bench, where)
    standing = home.standing(entry) if entry else None
    found: dict[str, Any] = {"sheets": home.sheets.to_json(), "file": home.file(standing)}
    if standing:
        sheet = home.sheets.model.sheet_of(standing.entry)
        found |= {"sheet": sheet, "record": asdict(_filled(home.sheets, standing)), "is_own": standing.is_own}
    return found


def _filled(sheets: Sheets, standing: Standing) -> Filled:
    values = standing.values(are_own=True)
    original = sheets.model.original_of(standing.entry) if standing.is_own else None
    own = {key: one for key, one in values.items() if key not in ("sheet", "tags") and one is not original}
    return filled_in(sheets, sheets.model.sheet_of(standing.entry), original.text if original else "", own)


def try_out(
    bench: Workbench,
    where: dict[str, Any],
    sheet: str,
    entry: str | None,
    record: dict[str, Any],
    was: dict[str, Any] | None,
) -> dict[str, Any]:
    """For a member's form too. `was` is given where only their present state is being changed."""
    home = Home(bench, where)
    trial = Trial(home.sheets)
    trial.of(
        sheet, filled_from(record), home.standing(entry) if entry else None, filled_from(was) if was else None
    )
    return trial.to_json()


def save_entry(
    bench: Workbench,
    where: dict[str, Any],
    sheet: str,
    entry: str | None,
    name: str,
    was: dict[str, Any],
    record: dict[str, Any],
    anyway: bool,
) -> dict[str, Any]:
    """`entry` is the one that is changed; None makes one called `name`."""
    home, filled = Home(bench, where), filled_from(record)
    sheets, standing = home.sheets, home.standing(entry) if entry else None
    own_name = sheets.fields(sheet).get(NAME)
    if not standing and own_name and own_name.type == TEXT and NAME not in filled.values:
        filled.values[NAME] = " ".join(name.split())
    trial = Trial(sheets, is_final=True)
    settled, key = trial.of(sheet, filled, standing), entry or spelt(name)
    if not key:
        trial.errors[CALLED] = "give it a name, with some letters in it"
    elif not standing and (obstacle := obstacle_to(key, sheets.target)):
        trial.errors[CALLED] = f"'{key}' is {obstacle}; choose another name"
    if trial.errors:
        return {"errors": trial.errors}

    def keys(one: Filled) -> dict[str, str]:
        is_blank = not one.start and (not standing or standing.is_own)
        return ({"sheet": as_yaml(sheet)} if is_blank else {}) | keys_of(sheets, sheet, one, has_dots=False)

    edits = edits_between(keys(filled_from(was)), keys(settled))
    if standing and not edits:
        return {"name": key, "books": home.books, "undo": [], "text": where.get("text")}
    if (
        standing
        and not anyway
        and (clash := clashes(keys(filled_from(was)), keys(_filled(sheets, standing)), edits))
    ):
        return clash
    book = home.document(standing)
    if not standing:
        if book.at([*ROSTER, key]):
            return {"errors": {CALLED: f"'{book.name}' has a '{key}' already; choose another name"}}
        book = book.changed(ROSTER, {key: keys(settled)})
    elif standing.is_own:
        book = book.changed([*ROSTER, key], edits)
    else:
        book = _tidied(book.changed(["change", *ROSTER, key], edits), ["change", *ROSTER, key])
    home.check(book)
    return home.save(book, name=key)


def _tidied(book: Document, path: list[str]) -> Document:
    """Without the mappings on this path that have become empty."""
    while path and getattr(book.at(path), "values", None) == {}:
        book, path = book.changed(path[:-1], {path[-1]: None}), path[:-1]
    return book


def remove_entry(bench: Workbench, where: dict[str, Any], entry: str, anyway: bool = False) -> dict[str, Any]:
    """One of another book only loses the changes that were made to it. If other files use it, it gives those `users`."""
    home = Home(bench, where)
    standing = home.standing(entry)
    path = [*ROSTER] if standing.is_own else ["change", *ROSTER]
    book = home.document(standing)
    book = _tidied(book.changed(path, {entry: None}), path)
    try:
        sheets = home.check(book)
        if file := where.get("party"):
            party = home.writes.read(file)
            LiveParty(sheets.engine, party_of(party), party.text)
    except RulewrightError as error:
        raise BookError(
            f"'{entry}' is still needed, so it stays; change what uses it first", error.diagnostics
        ) from None
    if standing.is_own and not anyway and (users := _users(bench, standing.entry, entry, book.name)):
        return {"users": users, "undo": []}
    return home.save(book)


def _users(bench: Workbench, entry: Entry, name: str, home: str) -> list[str]:
    """Other files that name it, and by their own books mean this one."""
    word, found = re.compile(rf"(?<![\w.]){re.escape(name)}\b(?!\s*=[^=])"), []
    for one in bench.folder.files():
        with suppress(RulewrightError):
            if one["kind"] in ("party", "encounter", "rulebook") and one["file"] != home:
                root = Document(one["file"], bench.folder.read(one["file"])["text"]).root
                if any(map(word.search, _formulas(root))):
                    meant = (
                        bench.book([one["book"]] if one["book"] else one["uses"])
                        .book.model["roster"]
                        .get(name)
                    )
                    if meant and Path(meant.span.source.name) == Path(entry.span.source.name):
                        found.append(one["file"])
    return found


def _formulas(node: Node) -> Iterator[str]:
    if isinstance(node, Mapping):
        yield from (text for key, one in node.values.items() if key not in _PROSE for text in _formulas(one))
    else:
        yield text_of(node)
