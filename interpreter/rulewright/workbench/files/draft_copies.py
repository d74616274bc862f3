"""Copies of the editor's unsaved text. A browser keeps its own for one address only, and these serve any other."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rulewright.base.errors import InputError
from rulewright.workbench.files.folder import Folder

_NAME = re.compile(r"([a-z0-9]{1,40})-([0-9]{1,15})")
"""A draft's id, and its revision."""


def sync(folder: Folder, keep: dict[str, str], drop: list[str], known: list[str]) -> dict[str, str | None]:
    """Gives each copy by its name, with no text for those that are `known`. Dropping one drops its earlier revisions."""
    for name, text in keep.items():
        id, revision = _parts(name)
        if all(other <= revision for _, other in _revisions(folder, id)):
            folder.write_hidden(folder.hidden("unsaved", name), text.encode(errors="replace"))
        _drop(folder, id, revision - 1)
    for name in drop:
        _drop(folder, *_parts(name))
    copies: dict[str, str | None] = {}
    for path, _ in _revisions(folder, "*"):
        with suppress(OSError):
            is_known = path.name in known or path.name in keep
            copies[path.name] = (
                None if is_known else folder.hidden("unsaved", path.name).read_text("utf-8", "replace")
            )
    return copies


def _parts(name: str) -> tuple[str, int]:
    if not (found := _NAME.fullmatch(name)):
        raise InputError("the request does not fit: that is no draft's name")
    return found[1], int(found[2])


def _revisions(folder: Folder, id: str) -> Iterator[tuple[Path, int]]:
    paths = folder.hidden("unsaved").glob(f"{id}-*")
    return ((path, int(found[2])) for path in paths if (found := _NAME.fullmatch(path.name)))


def _drop(folder: Folder, id: str, up_to: int) -> None:
    for path, revision in [*_revisions(folder, id)]:
        if revision <= up_to:
            path.unlink(missing_ok=True)
