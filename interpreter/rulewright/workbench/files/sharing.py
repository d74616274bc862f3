"""Packs a question and the GM's own books that it asks into the text of a link, and takes such a link in."""

import base64
import json
import posixpath
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from rulewright.base.errors import BookError, InputError
from rulewright.base.limits import Limits
from rulewright.book.model import words_of
from rulewright.book.shelf import SUFFIXES, is_main_name
from rulewright.source.kinds import has_format
from rulewright.source.reader import glance_at
from rulewright.workbench.files import arrivals
from rulewright.workbench.files.folder import Folder, book_named, bundled_ids
from rulewright.workbench.files.names import refuse_chapter
from rulewright.workbench.files.summaries import kind_in, summary_of

LONGEST_CODE = 250_000
_MOST_BYTES = Limits().size
_MOST_PAIRS = 500
# The digit is the format. The last letter shows that the end is there, and keeps a chat program from dropping a dash.
# What follows it is the punctuation of the sentence that the link stood in.
_CODE = re.compile(r"1([\w-]+)z[\W_]{0,9}", re.ASCII)
_VIEWS = ("/roll", "/edit")
_DAMAGED = "this link is cut short or damaged; ask for it again, perhaps in a file, since chat programs cut long links"
_TOO_LARGE = "this is more than a link may hold; send the files themselves, with Download"


class _Shared(NamedTuple):
    view: str
    books: list[str]
    question: list[list[str]]
    files: dict[str, str]


def share(
    folder: Folder, view: str, books: list[str], question: list[list[str]], typed: dict[str, str]
) -> dict[str, Any]:
    """`typed` is text that stands in the editor, to go in place of its file's."""
    listed, books = folder.files(), [*map(folder.reference, books)]
    files: dict[str, str] = {}
    waiting = [*books]
    while waiting:
        book = waiting.pop()
        own = [one["file"] for one in listed if one["book"] == book]
        if not own and book not in bundled_ids():
            raise BookError(f"'{book}' is needed, but is not a book among your files; mend that first")
        for file in (file for file in own if file not in files):
            files[file] = typed[file] if file in typed else folder.read(file)["text"]
            waiting += [book_named(word, file) for word in _extended(files[file])]
    shared = _Shared(view, books, question, files)
    packed = json.dumps(shared, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    code = f"1{base64.urlsafe_b64encode(zlib.compress(packed, 9)).decode().rstrip('=')}z"
    _unpacked(code)
    return {"code": code, "files": [*files]}


def _extended(text: str) -> list[str]:
    return [word.text for word in words_of(glance_at(text, Limits()).get("extends"))]


def _unpacked(code: str) -> _Shared:
    if len(code) > LONGEST_CODE:
        raise InputError(_TOO_LARGE)
    if re.match("[2-9]", code):
        raise InputError("this link is damaged, or was made by a newer Rulewright than this one")
    if not (found := _CODE.fullmatch(code)):
        raise InputError(_DAMAGED)
    try:
        stream = zlib.decompressobj()
        packed = stream.decompress(base64.urlsafe_b64decode(found[1] + "=="), _MOST_BYTES + 1)
        if len(packed) > _MOST_BYTES:
            raise InputError(_TOO_LARGE)
        shared = _Shared(*json.loads(packed)) if stream.eof else None
    except (zlib.error, ValueError, TypeError, RecursionError):
        shared = None
    if not (shared and _is_well_formed(shared)):
        raise InputError(_DAMAGED)
    if len(shared.files) > Limits().files or len(shared.question) + len(shared.books) > _MOST_PAIRS:
        raise InputError(_TOO_LARGE)
    _check_is_closed(shared)
    return shared


def _is_well_formed(shared: _Shared) -> bool:
    view, books, question, files = shared
    if not (isinstance(books, list) and isinstance(question, list) and isinstance(files, dict)):
        return False
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in question):
        return False
    texts = [*books, *files.values(), *(part for pair in question for part in pair)]
    return view in _VIEWS and bool(books) and all(isinstance(text, str) for text in texts)


def _check_is_closed(shared: _Shared) -> None:
    """It holds only books, and they need none of the visitor's."""
    folders = {posixpath.dirname(file) for file in shared.files if is_main_name(Path(file))}
    for file, text in shared.files.items():
        if not (arrivals.is_acceptable(file) and file.lower().endswith(SUFFIXES)):
            raise InputError(f"a link cannot hold a file called '{file[:100]}'; rename it")
        if posixpath.dirname(file) not in folders and not (
            has_format(text, Limits()) and kind_in(text) == "rulebook"
        ):
            raise InputError(f"a link holds only books, which start with 'format: 1', and '{file}' is none")
    held = {
        posixpath.dirname(file) or "." if posixpath.dirname(file) in folders else file
        for file in shared.files
    }
    named = [book_named(word, file) for file, text in shared.files.items() for word in _extended(text)]
    for book in (*shared.books, *named):
        if book not in bundled_ids() and posixpath.normpath(book) not in held:
            raise InputError(
                f"this link needs the book '{book[:100]}', which is neither in it nor bundled; ask for a new link"
            )


def open_link(folder: Folder, code: str, add: bool) -> dict[str, Any]:
    """Says what it holds, and where that would go. With `add`, it goes there."""
    shared = _unpacked(code)
    if shared.files:
        refuse_chapter(folder)
    placed = arrivals.placed(
        folder, {file: text.encode(errors="replace") for file, text in shared.files.items()}
    )
    if add:
        arrivals.write(folder, placed)
    by_name = {one.name: one for one in placed}
    own = [None if book in bundled_ids() else by_name[posixpath.normpath(book)] for book in shared.books]
    return {
        "view": shared.view,
        "books": [one.place if one else book for one, book in zip(own, shared.books, strict=True)],
        "file": own[-1] and own[-1].main,
        "question": shared.question,
        "arrivals": [
            {
                "name": one.name,
                "place": one.place,
                "fate": one.fate,
                "title": summary_of(one.files[one.main], "rulebook").title,
                "texts": {file: content.decode() for file, content in one.files.items()},
            }
            for one in placed
        ],
    }
