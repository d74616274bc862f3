"""The cache's files. Whatever goes wrong with them, the caller just finds no entry."""

import hashlib
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

VARIABLE = "RULEWRIGHT_CACHE"
"""Names another folder, or is `off`."""

MOST_ENTRIES = 40
MOST_BYTES = 100_000_000

_SUFFIX = ".rulewright-cache"
_DIGEST_SIZE = hashlib.sha256().digest_size
# Neither follow a link, nor wait on a pipe, nor let Windows translate line ends.
_PLAINLY = sum(getattr(os, flag, 0) for flag in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class CacheFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of_user(cls) -> "CacheFolder | None":
        """None if there is to be no cache."""
        chosen = os.environ.get(VARIABLE, "")
        if chosen.lower() in ("off", "0", "no", "false"):
            return None
        with suppress(OSError, RuntimeError, ValueError):
            path = Path(chosen).expanduser() if chosen else _usual_folder()
            # Windows shows no owner or mode to `stat`; there, only the user's profile is known to be private.
            if sys.platform != "win32" or path.resolve().is_relative_to(Path.home().resolve()):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                return cls(path) if _is_private(path.stat()) else None
        return None

    def read(self, name: str) -> bytes | None:
        path = self.path / f"{name}{_SUFFIX}"
        try:
            with open(path, "rb", opener=_open_plainly) as stream:
                # An entry is a pickle, which can run code, so nobody else may have written it.
                status = os.fstat(stream.fileno())
                if not (stat.S_ISREG(status.st_mode) and _is_private(status)):
                    return None
                digest, entry = stream.read(_DIGEST_SIZE), stream.read()
        except OSError:
            return None
        with suppress(OSError):
            os.utime(path)
        return entry if _digest(name, entry) == digest else None

    def write(self, name: str, entry: bytes) -> None:
        draft = self.path / f"{os.urandom(8).hex()}{_SUFFIX}"
        with suppress(OSError):
            try:
                with open(draft, "xb", opener=_open_plainly) as stream:
                    stream.write(_digest(name, entry) + entry)
                draft.replace(self.path / f"{name}{_SUFFIX}")
            finally:
                draft.unlink(missing_ok=True)
            self._trim()

    def _trim(self) -> None:
        """Keeps the entries used last. A draft left by a run that was killed goes the same way."""
        files = [(path, path.lstat()) for path in self.path.glob(f"*{_SUFFIX}")]
        files.sort(key=lambda file: file[1].st_mtime_ns, reverse=True)
        size = 0
        for count, (path, status) in enumerate(files, 1):
            size += status.st_size
            if count > MOST_ENTRIES or size > MOST_BYTES:
                with suppress(OSError):
                    path.unlink()


def _usual_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("rulewright", appauthor=False)


def _open_plainly(path: str, flags: int) -> int:
    return os.open(path, flags | _PLAINLY, 0o600)


def _is_private(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _digest(name: str, entry: bytes) -> bytes:
    return hashlib.sha256(name.encode() + entry).digest()
