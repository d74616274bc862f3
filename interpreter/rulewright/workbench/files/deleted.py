"""Deleted files, and text that was given up. Each waits in a hidden folder of its own until it is restored or purged."""

import json
import re
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from rulewright.base.errors import BookError
from rulewright.verify.targets import book_of
from rulewright.workbench.files.folder import ANY_KIND, Folder
from rulewright.workbench.files.names import free_name, is_taken, name_beside, whole_of
from rulewright.workbench.files.references import moved

_ABOUT = "about.json"


def delete(folder: Folder, file: str) -> dict[str, str]:
    folder.kind(file, ANY_KIND)
    whole = folder.root / whole_of(folder, file)
    place = _new_place(folder, file, whole_of(folder, file), "deleted")
    whole.rename(place / whole.name)
    return {"id": place.name}


def discard(folder: Folder, file: str, text: str) -> dict[str, str]:
    """Text that was typed for `file`, and never saved."""
    name = name_beside(folder, file, "unsaved")
    place = _new_place(folder, name, name, "discarded")
    folder.write_hidden(place / PurePosixPath(name).name, text.encode(errors="replace"))
    return {"id": place.name}


def save_over(folder: Folder, file: str, text: str, version: str) -> dict[str, str]:
    """Over a version that was written elsewhere."""
    keep_replaced(folder, file)
    return folder.save(file, text, version)


def keep_replaced(folder: Folder, file: str) -> None:
    content = folder.content(file)
    folder.write_hidden(_new_place(folder, file, file, "replaced") / PurePosixPath(file).name, content)


def _new_place(folder: Folder, file: str, whole: str, why: str) -> Path:
    """It is named after the time, in milliseconds."""
    places = (folder.hidden("deleted", str(moment)) for moment in count(time.time_ns() // 1_000_000))
    place = next(place for place in places if not place.exists())
    folder.write_hidden(place / _ABOUT, json.dumps({"file": file, "whole": whole, "why": why}).encode())
    return place


def listing(folder: Folder) -> list[dict[str, Any]]:
    """Newest first."""
    found = []
    for place in sorted(folder.hidden("deleted").glob("*"), reverse=True):
        with suppress(BookError):
            about, _ = _opened(folder, place.name)
            found.append(
                {"id": place.name, "at": int(place.name), "name": about["whole"], "why": about["why"]}
            )
    return found


def _opened(folder: Folder, id: str) -> tuple[dict[str, str], Path]:
    """What is noted of it, and where it lies."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        if re.fullmatch("[0-9]{1,20}", id):
            noted = json.loads(folder.hidden("deleted", id, _ABOUT).read_bytes())
            about = {key: str(noted[key]) for key in ("file", "whole", "why")}
            path = folder.hidden("deleted", id) / PurePosixPath(about["whole"]).name
            if about["whole"] in (about["file"], str(PurePosixPath(about["file"]).parent)) and path.exists():
                return about, path
    raise BookError("it is no longer among the deleted files")


def restore(folder: Folder, id: str) -> dict[str, str]:
    """Under its own name, or a new one if that has been taken since."""
    about, path = _opened(folder, id)
    whole = about["whole"]
    folder.path(about["file"], ANY_KIND)
    home = folder.root / whole
    is_second_chapter = path.is_file() and is_taken(folder, whole) and book_of(home) != home
    name = free_name(folder, name_beside(folder, whole, "restored") if is_second_chapter else whole)
    (folder.root / name).parent.mkdir(parents=True, exist_ok=True)
    path.rename(folder.root / name)
    shutil.rmtree(path.parent)
    file = moved(about["file"], {whole: name})
    folder.claim(folder.root / file)
    return {"file": file}


def purge(folder: Folder, ids: list[str]) -> None:
    for id in ids:
        with suppress(BookError):
            shutil.rmtree(_opened(folder, id)[1].parent)
