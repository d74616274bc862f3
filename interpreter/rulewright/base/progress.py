"""How long work tells its caller how it is getting on, and is told to stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.base.errors import CancelledError, InputError

_BETWEEN_REPORTS = 200_000


class Progress(NamedTuple):
    """How far the work has come."""

    step: str
    """What is being worked out, such as "step 'damage' of rule 'attack'"."""
    done: int
    limit: int
    """The most that `done` can come to, or 0 if that is not known. Exact odds are usually known long before."""


OnProgress = Callable[[Progress], object]


@dataclass(slots=True)
class _Watcher:
    progress: OnProgress
    outer: "_Watcher | None"
    unreported: int = 0


class _Stop(BaseException):
    """It is no `Exception`, so that nothing on its way takes it for a book's mistake."""


_WATCHER: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(progress: OnProgress | None) -> Iterator[None]:
    """Within this, any long call tells `progress` now and then how far it has come.

    If that returns True, the whole block ends with a `CancelledError`.
    """
    if progress is None:
        yield
        return
    if not callable(progress):
        raise InputError("progress is a function, which is given a Progress and may return True to cancel")
    watcher = _Watcher(progress, _WATCHER.get())
    token = _WATCHER.set(watcher)
    try:
        yield
    except _Stop as stop:
        asker, step = stop.args
        if asker is not watcher:
            raise
        raise CancelledError(f"the work was cancelled, at: {step}") from None
    finally:
        _WATCHER.reset(token)


def is_watched() -> bool:
    return _WATCHER.get() is not None


def report(step: str, done: int = 0, limit: int = 0) -> None:
    first = watcher = _WATCHER.get()
    try:
        while watcher:
            # A `progress` may make calls of its own, which it must not hear of.
            _WATCHER.set(None)
            if watcher.progress(Progress(step, done, limit)) is True:
                raise _Stop(watcher, step)
            watcher = watcher.outer
    finally:
        _WATCHER.set(first)


def worked(step: str, operations: int, done: int = 0, limit: int = 0) -> None:
    """For work that comes in small pieces. It is reported once they have added up."""
    if watcher := _WATCHER.get():
        watcher.unreported += operations
        if watcher.unreported > _BETWEEN_REPORTS:
            watcher.unreported = 0
            report(step, done, limit)


def stop_reporting() -> None:
    """For a forked process, which has a copy of its parent's watcher."""
    _WATCHER.set(None)
