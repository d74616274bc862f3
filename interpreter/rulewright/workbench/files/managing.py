"""Renames and duplicates files. The `book.yaml` of a book in chapters stands for its whole folder."""

import posixpath
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from rulewright.base.errors import BookError, RulewrightError, SaveError
from rulewright.base.storage import is_read_only
from rulewright.base.wording import id_from
from rulewright.book.shelf import SUFFIXES, is_main_name
from rulewright.verify.targets import book_of
from rulewright.workbench.calls import FieldError
from rulewright.workbench.files.folder import ANY_KIND, FIGHT, Folder, bundled_ids
from rulewright.workbench.files.names import free_name, is_portable, is_taken, refuse_chapter, whole_of
from rulewright.workbench.files.references import mended, moved, named_by, titled_as_copy, with_names
from rulewright.workbench.files.summaries import TITLE_KEYS


def users(folder: Folder, file: str) -> list[str]:
    """The files that name this one, or the book that it is a chapter of."""
    book = book_of(folder.path(file, ANY_KIND)).relative_to(folder.root).as_posix()
    return [name for name in _naming(folder, book) if not name.startswith(f"{whole_of(folder, file)}/")]


def _naming(folder: Folder, whole: str) -> dict[str, bytes]:
    """Each file that names `whole`, or something inside it."""
    found = {}
    for one in folder.files():
        with suppress(BookError, OSError):
            if one["uses"] or one["kind"] == "fight":
                content = folder.content(one["file"])
                if any(f"{name}/".startswith(f"{whole}/") for name in named_by(one["file"], content)):
                    found[one["file"]] = content
    return found


def rename(folder: Folder, file: str, name: str, title: str | None) -> dict[str, Any]:
    """`name` has no folder in it. Whatever names the file is mended: all of it, or nothing is changed."""
    kind, old = folder.kind(file, ANY_KIND), whole_of(folder, file)
    new = _new_name(folder, old, name.strip())
    moves = {old: new}
    before = _naming(folder, old) if new != old else {}
    after = {one: mended(one, content, moves) for one, content in before.items()}
    if title is not None and kind in TITLE_KEYS:
        if not title.strip() and kind != "rulebook":
            raise FieldError("title", "give it a title")
        before.setdefault(file, folder.content(file))
        after[file] = with_names(after.get(file, before[file]), {TITLE_KEYS[kind]: " ".join(title.split())})
    changed = [one for one in after if after[one] != before[one]]
    for one in changed:
        if is_read_only(folder.root / one):
            raise SaveError(
                f"'{one}' would have to change, but is read-only, so nothing was renamed; make it writable"
            )
    written = []
    try:
        for one in changed:
            folder.write(one, after[one], before[one])
            written.append(one)
        (folder.root / old).rename(folder.root / new)
    except (RulewrightError, OSError):
        for one in written:
            folder.write(one, before[one], after[one])
        raise
    folder.claim(folder.root / moved(file, moves))
    others = [moved(one, moves) for one in changed if one != file]
    return {"file": moved(file, moves), "old": old, "new": new, "mended": others}


def _new_name(folder: Folder, old: str, typed: str) -> str:
    path = folder.root / old
    endings = () if path.is_dir() else (FIGHT,) if path.suffix.lower() == FIGHT else SUFFIXES
    name = typed if typed.lower().endswith(endings) or not endings else typed + path.suffix
    if name == path.name:
        return old
    if not typed or not is_portable(name) or name == "node_modules":
        raise FieldError(
            "name",
            'give a short name that starts with a letter or a digit, and has none of / \\ : * ? " < > |',
        )
    if is_main_name(path) or name.lower() in ("book.yaml", "book.yml"):
        raise FieldError(
            "name", "'book.yaml' makes one book of all the files beside it, so that name cannot come or go"
        )
    new = posixpath.join(posixpath.dirname(old), name)
    if new in bundled_ids():
        raise FieldError("name", f"a bundled book is called '{new}'; add a word to the name")
    is_recased = new.casefold() == old.casefold() and name not in (one.name for one in path.parent.iterdir())
    if is_taken(folder, new) and not is_recased:
        raise FieldError("name", f"'{new}' exists already; choose another name")
    return new


def duplicate(folder: Folder, file: str) -> dict[str, str]:
    """Of a chapter, its whole book. The copy has an id and a title of its own."""
    kind, path = folder.kind(file, ANY_KIND), folder.path(file, ANY_KIND)
    if kind != "fight":
        refuse_chapter(folder)
    book = book_of(path)
    old = PurePosixPath(book.relative_to(folder.root).as_posix())
    new = free_name(folder, f"{old}-copy" if book.is_dir() else str(old.with_stem(f"{old.stem}-copy")))
    files = (
        [one["file"] for one in folder.files() if one["book"] == folder.reference(f"./{file}")]
        if book.is_dir()
        else [file]
    )
    main = next(one for one in files if one == str(old) or is_main_name(folder.root / one))
    for one in files:
        content = folder.content(one)
        if one == main and kind != "fight":
            content = with_names(titled_as_copy(content), {"id": id_from(PurePosixPath(new).stem)})
        folder.write(moved(one, {str(old): new}), content)
    return {"file": moved(main, {str(old): new})}
