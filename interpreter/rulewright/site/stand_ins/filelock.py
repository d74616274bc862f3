"""A worker has its files to itself. It is the page that finds out whether another tab wrote one first."""

from contextlib import AbstractContextManager, nullcontext

Timeout = TimeoutError


def FileLock(path: object, timeout: float) -> AbstractContextManager[None]:
    return nullcontext()
