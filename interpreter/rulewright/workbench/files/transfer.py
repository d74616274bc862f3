"""Downloads and uploads: single files, or many in a zip. Their bytes travel as base64."""

import base64
import io
import posixpath
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rulewright.base.errors import InputError
from rulewright.book.shelf import is_main_name
from rulewright.fight.saves import is_save
from rulewright.source.decode import to_text
from rulewright.workbench.files import arrivals
from rulewright.workbench.files.folder import ANY_KIND, FIGHT, LARGEST_FILE, Folder
from rulewright.workbench.files.names import whole_of
from rulewright.workbench.files.summaries import kind_in

_MOST_FILES = 1_000
_MOST_BYTES = 50_000_000
"""Unpacked, and in all."""
_NOT_OURS = "it is not a rulebook, an encounter, a party, a map or a saved fight"


def download(folder: Folder, file: str | None) -> dict[str, str]:
    """None is all of them. A book in chapters comes as a zip too."""
    whole = file and whole_of(folder, file)
    if file and whole == file:
        return {"name": posixpath.basename(file), "content": base64.b64encode(folder.content(file)).decode()}
    names = [one["file"] for one in folder.files() if not whole or one["file"].startswith(f"{whole}/")]
    with zipfile.ZipFile(
        packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for name in names:
            archive.write(folder.path(name, ANY_KIND), name)
    stem = posixpath.basename(whole) if whole else time.strftime("rulewright-%Y-%m-%d")
    return {"name": f"{stem}.zip", "content": base64.b64encode(packed.getvalue()).decode()}


def upload(folder: Folder, files: list[dict[str, str]], clashes: str) -> dict[str, Any]:
    """Where a name is held by other text, `clashes` says to "keep both" or "replace". With "ask", nothing is then written."""
    found: dict[str, bytes] = {}
    refused: dict[str, str] = {}
    total = 0
    for count, (name, content) in enumerate(one for file in files for one in _unpacked(file)):
        total += len(content) if isinstance(content, bytes) else 0
        _check_size(count + 1, total)
        if isinstance(content, str):
            refused[name] = content
        elif found.setdefault(name, content) != content:
            raise InputError(f"two of these files are called '{name}'; upload them one at a time")
    books = {posixpath.dirname(name) for name in found if is_main_name(Path(name))}
    refused |= {
        name: _NOT_OURS for name in found if not _is_ours(name, found[name], posixpath.dirname(name) in books)
    }
    placed = arrivals.placed(
        folder, {name: found[name] for name in found if name not in refused}, replace=clashes != "keep both"
    )
    is_asking = clashes not in ("keep both", "replace") and any(
        one.fate in ("replacing", "renamed") for one in placed
    )
    if not is_asking:
        arrivals.write(folder, placed)
    told = [{"name": one.name, "place": one.place, "fate": one.fate} for one in placed]
    return {"asking": is_asking, "arrivals": told, "refused": [*refused.items()]}


def _check_size(files: int, size: int) -> None:
    if files > _MOST_FILES or size > _MOST_BYTES:
        limits = f"{_MOST_FILES:,} files and {_MOST_BYTES // 10**6} MB unpacked"
        raise InputError(f"this is too much at once, so nothing was added; the limits are {limits}")


def _fault_of(name: str, size: int) -> str:
    if not name.lower().endswith(ANY_KIND):
        return _NOT_OURS
    if not arrivals.is_acceptable(name):
        return "its name is hidden, leads out of your files, or has a character that not every disk takes"
    return f"it is larger than {LARGEST_FILE // 10**6} MB" if size > LARGEST_FILE else ""


def _unpacked(file: dict[str, str]) -> Iterator[tuple[str, bytes | str]]:
    """Each file's content, or why it is refused."""
    name = file.get("name", "")
    try:
        content = base64.b64decode(file.get("content", ""))
        if not name.lower().endswith(".zip"):
            yield name, _fault_of(name, len(content)) or content
            return
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [
                one
                for one in archive.infolist()
                if not (one.is_dir() or one.filename.startswith("__MACOSX/"))
            ]
            _check_size(len(entries), sum(one.file_size for one in entries))
            for entry in entries:
                inner = entry.filename.replace("\\", "/")
                # Other methods unpack all that they are given, whatever size is asked for.
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(entry) as stream:
                    yield inner, _fault_of(inner, entry.file_size) or stream.read(entry.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, RuntimeError):
        raise InputError(
            f"'{name}' cannot be unpacked: it is damaged, locked or packed in a rare way; zip it again"
        ) from None


def _is_ours(name: str, content: bytes, is_in_book: bool) -> bool:
    if name.lower().endswith(FIGHT):
        return is_save(content)
    return (not content or "\0" not in (to_text(content) or "\0")) and (
        is_in_book or kind_in(content) is not None
    )
