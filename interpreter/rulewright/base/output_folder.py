"""Puts the files of a handbook or a site in a folder, without harming anything else that is there.

A record in the folder holds a digest of each file that was written. Only a file that still matches its digest
is ever replaced or deleted.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rulewright.base.errors import SaveError, reason_of
from rulewright.base.storage import is_read_only, move_over, refuse_read_only
from rulewright.base.wording import listed


class Product(NamedTuple):
    name: str
    files: re.Pattern[str]
    """The names that it may have. A record that gives any other is not believed."""

    @property
    def record(self) -> str:
        return f".rulewright-{self.name}.json"


class Tidied(NamedTuple):
    """The files of an earlier run that this one does not have."""

    removed: list[str]
    kept: list[str]
    """Because someone has edited them, or made them read-only."""


def write_folder(
    folder: Path, files: Mapping[str, bytes], product: Product, *, leave_none: bool = False
) -> Tidied:
    """Raises `SaveError`, before anything is written, if a file of someone else's is in the way.

    With `leave_none`, so is any old file that cannot be deleted.
    """
    assert all(map(product.files.fullmatch, files))
    try:
        return _write(folder, files, product, leave_none)
    except OSError as error:
        raise SaveError(
            f"the {product.name} could not be written to '{folder}': {reason_of(error)}"
        ) from None


def _write(folder: Path, files: Mapping[str, bytes], product: Product, leave_none: bool) -> Tidied:
    if folder.exists() and not folder.is_dir():
        raise SaveError(f"'{folder}' is a file; name a folder for the {product.name}")
    old = _read_record(folder, product)
    new = {name: [_digest(content)] for name, content in files.items()}
    both = {name: sorted({*old.get(name, ()), *new.get(name, ())}) for name in old | new}
    inner = sorted({str(parent) for name in both for parent in PurePosixPath(name).parents[:-1]})
    blocked = [name for name in inner if (folder / name).is_symlink() or (folder / name).is_file()]
    if blocked := blocked or [name for name in files if not _is_free(folder / name, both[name])]:
        raise _in_the_way(folder, product, blocked)
    stale = sorted(old.keys() - new.keys())
    kept = [name for name in stale if not _is_free(folder / name, old[name]) or is_read_only(folder / name)]
    if kept and leave_none:
        raise SaveError(
            f"'{folder}' holds {listed(kept)} from an earlier {product.name}, edited or read-only, which may give secrets away;"
            " move that out, or choose another folder. Nothing was changed"
        )
    changing = [name for name, content in files.items() if not _holds(folder / name, content)]
    if old != new:
        changing.append(product.record)
    refuse_read_only(*(folder / name for name in changing), instead="choose another folder")
    for name in ("", *inner):
        (folder / name).mkdir(parents=True, exist_ok=True)
    # If this is cut short, the next run knows both the old files and the new as its own.
    if both != old:
        _write_record(folder / product.record, both)
    for name, content in files.items():
        _replace(folder / name, content)
    tidied = Tidied([name for name in stale if name not in kept and (folder / name).exists()], kept)
    for name in tidied.removed:
        (folder / name).unlink()
    for name in reversed(inner):
        if not any((folder / name).iterdir()):
            (folder / name).rmdir()
    if new != both:
        _write_record(folder / product.record, new)
    return tidied


def _in_the_way(folder: Path, product: Product, names: list[str]) -> SaveError:
    them = "it" if len(names) == 1 else "them"
    return SaveError(
        f"the {product.name} would replace {listed(names)} in '{folder}', but did not write {them}, or someone has"
        f" edited {them} since; move {them} away, or choose another folder. Nothing was changed"
    )


def _digest(content: bytes) -> str:
    # Git may change the line ends of files that are kept in it.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _is_free(path: Path, digests: list[str]) -> bool:
    if path.is_symlink():
        return False
    return not path.exists() or (path.is_file() and _digest(path.read_bytes()) in digests)


def _read_record(folder: Path, product: Product) -> dict[str, list[str]]:
    path = folder / product.record
    if not (path.exists() or path.is_symlink()):
        return {}
    try:
        record = json.loads(path.read_bytes())["files"] if path.is_file() and not path.is_symlink() else None
    except (ValueError, LookupError, TypeError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise _in_the_way(folder, product, [product.record])
    return {
        name: [digest for digest in digests if isinstance(digest, str)]
        for name, digests in record.items()
        if product.files.fullmatch(name) and isinstance(digests, list)
    }


def _write_record(path: Path, digests: dict[str, list[str]]) -> None:
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(digests[name])}" for name in sorted(digests))
    _replace(path, f'{{"files": {{\n{lines}\n}}}}\n'.encode())


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _replace(path: Path, content: bytes) -> None:
    if _holds(path, content):
        return
    draft = path.with_name(f".{secrets.token_hex(8)}.draft")
    try:
        draft.write_bytes(content)
        move_over(draft, path)
    finally:
        draft.unlink(missing_ok=True)
