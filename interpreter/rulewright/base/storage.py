"""Writes a user's file so that a kill, a full disk or a second writer cannot lose what it held."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from rulewright.base.errors import SaveError

_LOCK_SECONDS = 10


def replace_file(path: Path, content: bytes, expected: bytes | None) -> None:
    """Writes all of `content` or nothing, and only if the file still holds `expected`; None is no file."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    try:
        if not target.parent.is_dir():
            raise SaveError(f"'{path}' could not be saved: there is no such folder")
        with FileLock(target.with_name(f".{target.name}.lock"), timeout=_LOCK_SECONDS):
            held = target.read_bytes() if target.exists() else None
            if held is not None and expected is None:
                raise SaveError(f"'{path}' already exists; choose another name")
            if held is not None and held != expected:
                raise SaveError(f"'{path}' has been changed by someone else; open it again")
            _swap_in(target, content)
    except Timeout:
        raise SaveError(f"'{path}' is being written by someone else; try again") from None
    except OSError as error:
        raise SaveError(f"'{path}' could not be saved: {error.strerror or error}") from None


def _swap_in(target: Path, content: bytes) -> None:
    # The lock is held, so one name will do, and a draft left by a kill is replaced by the next.
    draft = target.with_name(f".{target.name}.draft")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    # Not every system can open a folder to make its new entry durable.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
