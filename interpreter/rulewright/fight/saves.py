"""The saved-fight format: the text of its books and encounter, the steps taken since, and checkpoints among them."""

import hashlib
import json
import os
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from rulewright.ask.engine import Engine
from rulewright.base.diagnostics import Findings
from rulewright.base.errors import BookError, Fault
from rulewright.base.extras import how_to_upgrade
from rulewright.base.limits import Limits
from rulewright.base.positions import SourceFile
from rulewright.base.wording import slug
from rulewright.book.layers import read_stack
from rulewright.book.model import Layer
from rulewright.book.shelf import Found, bundled_books
from rulewright.fight.encounter import CheckedEncounter
from rulewright.fight.encounter_file import Joined, parse_encounter
from rulewright.fight.history import History, Stretch
from rulewright.fight.outings import Outing
from rulewright.fight.replaying import Setup, history_of
from rulewright.fight.save_schema import SAVE_SCHEMAS
from rulewright.load.checking import loaded
from rulewright.load.combining import ClosedShelf, parents_of
from rulewright.load.roles import top_books
from rulewright.load.shelves import Reference, shelf_for
from rulewright.play.stepping import Control
from rulewright.source.quoting import written

FORMAT = 2
SUFFIX = ".fight"
_MARK = "rulewright fight"


def references_of(book: Engine) -> tuple[str, ...]:
    """Empty for books that did not come from files, whose edits cannot be noticed."""
    tops = [layer.found for layer in top_books(book.book.model.layers)]
    if all(found.bundled or Path(found.key).is_absolute() for found in tops):
        return tuple(found.name if found.bundled else found.key for found in tops)
    return ()


def has_been_edited(setup: Setup, root: Reference | None) -> bool:
    """Whether its books are no longer as they were, or no longer there."""
    book = setup.encounter.book
    shelf = shelf_for(None, root, book.limits)
    try:
        tops = [shelf.find(reference, _ELSEWHERE) for reference in setup.references]
        now = read_stack(tops, shelf, Findings()).layers
    except Fault:
        return True
    then = book.book.model.layers
    if not setup.references or _texts(now) == _texts(then):
        return False
    return [*map(len, _texts(now))] != [*map(len, _texts(then))] or any(
        new.text != old.text and _rules_in(new) != _rules_in(old)
        for layers in zip(now, then, strict=True)
        for new, old in zip(*(layer.sources for layer in layers), strict=True)
    )


_ELSEWHERE = Found("", "", (("saved fight", ""),))


def _texts(layers: list[Layer]) -> list[list[str]]:
    return [[source.text for source in layer.sources] for layer in layers]


def _rules_in(source: SourceFile) -> object:
    """All but its title, and the names of the books beneath it, which are compared in their turn."""
    from rulewright.source.placing import Document

    try:
        root = Document(source.name, source.text).root
    except BookError:
        return source.text
    return [
        (key, written(node.span).strip())
        for key, node in root.values.items()
        if key not in ("title", "extends")
    ]


def _digest(content: dict[str, Any], earlier: str) -> str:
    """`earlier` is long, and is kept out of JSON's hands."""
    return hashlib.sha256((json.dumps(content, sort_keys=True) + earlier).encode()).hexdigest()


def _book_data(layer: Layer) -> dict[str, Any]:
    return {
        "name": layer.found.name,
        "bundled": layer.found.bundled,
        "extends": parents_of(layer),
        "files": [[file.name, file.text] for file in layer.sources],
    }


def dump(setup: Setup, history: History, folder: Path | None, standing: dict[str, Any] | None = None) -> str:
    """Paths are written from `folder`, so that a save can move together with its books.

    `standing` is for a list of saves to show. Nothing is played from it.
    """
    encounter = setup.encounter
    source, real_dice = encounter.file.source, history.control.real_dice
    content = {
        "books": list(map(_book_data, encounter.book.book.model.layers)),
        "set": encounter.book.book.constants_set(),
        "encounter": [source.name, source.text],
        "carried": setup.carried,
        "layout": encounter.lineup.compiled.layout,
        "steps": history.recent,
        "undone": history.undone,
    }
    if (party := encounter.party) and (outing := setup.outing):
        where = _relative(outing.path, folder)
        content["party"] = {"joined": party._replace(path=""), "outing": outing._replace(path=where)}
    head = {
        _MARK: encounter.title,
        "format": FORMAT,
        "from": [_relative(reference, folder) for reference in setup.references],
        **({"standing": standing} if standing else {}),
        "seed": setup.seed,
        "auto": history.control.auto,
        "real_dice": bool(real_dice),
        **({"real_dice_of": real_dice} if isinstance(real_dice, tuple) else {}),
        "digest": _digest(content, history.earlier),
    }
    return _text(head | content | {"earlier": history.earlier})


def _text(whole: dict[str, Any]) -> str:
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in whole.items()]
    return "{" + ",\n ".join(lines) + "}\n"


def _relative(reference: str, folder: Path | None) -> str:
    if folder is None or not Path(reference).is_absolute():
        return reference
    try:
        return "./" + Path(os.path.relpath(reference, folder)).as_posix()
    except ValueError:
        return reference  # It is on another drive.


def new_save_path(folder: Path, title: str) -> Path:
    paths = (folder / f"{slug(title) or 'fight'}{f'-{number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def is_save(content: bytes) -> bool:
    return f'"{_MARK}"'.encode() in content[:200]


@lru_cache(maxsize=8)
def _saved_book(text: str, limits: Limits) -> Engine:
    """Remembered by its whole text, since a bot loads the same books again for every message."""
    books, settings = json.loads(text)
    found = [
        Found(book["name"], str(index), tuple(map(tuple, book["files"])), book["bundled"])
        for index, book in enumerate(books)
    ]
    parents = {
        (one.key, word): found[int(at)]
        for one, book in zip(found, books, strict=True)
        for word, at in book["extends"].items()
    }
    book = Engine(loaded(found, ClosedShelf(parents, limits), examples=False))
    for constant, value in settings:
        book = book.with_constants({constant: value})
    return book


@lru_cache(maxsize=8)
def _saved_encounter(book: Engine, name: str, text: str, party: Joined | None) -> CheckedEncounter:
    return CheckedEncounter(book, parse_encounter(name, text, book.limits)._replace(party=party))


def _party_in(saved: dict[str, Any], folder: Path | None) -> tuple[Joined | None, Outing | None]:
    if "party" not in saved:
        return None, None
    outing, (name, _, text, side, members) = Outing(*saved["party"]["outing"]), saved["party"]["joined"]
    path = str((folder / outing.path).resolve()) if folder and outing.path else outing.path
    return Joined(name, path, text, side, tuple(members)), outing._replace(path=path)


def undump(text: str | bytes, name: str, folder: Path | None, limits: Limits) -> tuple[Setup, dict[str, Any]]:
    """With the rest of it, for `history_in`. Raises `BookError`."""
    saved = _read(text, name)
    try:
        book = _saved_book(json.dumps([saved["books"], saved["set"]]), limits)
        party, outing = _party_in(saved, folder)
        encounter = _saved_encounter(book, saved["encounter"][0], saved["encounter"][1], party)
        references = tuple(
            top if top in bundled_books() or folder is None else str((folder / top).resolve())
            for top in saved["from"]
        )
    except (LookupError, ValueError, OSError):
        raise damaged_save(name, "its books do not fit together") from None
    return Setup(encounter, saved["seed"], references, saved["carried"], outing), saved


def history_in(saved: dict[str, Any], setup: Setup) -> History:
    """It may have to be replayed, which raises `Fault` if the steps do not fit the books."""
    control = Control(tuple(saved["auto"]), tuple(saved.get("real_dice_of", ())) or saved["real_dice"])
    if saved["format"] == 1:
        return history_of(setup, saved["steps"], control)
    recent = tuple(Stretch(*stretch) for stretch in saved["steps"])
    history = History(control, saved["earlier"], recent, tuple(saved["undone"]))
    if saved["layout"] == setup.encounter.lineup.compiled.layout:
        return history
    return history_of(setup, history.steps(), control)._replace(undone=history.undone)


def damaged_save(name: str, why: str) -> BookError:
    return BookError(
        f"'{name}' is damaged: {why}. It has been left as it is; open an earlier copy, or start again"
    )


def _read(text: str | bytes, name: str) -> dict[str, Any]:
    from jsonschema import Draft202012Validator

    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = ""
        if isinstance(error, json.JSONDecodeError):
            where = f" at line {error.lineno}, column {error.colno}"
        if not is_save(text.encode(errors="replace") if isinstance(text, str) else text):
            raise BookError(f"'{name}' is not a saved fight") from None
        raise damaged_save(name, f"it cannot be read{where}") from None
    if not isinstance(saved, dict) or _MARK not in saved:
        raise BookError(f"'{name}' is not a saved fight")
    if isinstance(saved.get("format"), int) and saved["format"] > FORMAT:
        raise BookError(
            f"'{name}' was saved in format {saved['format']}, by a newer Rulewright; {how_to_upgrade()}"
        )
    schema = SAVE_SCHEMAS[1 if saved.get("format") == 1 else FORMAT]
    for flaw in Draft202012Validator(schema).iter_errors(saved):
        why = f"'{flaw.path[0]}' is not as it was written" if flaw.path else "a part is missing"
        raise damaged_save(name, why)
    if _digest_of(saved) != saved["digest"]:
        raise damaged_save(name, "its books or steps have been altered since it was written")
    return saved


def _digest_of(saved: dict[str, Any]) -> str:
    later = ("layout", "undone") if saved["format"] > 1 else ()
    content = {key: saved[key] for key in ("books", "set", "encounter", "carried", "steps", *later)}
    content |= {"party": saved["party"]} if "party" in saved else {}
    return _digest(content, saved["earlier"] if later else "")


def with_paths(content: bytes, respell: Callable[[str], str]) -> bytes:
    """With other paths to its books and its party, which have been moved. Raises `BookError`."""
    saved = _read(content, "")
    before = [saved["from"], saved["party"]["outing"][1] if "party" in saved else ""]
    after = [[*map(respell, before[0])], before[1] and respell(before[1])]
    if after == before:
        return content
    saved["from"] = after[0]
    if "party" in saved:
        saved["party"]["outing"][1] = after[1]
    return _text(saved | {"digest": _digest_of(saved)}).encode()
